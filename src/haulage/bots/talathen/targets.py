"""The targets that a policy may choose for a card."""

from collections.abc import Sequence
from random import Random

from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import Need
from haulage.talathen.pack import DECK_NAMES

Chosen = tuple[str, ...]  # a key for each of a card's needs


def candidates(brief: Briefing, need: Need) -> list[str]:
    """All that may be chosen. Of the cards, that is the resources and those at hand."""
    crew = {
        "character": brief.characters.keys(),
        "player": brief.players.keys(),
        "ship": brief.ships.keys(),
        "squadron": brief.squadrons.keys(),
    }
    if need.kind in crew:
        return list(crew[need.kind])
    names = brief.base_pack.names[need.kind]
    if need.kind not in ("card", "goods", "priced"):
        return list(names)
    on_sale = (key for market in brief.markets.values() for key in market.cards)
    known = {*DECK_NAMES, *brief.pack.resources, *brief.stockpile, *brief.staff, *on_sale}
    return [key for key in names if key in known]


def can_choose(brief: Briefing, needs: Sequence[Need]) -> bool:
    return all(candidates(brief, need) for need in needs)


def by_lot(brief: Briefing, needs: Sequence[Need], rng: Random) -> Chosen:
    return tuple(rng.choice(candidates(brief, need)) for need in needs)
