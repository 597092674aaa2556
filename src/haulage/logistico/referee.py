"""The pure rules: a state and a move give a new state and the events that explain it."""

from haulage.core.event import Event
from haulage.logistico.narration import turn_events
from haulage.logistico.notation import Move
from haulage.logistico.round import close_round, next_due
from haulage.logistico.state import Due, Player, State
from haulage.logistico.steps import require_complete, stages_of
from haulage.logistico.turn import Turn, begin_turn

RULES_REVISION = 1


def apply(state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
    hand = state.hands[state.due.seat] if state.due else ()
    stages = stages_of(begin_turn(state, hand), move.steps)
    state, closing = end_turn(state, stages[-1])
    return state, (*turn_events(stages), *closing)


def end_turn(state: State, turn: Turn) -> tuple[State, list[Event]]:
    """End a turn that began in this state. The events are those of a round's end, if it is one."""
    require_complete(turn)
    hands = (*state.hands[: turn.seat], turn.cards, *state.hands[turn.seat + 1 :])
    players, played = players_after(turn), Due(turn.seat, turn.vehicle)
    due = next_due(turn.rules, state.round, players, played)
    pack, revision, round, final = state.pack, state.rules_revision, state.round, state.final
    state = State(pack, revision, round, final, due, turn.goods, turn.demands, players, hands)
    return (state, []) if due else close_round(state)


def players_after(turn: Turn) -> tuple[Player, ...]:
    """The players after a turn: paid (L14), and less a sold vehicle and its goods (L20)."""
    places, cargo = {**turn.player.places, turn.vehicle: turn.place}, dict(turn.cargo)
    if turn.sold:
        del places[turn.vehicle], cargo[turn.vehicle]
    mover = Player(
        turn.player.name, turn.player.money + turn.profit, places, cargo, len(turn.cards)
    )
    players = turn.start.players
    return (*players[: turn.seat], mover, *players[turn.seat + 1 :])
