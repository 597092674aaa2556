"""Decks that run dry, and why."""

from collections.abc import Iterable, Iterator
from math import ceil

from haulage.core.words import counted, listed
from haulage.lab.report import Figure, Finding, Remedies, Remedy, Verdict
from haulage.lab.talathen.findings.evidence import Evidence
from haulage.lab.talathen.findings.remedies import MOST_NAMED, distinct, setting, together
from haulage.talathen.cards import DEALT_DECKS, Card, Deck, Kind
from haulage.talathen.checks import boxes_of, copies_of
from haulage.talathen.pack import MOST_COPIES, Pack
from haulage.talathen.phases.replenish import boxes_by_market

RARELY = 0.02  # of the deals
MOST_OF_A_CARD = 1000  # copies
DIPLOMACY = ("station", "rebels", "empire")  # the dials that can win an ally, and so its boxes
MEASURE = "Deals that leave a box empty"


def findings(evidence: Evidence) -> Iterator[Finding]:
    shares = {deck: evidence.tally.share(("dry", deck)) for deck in DEALT_DECKS}
    for deck, share in shares.items():
        if share.value:
            fault = share.low > RARELY
            yield Finding(
                "dry-deck",
                Verdict.FAULT if fault else Verdict.NOTE,
                _sentence(evidence, deck),
                MEASURE,
                Figure(share, share=True),
                (deck.value,),
                _remedies(evidence, deck) if fault else None,
            )
    if shares[Deck.COMMON].games and not any(share.value for share in shares.values()):
        figure = Figure(shares[Deck.COMMON], share=True)
        yield Finding("decks", Verdict.SOUND, "No deck runs dry.", MEASURE, figure)


def filling(evidence: Evidence, decks: Iterable[Deck], times: int = 1) -> Remedy:
    """More copies, so that each of these decks that has any cards has so many for each box."""
    pack = evidence.pack
    lacking = {deck: times * boxes(evidence, deck) - copies_of(pack, deck) for deck in decks}
    return together(
        *(_more_copies(pack, deck, n) for deck, n in lacking.items() if n > 0 and pack.copies[deck])
    )


def _sentence(evidence: Evidence, deck: Deck) -> str:
    copies, places = copies_of(evidence.pack, deck), boxes(evidence, deck)
    if not copies:
        return f"The {deck} deck has no cards, so its boxes stay empty."
    has = f"{counted(copies, 'card')} for {counted(places, 'box', 'boxes')}"
    if copies < places:
        return f"The {deck} deck runs dry: it has only {has}."
    causes = {
        "cards that are held in play are not dealt": _held(evidence, deck),
        "boxes are added in play": _grows(evidence.pack, deck),
    }
    because = listed((words for words, applies in causes.items() if applies), "or")
    return f"The {deck} deck runs dry: it starts with {has}, but {because}."


def boxes(evidence: Evidence, deck: Deck) -> int:
    """A deck's boxes in all markets at the start."""
    return sum(market[deck] for market in boxes_by_market(evidence.start).values())


def _grows(pack: Pack, deck: Deck) -> bool:
    """Whether play can give a deck more boxes."""
    dials = {change.dial for change in pack.changes}
    allies = any(world.boxes.of(deck) for world in pack.diplomatic_worlds)
    return f"{deck}-boxes" in dials or (allies and not dials.isdisjoint(DIPLOMACY))


def _held(evidence: Evidence, deck: Deck) -> int:
    """The copies that may be out of the deck at a deal, if any: all of each card that is kept."""
    pack, tally = evidence.pack, evidence.tally
    played = [c for c in pack.cards if tally.total(("bought", c.key)) or c.kind is Kind.EVENT]
    kept = {card.key for card in played if card.lasts or card.kind is Kind.CONTRACT}
    kept.update(key for held in evidence.start.holdings.values() for key in held)
    for card in pack.cards:
        kept.update(key for due in filter(None, (card.asks, card.upkeep)) for key in due.cards)
    copies = sum(count for key, count in pack.copies[deck].items() if key in kept)
    # With no other cause, it must be goods that a card gave.
    return copies or int(not _grows(pack, deck))


def _remedies(evidence: Evidence, deck: Deck) -> Remedies:
    pack = evidence.pack
    if copies := copies_of(pack, deck):
        enough = boxes(evidence, deck)
        ample = max(enough, boxes_of(pack, deck), copies) + _held(evidence, deck)
        sizes = (size for size in (enough, ample, 2 * ample, 4 * ample) if size > copies)
        options = distinct(_more_copies(pack, deck, size - copies) for size in sizes)
    else:
        options = []
    return Remedies(
        options or [_no_boxes(pack, deck)],
        lambda tally: tally.share(("dry", deck)),
        lambda share: share.games > 0 and share.value <= RARELY,
    )


def _more_copies(pack: Pack, deck: Deck, more: int) -> Remedy:
    """More copies of the commonest cards, and of goods if there are any, which soon come back."""
    dealt = [pack.card[key] for key in pack.copies[deck]]
    cards: list[Card] = [card for card in dealt if card.kind is Kind.GOODS] or dealt
    cards = sorted(cards, key=lambda card: -card.copies)[: min(more, MOST_NAMED)]
    room = (MOST_COPIES - sum(card.copies for card in pack.cards)) // len(DEALT_DECKS)
    each = min(ceil(more / len(cards)), MOST_OF_A_CARD - cards[0].copies, room // len(cards))
    names = f"{'each of ' * (len(cards) > 1)}{listed(card.name for card in cards)}"
    return Remedy(
        f"{counted(each, 'more copy', 'more copies')} of {names}",
        tuple(setting(card, "copies", card.copies + each) for card in cards if each),
    )


def _no_boxes(pack: Pack, deck: Deck) -> Remedy:
    worlds = (part for part in ("worlds", "diplomatic_worlds") if getattr(pack, part))
    settings = (f"local.{deck}=0", *(f"{part}.*.boxes.{deck}=0" for part in worlds))
    return Remedy(f"taking away the {deck} deck's boxes", settings)
