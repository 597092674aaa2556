"""What the adviser works out once for a pack, as it is bent."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from haulage.bots.talathen.chances import OddsCache
from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.options import changes_things
from haulage.bots.talathen.rate import Bargains
from haulage.talathen.cards import Card, Deck
from haulage.talathen.pack import Pack
from haulage.talathen.rules import Rules

CACHED_PACKS = 200
_odds = lru_cache(CACHED_PACKS)(OddsCache)  # for all advisers, since a search makes many


class Dealt(NamedTuple):
    card: Card
    share: float  # of its deck


class Tables:
    def __init__(self, pack: Pack, odds: OddsCache) -> None:
        self.pack, self.odds, self.bargains = pack, odds, Bargains(pack)
        self.for_crew = {key for key, card in pack.card.items() if _is_for_crew(pack, card)}
        self.plain = {
            k for k, c in pack.card.items() if not (changes_things(c) or k in pack.required_by)
        }
        self.dealt: dict[Deck, list[Dealt]] = {}
        for deck, copies in pack.copies.items():
            total = sum(copies.values())
            self.dealt[deck] = [Dealt(pack.card[key], n / total) for key, n in copies.items()]
        self.for_crew_dealt = {
            deck: [each for each in dealt if each.card.key in self.for_crew]
            for deck, dealt in self.dealt.items()
        }
        rules, boxes = pack.rules, [world.boxes for world in pack.worlds]
        # All that the worth of a haul or of a run's dice depends on.
        self.hauls = pack.cards, boxes, odds, rules.free_rerolls, rules.wounded_rounds


class TablesCache:
    """The tables of the packs that a campaign's changes make of one pack."""

    def __init__(self) -> None:
        self._by_content = lru_cache(CACHED_PACKS)(self._new)
        self._by_identity: dict[int, tuple[Pack, Tables]] = {}  # which keeps each pack alive

    def of(self, pack: Pack) -> Tables:
        if not (known := self._by_identity.get(id(pack))):
            if len(self._by_identity) >= CACHED_PACKS:
                self._by_identity.clear()
            known = self._by_identity[id(pack)] = pack, self._by_content(_Priced(pack))
        return known[1]

    def _new(self, priced: "_Priced") -> Tables:
        pack = priced.pack
        # Odds do not depend on a face's effect, which cannot be hashed.
        die = tuple(face.model_copy(update={"effect": None}) for face in pack.despair)
        return Tables(pack, _odds(_of_dice(pack.rules), pack.rulings, die))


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


def _of_dice(rules: Rules) -> Rules:
    """The rules with only the numbers that odds depend on, which are slow to work out again."""
    return Rules(
        triumph=rules.triumph,
        success=rules.success,
        advantage=rules.advantage,
        risk=rules.risk,
        successes_per_credit=rules.successes_per_credit,
    )


def _is_for_crew(pack: Pack, card: Card) -> bool:
    """Whether a card's worth depends on who is in the crew."""
    effects = (folded(pack, effect) for effect in card.effects.values())
    return any(each.dice or each.ship or each.character or each.fighters for each in effects)
