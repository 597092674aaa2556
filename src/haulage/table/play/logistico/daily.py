"""The deal of the day, which follows from the date alone, as do the moves of its bots."""

from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from haulage.core.chance import Chance
from haulage.logistico.game import HOUSE_RULES, built_in_map
from haulage.table.play.logistico.solo_game import SoloGame

# Every computer must agree on these, and the tests hold one day's game to them. Change none.
MAP, PLAYERS, RIVAL = HOUSE_RULES, 4, "greedy"
CHANCE = Chance("the deal of the day")

EARLIEST_ZONE, LATEST_ZONE = timedelta(hours=-12), timedelta(hours=14)


@lru_cache(maxsize=4)
def game_of(day: date) -> SoloGame:
    chance = CHANCE.of(day.isoformat())
    return SoloGame(built_in_map(MAP), PLAYERS, seat_on(day), RIVAL, chance.of("seed").number())


def seat_on(day: date) -> int:
    return CHANCE.of(day.isoformat(), "seat").below(PLAYERS)


def nearest_day(wanted: date, now: datetime | None = None) -> date:
    """A player's own date, if it is that day anywhere on Earth, or else the nearest that is."""
    now = now or datetime.now(UTC)
    return min(max(wanted, (now + EARLIEST_ZONE).date()), (now + LATEST_ZONE).date())


def title(day: date) -> str:
    return f"The deal of {day.day} {day:%B %Y}"
