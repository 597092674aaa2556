"""A turn, and the position that it is played in, as a few numbers that suit any map.

They are facts that a player could count. The valuation has no part in them, or a policy would
only have to learn to follow it.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from haulage.logistico.board import Board
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.referee import players_after
from haulage.logistico.turn import Turn
from haulage.logistico.view import View


class Summary(NamedTuple):
    """How the game stands for a seat."""

    round: int
    final: bool
    income: int
    discs: int
    money: int
    lead: float
    boat: bool
    plane: bool
    truck: bool


class Features(NamedTuple):
    """What a turn does, and what it leaves. `docs/learning.md` explains each."""

    profit: int
    actions: int
    deliveries: int
    cards_used: int
    sale: bool
    goods_aboard: int
    goods_for_cards: int
    cargo_distance: int
    job_distance: int
    card_distance: int


def summary_of(view: View) -> Summary:
    assert view.seat is not None
    rivals = [player.money for player in view.players]
    money = rivals.pop(view.seat)
    due = view.due and view.due.vehicle
    return Summary(
        round=view.round,
        final=view.final,
        income=view.income.delivery,
        discs=len(view.demands),
        money=money,
        lead=money - sum(rivals) / len(rivals),
        boat=due is Vehicle.BOAT,
        plane=due is Vehicle.PLANE,
        truck=due is Vehicle.TRUCK,
    )


def features_of(turn: Turn) -> Features:
    player, far = players_after(turn)[turn.seat], turn.rules.most_actions
    cargo = [(vehicle, good) for vehicle, goods in player.cargo.items() for good in goods]
    wanted = {turn.demands.get(card) for card in turn.cards}
    return Features(
        profit=turn.profit,
        actions=turn.actions,
        deliveries=len(turn.start.demands) - len(turn.demands),
        cards_used=turn.player.card_count - player.card_count,
        sale=turn.sold,
        goods_aboard=len(cargo),
        goods_for_cards=sum(good in wanted for _, good in cargo),
        cargo_distance=sum(
            _disc_distance(turn, vehicle, player.places[vehicle], good) for vehicle, good in cargo
        ),
        job_distance=far if turn.sold else _job_distance(turn),
        card_distance=far if turn.sold else _card_distance(turn),
    )


def _job_distance(turn: Turn) -> int:
    """The shortest way to a good on the board, and on to a disc of its colour."""
    least = turn.rules.most_actions
    for stop, route in turn.board.routes(turn.vehicle, turn.place).items():
        if route.actions >= least:
            break  # Routes come nearest first.
        for area in turn.board.reach(stop):
            for good in turn.goods.get(area, ()):
                least = min(least, route.actions + _disc_distance(turn, turn.vehicle, stop, good))
    return least


def _card_distance(turn: Turn) -> int:
    """The shortest way to an area where a card can be shown (L22)."""
    areas = set(turn.cards).difference(turn.demands)
    return _distance(turn, turn.vehicle, turn.place, areas.__contains__)


def _disc_distance(turn: Turn, vehicle: Vehicle, place: str, good: Colour) -> int:
    return _distance(turn, vehicle, place, lambda area: turn.demands.get(area) == good)


def _distance(turn: Turn, vehicle: Vehicle, place: str, is_goal: Callable[[str], bool]) -> int:
    """The actions to the nearest goal, or a whole turn's if none is nearer."""
    far = turn.rules.most_actions
    for area, actions in _areas_by_distance(turn.board, vehicle, place).items():
        if is_goal(area):
            return min(actions, far)
    return far


@lru_cache(maxsize=1024)
def _areas_by_distance(board: Board, vehicle: Vehicle, place: str) -> dict[str, int]:
    """The actions that bring each area within a vehicle's reach, the nearest first."""
    areas: dict[str, int] = {}
    for stop, route in board.routes(vehicle, place).items():
        for area in board.reach(stop):
            areas.setdefault(area, route.actions)
    return areas
