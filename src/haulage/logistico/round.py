"""The order of turns, and the end of a round and of the game (L10 to L12, L24 to L26)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from haulage.core.event import Event
from haulage.core.words import counted, listed
from haulage.logistico.events import Cause, Paid
from haulage.logistico.pieces import Vehicle
from haulage.logistico.rules import Rules
from haulage.logistico.state import Due, Player, Position

State = TypeVar("State", bound=Position)  # or a view, to look ahead


def first_due(rules: Rules, round: int, players: Sequence[Player]) -> Due:
    return next(due for due in _turn_order(rules, round, len(players)) if _owned(due, players))


def next_due(rules: Rules, round: int, players: Sequence[Player], played: Due) -> Due | None:
    """Whoever follows `played`, if anyone does in this round."""
    order = _turn_order(rules, round, len(players))
    for due in order[order.index(played) + 1 :]:
        if _owned(due, players):
            return due
    return None


def pass_on(state: State, played: Due) -> tuple[State, list[Event]]:
    """Hand the turn to whoever follows `played`, closing the round after its last turn."""
    if due := next_due(state.pack.rules, state.round, state.players, played):
        return replace(state, due=due), []
    return close_round(state)


def close_round(state: State) -> tuple[State, list[Event]]:
    state, bills = _charge_storage(state)
    state, news = _end_game(state) if state.final else _open_round(state)
    return state, [*bills, news]


def storage_due(rules: Rules, player: Player) -> int:
    """What a player owes for the goods aboard (L12)."""
    return rules.storage * player.goods_aboard


def _turn_order(rules: Rules, round: int, seats: int) -> tuple[Due, ...]:
    """All boats, all planes, then all trucks (L10), from the round's first seat (L11)."""
    return _order_from((round - 1) % seats if rules.rotating_start else 0, seats)


@cache
def _order_from(first: int, seats: int) -> tuple[Due, ...]:
    return tuple(Due((first + n) % seats, vehicle) for vehicle in Vehicle for n in range(seats))


def _owned(due: Due, players: Sequence[Player]) -> bool:
    return due.vehicle in players[due.seat].places


def _charge_storage(state: State) -> tuple[State, list[Event]]:
    players: list[Player] = []
    bills: list[Event] = []
    for seat, player in enumerate(state.players):
        fee = storage_due(state.pack.rules, player)
        players.append(replace(player, money=player.money - fee) if fee else player)
        if fee:
            text = f"{player.name} pays {fee} to store {counted(player.goods_aboard, 'good')}."
            bills.append(Paid(text, seat, -fee, Cause.STORAGE))
    return replace(state, players=tuple(players)), bills


def _open_round(state: State) -> tuple[State, Event]:
    rules, round = state.pack.rules, state.round + 1
    final = len(state.demands) <= rules.last_round_discs or round == len(rules.income)
    state = replace(state, round=round, final=final, due=first_due(rules, round, state.players))
    title = f"Round {round}, the last," if final else f"Round {round}"
    return state, Event(f"{title} begins: a delivery earns {state.income.delivery}.")


def _end_game(state: State) -> tuple[State, Event]:
    state = replace(state, due=None)
    winners = [state.players[seat] for seat in state.winners]
    verb = "wins" if len(winners) == 1 else "share the win"
    names = listed(winner.name for winner in winners)
    return state, Event(f"The game is over: {names} {verb} with {winners[0].money} Logi.")
