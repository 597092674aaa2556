"""A person's record against each bot, and when it is time to move up."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from haulage import catalog
from haulage.table.play.logistico.results import Result, caveats
from haulage.table.storage.rows import Deal

LATEST, WINS_TO_MOVE_UP = 5, 3  # so many wins among the latest so many games


class Outcome(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


class Played(NamedTuple):
    """A finished game in which a person had one seat."""

    table: int
    seat: int
    deal: Deal
    result: Result

    @property
    def bots(self) -> set[str]:
        return {seat.bot for seat in self.result.seats if seat.bot}

    def against(self, bot: str) -> Outcome:
        """How the person did against the richest of this bot's seats."""
        own = self.result.seats[self.seat].money
        best = max(seat.money for seat in self.result.seats if seat.bot == bot)
        return Outcome.WON if own > best else Outcome.DRAWN if own == best else Outcome.LOST


class MoveUp(NamedTuple):
    """The suggestion to play the next level."""

    beaten: str
    wins: int
    games: int  # the latest against it, among which are those wins
    level: str
    like: Played  # the last of them


class BotRecord(NamedTuple):
    outcomes: dict[str, Counter[Outcome]]  # by bot: the levels in order, and then a host's own
    uncounted: int  # games against bots
    move_up: MoveUp | None


def bot_record(played: Sequence[Played]) -> BotRecord:
    """The record of some games, which are given the latest first."""
    against_bots = [game for game in played if game.bots]
    games = [game for game in against_bots if not caveats(game.deal, game.result, game.seat)]
    met = {bot for game in games for bot in game.bots}
    outcomes = {
        bot: Counter(game.against(bot) for game in games if bot in game.bots)
        for bot in (*catalog.BOTS, *sorted(met))
        if bot in met
    }
    return BotRecord(outcomes, len(against_bots) - len(games), _move_up(games, against_bots))


def _move_up(counted: Sequence[Played], every: Sequence[Played]) -> MoveUp | None:
    """The level above the highest that is beaten, unless one as high was tried lately or since."""
    levels = list(catalog.BOTS)
    for rank, bot in reversed(list(enumerate(levels[:-1]))):
        latest = [game for game in counted if bot in game.bots][:LATEST]
        wins = sum(game.against(bot) is Outcome.WON for game in latest)
        if wins >= WINS_TO_MOVE_UP:
            higher, lately = levels[rank + 1 :], every[: max(LATEST, every.index(latest[0]))]
            tried = any(game.bots.intersection(higher) for game in lately)
            return None if tried else MoveUp(bot, wins, len(latest), higher[0], latest[0])
    return None
