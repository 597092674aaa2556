"""A seat's view as a row of numbers. `docs/learning.md` gives their order."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from haulage.bots.logistico.preview import view_during
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.turn import Turn
from haulage.logistico.view import View

COLUMN = {colour: number for number, colour in enumerate(Colour)}
LARGEST = float(np.finfo(np.float32).max)  # Money has no bound of its own.


def observe(view: View, turn: Turn | None) -> NDArray[np.float32]:
    """The view as numbers, with the seat's unfinished turn played and paid for."""
    progress = [0, 0, 0]
    if turn:
        progress = [turn.actions, turn.income, len(view.demands) - len(turn.demands)]
        view = view_during(view, turn)
    parts: list[ArrayLike] = [_clock(view), progress, _areas(view).ravel(), *_players(view)]
    return np.concatenate(parts, dtype=np.float32)


def _clock(view: View) -> list[int]:
    due = [view.due is not None and view.due.vehicle is vehicle for vehicle in Vehicle]
    return [view.round, view.final, view.income.delivery, *due]


def _areas(view: View) -> NDArray[np.float64]:
    areas = view.pack.map.areas
    rows = np.zeros((len(areas), 2 * len(Colour) + 1))
    for row, area in zip(rows, areas, strict=True):
        for good in view.goods.get(area, ()):
            row[COLUMN[good]] += 1
        if area in view.demands:
            row[len(Colour) + COLUMN[view.demands[area]]] = 1
        row[-1] = area in view.cards
    return rows


def _players(view: View) -> Iterator[list[int]]:
    """The players' numbers, the viewer's first, so that one policy can play any seat."""
    count = len(view.players)
    for seat in (((view.seat or 0) + step) % count for step in range(count)):
        player = view.players[seat]
        yield [
            seat,
            view.due is not None and view.due.seat == seat,
            player.money,
            player.card_count,
        ]
        for vehicle in Vehicle:
            yield [stop == player.places.get(vehicle) for stop in view.pack.board.stops(vehicle)]
            yield [player.cargo.get(vehicle, ()).count(colour) for colour in Colour]
