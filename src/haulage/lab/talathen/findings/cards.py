"""The cards: those that are never or always bought, and the tables of them all."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from haulage.bots.talathen.objective import worth
from haulage.core.words import some_of
from haulage.lab.report import Figure, Finding, Section, Table, Verdict
from haulage.lab.talathen.findings import decks, free_money, unbought, worths
from haulage.lab.talathen.findings.evidence import Evidence
from haulage.lab.talathen.findings.remedies import MOST_NAMED
from haulage.lab.talathen.findings.sales import RARELY, Sales, least_bought, reached
from haulage.lab.talathen.findings.unbought import NOTED, Cause, Reason
from haulage.lab.talathen.findings.unbought_remedies import BY_REACH, remedies
from haulage.talathen.cards import DEALT_DECKS, Card, Deck, Kind

ALWAYS, SURELY = 0.9, 0.75  # of the copies within reach: the share, and its interval's low end
DOUBTFUL = 0.06  # A card whose interval reaches this has been seen too seldom to be called dead.

Note = tuple[str, str]  # a kind of finding, and its sentence with a place for the cards
UNSURE = "seldom-seen", "More campaigns would tell whether anyone wants {}."
OUT_OF_REACH = "out-of-reach", "Neither home nor any world that a run got to ever offers {}."
UNMADE = "out-of-reach", "The command never manufactures {}, so there is none to buy."
TOLD_ELSEWHERE = "", ""  # by the finding `no-worth`, or by that on a world with no runs


def findings(evidence: Evidence) -> Iterator[Finding]:
    yield from _held_worths(evidence)
    yield from free_money.findings(evidence)
    if evidence.judicious:
        sales = Sales(evidence)
        yield from _never_bought(sales)
        yield from _always_bought(sales)
    yield from decks.findings(evidence)


def sections(evidence: Evidence) -> Iterator[Section]:
    tally = evidence.tally

    def row(card: Card) -> list[str | Figure]:
        bought, profit = ("bought", card.key), ("profit", card.key)
        return [
            card.name,
            Figure(tally.share(bought), share=True) if tally.occasions(bought) else "–",
            str(card.cost),
            str(worth(card)) if card.kind is Kind.GOODS else "–",
            card.kind.value,
            f"{tally.occasions(bought) / tally.games:.1f}",
            Figure(tally.mean(profit), signed=True) if tally.occasions(profit) else "–",
        ]

    headings = ["Card", "Bought", "Cost", "Worth", "Kind", "Within reach", "Credits made"]
    for_sale = (card for card in evidence.pack.cards if card.kind is not Kind.EVENT)
    ranked = sorted(for_sale, key=lambda card: tally.mean(("bought", card.key)).value)
    by_deck = {deck: [card for card in ranked if card.deck is deck] for deck in Deck}
    dry: list[list[str | Figure]] = [
        [deck.title(), Figure(tally.share(("dry", deck)), share=True)] for deck in DEALT_DECKS
    ]
    yield Section(
        "Cards",
        "A copy is within reach when it is for sale at home, or on a world that a run got to. "
        "The tables give the share of those that were bought, from the least; how many a campaign "
        "had; and what a purchase made after all that it cost.",
        [
            *(
                Table(f"The {deck} deck", headings, [row(card) for card in cards])
                for deck, cards in by_deck.items()
                if cards
            ),
            *_events(evidence),
            Table("Decks that run dry", ["Deck", "Deals that leave a box empty"], dry),
        ],
    )


def _events(evidence: Evidence) -> Iterator[Table]:
    rows: list[list[str | Figure]] = [
        [card.name, card.deck.title(), Figure(evidence.tally.amount(("turned up", key)))]
        for key, card in evidence.pack.card.items()
        if card.kind is Kind.EVENT
    ]
    if rows:
        yield Table("Events", ["Event", "Deck", "Times that it turns up in a campaign"], rows)


def _held_worths(evidence: Evidence) -> Iterator[Finding]:
    """The note on goods that state no worth, and whose cost a setting has changed."""
    unstated = (key for key, card in evidence.written.goods.items() if card.worth is None)
    if held := [card for key in unstated if (card := evidence.pack.card[key]).worth != card.cost]:
        sentence = (
            f"{{}} states no worth, so it counts as {held[0].worth}, its cost before the change."
        )
        if held[1:]:
            sentence = "{} state no worth, so each counts as its cost before the change."
        yield _note(evidence, ("held-worth", sentence), held)


def _never_bought(sales: Sales) -> Iterator[Finding]:
    """A finding for each cause, with all the cards that have it."""
    dealt = (card for card in sales.pack.cards if card.copies or card.deck is Deck.BASIC)
    groups, sold = defaultdict[Cause | Note, dict[str, str]](dict), dict[str, float]()
    for card in (card for card in dealt if card.kind is not Kind.EVENT):
        if (share := sales.tally.share(("bought", card.key)).value) >= RARELY:
            sold[card.key] = share
        elif isinstance(why := _why(sales, card), Reason):
            groups[why.cause][card.key] = why.words
        else:
            groups[why][card.key] = ""
    for group, found in groups.items():
        cards = [sales.pack.card[key] for key in found]
        if isinstance(group, Cause):
            yield _unbought(sales, group, cards, group.value if cards[1:] else found[cards[0].key])
        elif group != TOLD_ELSEWHERE:
            yield _note(sales.evidence, group, cards)
    if sold and not any(isinstance(group, Cause) or group == UNSURE for group in groups):
        least = sales.pack.card[min(sold, key=sold.__getitem__)]
        sentence = f"Every card that can be judged is bought, and {least.name} least often."
        yield Finding("cards", Verdict.SOUND, sentence, *_bought(sales.evidence, [least]))


def _why(sales: Sales, card: Card) -> Reason | Note:
    """The reason why a card is hardly bought, or the note on why the lab gives none."""
    share = sales.tally.share(("bought", card.key))
    needs_worths = worths.none_stated(sales.evidence) and not unbought.is_money(sales.pack, card)
    if not share.games:
        if any(map(sales.only_where_no_run_went, [card, *sales.missing(card)])):
            return TOLD_ELSEWHERE
        if requirement := unbought.requirement(sales, card):
            return requirement
        if card.deck is not Deck.BASIC and not sales.for_sale(card):
            return OUT_OF_REACH
        return TOLD_ELSEWHERE if needs_worths else UNMADE if card.deck is Deck.BASIC else UNSURE
    sure = share.high < DOUBTFUL
    if obstacle := unbought.obstacle(sales, card):
        return obstacle if sure else UNSURE
    if parts := unbought.unvalued(sales.evidence.written.card[card.key]):
        return "unjudged", f"The lab cannot judge {{}}: it puts no worth on {parts}."
    if needs_worths:
        return TOLD_ELSEWHERE
    return unbought.judgement(sales, card) if sure else UNSURE


def _unbought(sales: Sales, cause: Cause, cards: Sequence[Card], because: str) -> Finding:
    ever = any(sales.tally.total(("bought", card.key)) for card in cards)
    verb = f"{'are' if cards[1:] else 'is'} {'hardly ever' if ever else 'never'} bought"
    measured = _reached if cause in BY_REACH else _bought
    return Finding(
        "never-bought",
        Verdict.NOTE if cause in NOTED else Verdict.FAULT,
        f"{_names(cards)} {verb}: {because}.",
        *measured(sales.evidence, cards),
        tuple(card.name for card in cards),
        None if cause in NOTED else remedies(sales, cause, cards[:MOST_NAMED]),
    )


def _always_bought(sales: Sales) -> Iterator[Finding]:
    """The cards that are nearly always taken. Free money is, and has a finding of its own."""
    evidence, tally = sales.evidence, sales.tally
    free = {card.key for card in free_money.cards(evidence)}
    shares = {key: tally.share(("bought", key)) for key in evidence.pack.card if key not in free}
    always = [key for key, share in shares.items() if share.value > ALWAYS and share.low > SURELY]
    if always:
        always.sort(key=lambda key: -shares[key].value)
        sentence = "Buying is hardly a choice for {}, which the command nearly always takes."
        if sales.credits_to_spare:
            sentence = (
                "The command nearly always takes {}, but it has credits to spare in most rounds, "
                "so that says little of any price."
            )
        yield _note(evidence, ("always-bought", sentence), [evidence.pack.card[k] for k in always])


def _note(evidence: Evidence, note: Note, cards: Sequence[Card]) -> Finding:
    kind, sentence = note
    seen = any(evidence.tally.occasions(("bought", card.key)) for card in cards)
    measure, figure = (_bought if seen else _reached)(evidence, cards)
    names = tuple(card.name for card in cards)
    return Finding(kind, Verdict.NOTE, sentence.format(_names(cards)), measure, figure, names)


def _bought(evidence: Evidence, cards: Sequence[Card]) -> tuple[str, Figure]:
    measure = "The least bought of them" if cards[1:] else "Bought"
    return f"{measure}, when within reach", Figure(least_bought(cards, evidence.tally), share=True)


def _reached(evidence: Evidence, cards: Sequence[Card]) -> tuple[str, Figure]:
    measure = f"Campaigns that have {'the rarest of them' if cards[1:] else 'it'} within reach"
    return measure, Figure(reached(cards, evidence.tally), share=True)


def _names(cards: Sequence[Card]) -> str:
    return some_of([card.name for card in cards], MOST_NAMED)
