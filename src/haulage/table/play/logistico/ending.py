"""What a finished table says besides its standings: par, the record and the running score."""

from datetime import date
from typing import NamedTuple

from haulage.table.play.logistico import daily, par
from haulage.table.play.logistico.hosted import State
from haulage.table.play.logistico.results import caveats, line_to_share, result_of
from haulage.table.play.logistico.running_score import RunningScore, score_after
from haulage.table.play.tables import Tables
from haulage.table.storage.viewer import Role, Viewer


class DailyEnding(NamedTuple):
    seat: int
    par: int | None  # None while it is being worked out
    line: str


class Ending(NamedTuple):
    score: RunningScore
    daily: DailyEnding | None = None
    # What keeps the game out of this viewer's record. None if it is no game of theirs against bots.
    caveats: list[str] | None = None


def ending(state: State, viewer: Viewer, tables: Tables) -> Ending:
    table = tables.find(viewer.token).number
    found = Ending(score_after(state, tables.store, table))
    if not (deal := state.origin.deal):
        return found
    result = result_of(state, tables.store.database, table)
    seats = [] if viewer.role is Role.WATCH else result.played_by(viewer.seat)
    if len(seats) == 1 and any(seat.bot for seat in result.seats):
        found = found._replace(caveats=caveats(deal, result, seats[0]))
    if not deal.day:
        return found
    money = par.wanted(tables, day := date.fromisoformat(deal.day))
    line = line_to_share(day, deal, result, money)
    return found._replace(daily=DailyEnding(daily.seat_on(day), money, line))
