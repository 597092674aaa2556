"""The cards: those never or always bought, those that are free money, and decks that run dry."""

from collections.abc import Iterator

from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.objective import worth
from haulage.core.words import some_of
from haulage.lab.intervals import Estimate
from haulage.lab.report import Figure, Finding, Section, Table, Verdict
from haulage.lab.talathen.evidence import Evidence
from haulage.lab.talathen.profits import cost_of
from haulage.talathen.cards import DEALT_DECKS, Card, Deck, Effect, Kind
from haulage.talathen.pack import Pack

RARELY, ALWAYS = 0.02, 0.9  # of the copies within reach
DOUBTFUL = 0.06  # A card whose interval reaches this has been seen too seldom to be called dead.
# Free money brings back this many times its outlay, or makes a round's income.
FREE_MULTIPLE = 3
FREE_PROFIT = 3  # credits, at the least
MOST_NAMED = 12
UNSURE = "More campaigns would tell whether anyone wants {}."
UNJUDGED = (
    "The lab cannot judge {}: it puts no worth on free text, clout, counters, revealed stacks or "
    "who plays whom."
)
UNJUDGED_DIALS = {"clout", "clout-per-credit", "counter", "chief", "player", "ship", "revealed"}


def findings(evidence: Evidence) -> Iterator[Finding]:
    yield from _free_money(evidence)
    if evidence.judicious:
        shares = _shares(evidence)
        yield from _never_bought(evidence, shares)
        yield from _always_bought(evidence, shares)
    yield from _dry_decks(evidence)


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
    decks = {deck: [card for card in ranked if card.deck is deck] for deck in Deck}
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
                for deck, cards in decks.items()
                if cards
            ),
            *_events(evidence),
            Table("Decks that run dry", ["Deck", "Deals that leave a box empty"], dry),
        ],
    )


def _events(evidence: Evidence) -> Iterator[Table]:
    rows: list[list[str | Figure]] = [
        [card.name, card.deck.title(), Figure(evidence.tally.mean(("turned up", key)))]
        for key, card in evidence.pack.card.items()
        if card.kind is Kind.EVENT
    ]
    if rows:
        yield Table("Events", ["Event", "Deck", "Times that it turns up in a campaign"], rows)


def _shares(evidence: Evidence) -> dict[str, Estimate]:
    tally = evidence.tally
    offered = [key for key in evidence.pack.card if tally.occasions(("bought", key))]
    return {key: tally.share(("bought", key)) for key in offered}


def _never_bought(evidence: Evidence, shares: dict[str, Estimate]) -> Iterator[Finding]:
    measure, cards = "Bought, when within reach", evidence.pack.card
    judged = {key: share for key, share in shares.items() if _is_judged(cards[key], share)}
    rare = [key for key, share in judged.items() if share.value < RARELY]
    dead = [key for key in rare if judged[key].high < DOUBTFUL]
    for key in dead:
        card, share = cards[key], judged[key]
        sentence = (
            f"{card.name} is {'hardly ever' if share.value else 'never'} bought: {_why(card)}."
        )
        figure = Figure(share, share=True)
        yield Finding("never-bought", Verdict.FAULT, sentence, measure, figure, (card.name,))
    unsure = sorted((key for key in rare if key not in dead), key=lambda key: judged[key].high)
    for kind, keys, sentence in (
        ("seldom-seen", unsure, UNSURE),
        ("unjudged", [key for key in shares if key not in judged], UNJUDGED),
    ):
        if keys:
            yield _of_several(evidence, kind, sentence, keys, shares[keys[0]])
    if judged and not rare:
        least = min(judged, key=lambda key: judged[key].value)
        sentence = f"Every card that can be judged is bought, and {cards[least].name} least often."
        yield Finding("cards", Verdict.SOUND, sentence, measure, Figure(judged[least], share=True))


def _always_bought(evidence: Evidence, shares: dict[str, Estimate]) -> Iterator[Finding]:
    always = [key for key, share in shares.items() if share.value > ALWAYS and share.low > 0.75]
    if always:
        always.sort(key=lambda key: -shares[key].value)
        sentence = "Buying is hardly a choice for {}, which the command nearly always takes."
        yield _of_several(evidence, "always-bought", sentence, always, shares[always[0]])


def _of_several(
    evidence: Evidence, kind: str, sentence: str, keys: list[str], first: Estimate
) -> Finding:
    names = [evidence.pack.card[key].name for key in keys]
    text = sentence.format(some_of(names, MOST_NAMED))
    measure = f"{names[0]} is bought, when within reach"
    return Finding(kind, Verdict.NOTE, text, measure, Figure(first, share=True), tuple(names))


def _free_money(evidence: Evidence) -> Iterator[Finding]:
    """Findings of cards that repay their cost. With strings attached, a card is only noted."""
    for key, card in evidence.pack.card.items():
        profit = evidence.tally.mean(("profit", key))
        loan = folded(evidence.pack, card.signing).credits > 0  # What it asks is no outlay.
        outlay = card.cost + (0 if loan else cost_of(evidence.pack, card.asks))
        windfall = max(evidence.opening.income, FREE_PROFIT)
        least = min(max((FREE_MULTIPLE - 1) * outlay, FREE_PROFIT), windfall)
        if card.kind is not Kind.GOODS and profit.low >= least:
            strings = _strings(evidence.pack, card)
            yield Finding(
                "free-money",
                Verdict.NOTE if strings else Verdict.FAULT,
                f"{card.name} is free money for an outlay of {outlay}{strings}.",
                "Credits made by a purchase, after its cost",
                Figure(profit, signed=True),
                (card.name,),
            )


def _dry_decks(evidence: Evidence) -> Iterator[Finding]:
    shares = {deck: evidence.tally.share(("dry", deck)) for deck in DEALT_DECKS}
    measure = "Deals that leave a box empty"
    for deck, share in shares.items():
        if share.value:
            verdict = Verdict.FAULT if share.low > RARELY else Verdict.NOTE
            sentence, figure = f"The {deck} deck runs dry.", Figure(share, share=True)
            yield Finding("dry-deck", verdict, sentence, measure, figure, (deck.value,))
    if shares[Deck.COMMON].games and not any(share.value for share in shares.values()):
        figure = Figure(shares[Deck.COMMON], share=True)
        yield Finding("decks", Verdict.SOUND, "No deck runs dry.", measure, figure)


def _is_judged(card: Card, bought: Estimate) -> bool:
    """Whether a card's sales tell its worth. If part of it is not valued, only good sales do."""
    effects = card.effects.values()
    unvalued = any(e.gm or any(c.dial in UNJUDGED_DIALS for c in e.does) for e in effects)
    return not unvalued or worth(card) > 0 or bought.value >= RARELY


def _strings(pack: Pack, card: Card) -> str:
    """What may be the price of a card's profit, beyond the credits that were counted."""
    if any(effect.gm for effect in card.effects.values()):
        return ", unless its free text is a real price"
    penalty = folded(pack, card.otherwise)
    if any(getattr(penalty, part) for part in Effect.model_fields if part != "credits"):
        return ", unless its penalty is a real price"
    changes = (c for effect in card.effects.values() for c in folded(pack, effect).does)
    if any(change.dial != "cost" for change in changes):
        return ", unless its other changes are a real price"
    return ""


def _why(card: Card) -> str:
    if card.kind is not Kind.GOODS:
        upkeep = " and its upkeep" if card.upkeep else ""
        return f"what it brings does not repay its cost of {card.cost}{upkeep}"
    stated = f"is worth {card.worth}" if worth(card) != card.cost else "states no higher worth"
    return f"it costs {card.cost} and {stated}"
