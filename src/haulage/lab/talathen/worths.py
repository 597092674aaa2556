"""A pack in which no card states a worth, and remedies that give cards one."""

from collections.abc import Iterator, Mapping

from haulage.lab.report import Figure, Finding, Remedy, Verdict
from haulage.lab.talathen.evidence import Evidence
from haulage.lab.talathen.unused import Cause
from haulage.talathen.cards import Deck
from haulage.talathen.pack import Pack

KIND = "no-worth"
WORDS = "no card states a worth, so the lab counts each at its cost, and none is a bargain"
MOST_SETTINGS = 100  # in a remedy, since each takes a reading of the whole pack


def none_stated(evidence: Evidence) -> bool:
    goods = evidence.written.goods.values()
    return bool(goods) and all(card.worth is None for card in goods)


def findings(evidence: Evidence) -> Iterator[Finding]:
    """A note. If something goes unused for want of worths, a fault takes its place."""
    if none_stated(evidence) and evidence.tally.occasions("worth bought"):
        figure = Figure(evidence.tally.amount("worth bought"))
        yield Finding(KIND, Verdict.NOTE, f"{WORDS.capitalize()}.", "Worth for a credit", figure)


def cause(evidence: Evidence) -> Cause:
    pack = evidence.pack
    words = "a worth of twice the cost for common goods and of three times for the others"
    options = [setting_worths(pack, usual_worths(pack), words)]
    if pack.resources:
        higher = {key: 5 * max(card.cost, 1) for key, card in pack.resources.items()}
        words = "those worths with five times the cost for resources"
        options.append(setting_worths(pack, usual_worths(pack) | higher, words))
    return Cause(WORDS, options, kind=KIND)


def usual_worths(pack: Pack) -> dict[str, int]:
    """Worths that are about those of the built-in goods, with the resources' first."""
    goods = pack.resources | pack.goods
    return {key: card.cost * (2 if card.deck is Deck.COMMON else 3) for key, card in goods.items()}


def setting_worths(pack: Pack, worths: Mapping[str, int], words: str) -> Remedy:
    settings = [f"cards.{pack.card[key].name}.worth={worth}" for key, worth in worths.items()]
    if len(settings) > MOST_SETTINGS:
        words += f" (on {MOST_SETTINGS} cards, to begin with)"
    return Remedy(words, tuple(settings[:MOST_SETTINGS]))


def with_usual_worths(evidence: Evidence) -> Evidence:
    worths = usual_worths(evidence.pack)
    cards = (c.model_copy(update={"worth": worths.get(c.key)}) for c in evidence.pack.cards)
    return evidence.supposing(cards=tuple(cards))
