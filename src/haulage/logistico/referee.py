"""The pure rules: a state and a move give a new state and the events that explain it."""

from dataclasses import replace

from haulage.core.event import Event
from haulage.logistico.narration import turn_events
from haulage.logistico.notation import Move
from haulage.logistico.round import pass_on
from haulage.logistico.state import Due, Player, State
from haulage.logistico.steps import require_complete, stages_of
from haulage.logistico.turn import Turn, begin_turn

RULES_REVISION = 1


def apply(state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
    hand = state.hands[state.due.seat] if state.due else ()
    stages = stages_of(begin_turn(state, hand), move.steps)
    turn = stages[-1]
    require_complete(turn)
    hands = tuple(turn.cards if s == turn.seat else cards for s, cards in enumerate(state.hands))
    state = replace(
        state, goods=turn.goods, demands=turn.demands, players=players_after(turn), hands=hands
    )
    state, closing = pass_on(state, Due(turn.seat, turn.vehicle))
    return state, (*turn_events(stages), *closing)


def players_after(turn: Turn) -> tuple[Player, ...]:
    """Cost and income are settled (L14), and a sold vehicle leaves with its goods (L20)."""
    places, cargo = {**turn.player.places, turn.vehicle: turn.place}, dict(turn.cargo)
    if turn.sold:
        del places[turn.vehicle], cargo[turn.vehicle]
    mover = Player(
        turn.player.name, turn.player.money + turn.profit, places, cargo, len(turn.cards)
    )
    players = turn.start.players
    return (*players[: turn.seat], mover, *players[turn.seat + 1 :])
