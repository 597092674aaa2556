"""The adviser's valuations, each worked out once for a pack, a round, a rate and a crew."""

from collections.abc import Mapping
from functools import lru_cache

from haulage.bots.talathen import options
from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.round_values import RoundValues
from haulage.bots.talathen.tables import Tables, TablesCache
from haulage.bots.talathen.valuation import NO_FORCES, Forces, Valuation
from haulage.core.identity_cache import cached_by_identity
from haulage.talathen.briefing import Briefing
from haulage.talathen.setup import Character, Post, Ship, Squadron

CACHED = 1000
FLIGHT = 3  # Beyond this many, fighters are counted in whole flights, so that valuations recur.


class Valuations:
    def __init__(self, objective: Objective) -> None:
        self._objective = objective
        self.tables_of = TablesCache().of
        self.given = lru_cache(CACHED)(self._new)
        self._unmanned = lru_cache(CACHED)(self._new_unmanned)

    def of(self, brief: Briefing) -> Valuation:
        tables = self.tables_of(brief.pack)
        rate = tables.bargains.rate(brief, self._objective.last - brief.round)
        forces = _forces(brief.characters, brief.posts, brief.ships, brief.squadrons)
        return self.given(tables, brief.round, rate, forces)

    def _new(self, tables: Tables, round: int, rate: float, forces: Forces) -> Valuation:
        unmanned = self._unmanned(tables, round, rate)
        return Valuation(unmanned.values, forces, unmanned)

    def _new_unmanned(self, tables: Tables, round: int, rate: float) -> Valuation:
        return Valuation(RoundValues(tables, self._objective, round, rate), NO_FORCES)


@cached_by_identity(16)
def _forces(
    characters: Mapping[str, Character],
    posts: Mapping[Post, str],
    ships: Mapping[str, Ship],
    squadrons: Mapping[str, Squadron],
) -> Forces:
    free = {key: each for key, each in characters.items() if not each.captured}
    officers = [key for key in posts.values() if key in free]
    pilots = [each.smuggling for key, each in free.items() if key not in officers or each.ship]
    flyable = sum([not ship.held for ship in ships.values()])
    fighters = options.free_fighters(squadrons)
    return Forces(
        tuple([free[key].mental for key in officers]),
        tuple(sorted(pilots, key=options.skill, reverse=True)[: flyable + 1]),
        flyable,
        fighters if fighters <= FLIGHT else FLIGHT * round(fighters / FLIGHT),
    )
