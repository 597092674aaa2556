"""The adviser's valuations, each worked out once for a situation and a pack as it is bent."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from haulage.bots.talathen import options
from haulage.bots.talathen.chances import OddsCache
from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.rate import Bargains
from haulage.bots.talathen.valuation import Situation, Valuation
from haulage.talathen.briefing import Briefing
from haulage.talathen.pack import Pack
from haulage.talathen.rules import Rules

CACHED, CACHED_PACKS = 2000, 50


class _Priced:
    """A pack, equal to any other with its costs, boxes, rules and despair die, but not risks."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        costs, boxes = [c.cost for c in pack.cards], [world.boxes for world in pack.worlds]
        weights = [face.weight for face in pack.despair]
        self._key: Hashable = (pack.rules, pack.rulings, *costs, *boxes, *weights)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Priced) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


class _Tables(NamedTuple):
    pack: Pack
    odds: OddsCache
    bargains: Bargains


def _of_dice(rules: Rules) -> Rules:
    """The rules with only the numbers that odds depend on, which are slow to work out again."""
    return Rules(
        triumph=rules.triumph,
        success=rules.success,
        advantage=rules.advantage,
        risk=rules.risk,
        successes_per_credit=rules.successes_per_credit,
    )


class Valuations:
    def __init__(self, pack: Pack, objective: Objective) -> None:
        self._objective = objective
        self._odds = lru_cache(CACHED_PACKS)(OddsCache)
        self._tables: Callable[[_Priced], _Tables] = lru_cache(CACHED_PACKS)(self._new_tables)
        self._latest = pack, self._tables(_Priced(pack))
        self._valuations: dict[tuple[Bargains, Situation], Valuation] = {}

    def of(self, brief: Briefing) -> Valuation:
        free = {key: each for key, each in brief.characters.items() if not each.captured}
        officers = [key for key in brief.posts.values() if key in free]
        pilots = [each.smuggling for key, each in free.items() if key not in officers or each.ship]
        ships = sum(not ship.held for ship in brief.ships.values())
        situation = Situation(
            brief.round,
            self._tables_of(brief.pack).bargains.rate(brief, self._objective.last - brief.round),
            tuple(free[key].mental for key in officers),
            tuple(sorted(pilots, key=options.skill, reverse=True)[: ships + 1]),
            ships,
            sum(each.fighters for each in brief.squadrons.values() if each.free),
        )
        return self.given(brief.pack, situation)

    def given(self, pack: Pack, situation: Situation) -> Valuation:
        tables = self._tables_of(pack)
        if not (valuation := self._valuations.get(key := (tables.bargains, situation))):
            if len(self._valuations) >= CACHED:
                del self._valuations[next(iter(self._valuations))]
            valuation = Valuation(tables.pack, self._objective, tables.odds, situation)
            self._valuations[key] = valuation
        return valuation

    def _tables_of(self, pack: Pack) -> _Tables:
        if pack is not self._latest[0]:
            self._latest = pack, self._tables(_Priced(pack))
        return self._latest[1]

    def _new_tables(self, priced: _Priced) -> _Tables:
        pack = priced.pack
        # Odds do not depend on a face's effect, which cannot be hashed.
        die = tuple(face.model_copy(update={"effect": None}) for face in pack.despair)
        return _Tables(pack, self._odds(_of_dice(pack.rules), pack.rulings, die), Bargains(pack))
