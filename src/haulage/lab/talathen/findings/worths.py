"""A pack in which no card states a worth, and remedies that give cards one."""

from collections.abc import Iterator, Mapping

from haulage.core.words import listed
from haulage.lab.report import Figure, Finding, Verdict
from haulage.lab.talathen.findings.evidence import Evidence
from haulage.lab.talathen.findings.remedies import new_numbers
from haulage.lab.talathen.findings.unused import Cause
from haulage.talathen.cards import Deck
from haulage.talathen.pack import Pack

KIND = "no-worth"
WORDS = "no card states a worth, so the lab counts each at its cost, and none is a bargain"
MULTIPLES = (  # of a card's cost. What is made at home or must be smuggled has to be a bargain.
    {Deck.BASIC: 4, Deck.COMMON: 2, Deck.ILLICIT: 3, Deck.REBEL: 4},
    {Deck.BASIC: 8, Deck.COMMON: 2, Deck.ILLICIT: 5, Deck.REBEL: 7},
)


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
    options = [
        new_numbers(pack, "worth", _by_deck(pack, times), _words(pack, times))
        for times in MULTIPLES
    ]
    return Cause(WORDS, options, kind=KIND)


def with_worths_stated(evidence: Evidence) -> Iterator[Evidence]:
    """The evidence, supposing each of the remedies."""
    for times in MULTIPLES:
        worths = _by_deck(evidence.pack, times)
        cards = (c.model_copy(update={"worth": worths.get(c.key)}) for c in evidence.pack.cards)
        yield evidence.supposing(cards=tuple(cards))


def _by_deck(pack: Pack, times: Mapping[Deck, int]) -> dict[str, int]:
    """The worth of all goods, with the resources first."""
    return {
        key: card.cost * times[card.deck] for key, card in (pack.resources | pack.goods).items()
    }


def _words(pack: Pack, times: Mapping[Deck, int]) -> str:
    decks = {card.deck for card in pack.goods.values()}
    multiples = listed(f"{n} for {deck}" for deck, n in times.items() if deck in decks)
    return f"a Worth column with each card's cost times {multiples} goods"
