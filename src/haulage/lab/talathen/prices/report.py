"""The report on prices: the answer, the bargains and the duds, and a table of all the cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from haulage.core.words import counted, listed, some_of, with_minus
from haulage.lab.intervals import Estimate
from haulage.lab.report import (
    FEWEST_GAMES,
    Figure,
    Finding,
    Remedy,
    Report,
    Section,
    Table,
    Verdict,
    too_few,
)
from haulage.lab.talathen.prices.break_even import BreakEven
from haulage.lab.talathen.prices.price_list import Judgement, Priced, times_to_buy
from haulage.lab.talathen.prices.reruns import Span
from haulage.lab.talathen.round_words import round_words

MOST_NAMED, MOST_IN_ANSWER = 12, 3
PRICELESS = (Judgement.NO_WORTH, Judgement.UNPRICED)
LABELS = {
    Judgement.UNJUDGED: "valued in part",
    Judgement.NO_WORTH: "no Worth",
    Judgement.UNPRICED: "not tried",
}
LEAD = (
    "At its break-even price, buying a card in a round picked by lot is as good as not buying it. "
    "A bargain surely costs less than that. A dud surely costs more, both early and late in a "
    "campaign, and a card that is only dear may repay its cost at one of those times."
)
ORDINARY = (
    "Ordinary goods have about as much Worth for their cost as most of this pack's, so none needs "
    "a new cost."
)
IDLE = "the command has more credits than it can spend"


def report(found: BreakEven, prices: Sequence[Priced], title: str, source: str) -> Report:
    only = prices[0] if len(prices) == 1 else None
    return Report(
        title,
        _method(found),
        list(_findings(found, prices)),
        [Section("Prices", LEAD, list(_tables(found, prices)))],
        answer=_of_one(found, only) if only else _of_several(found, prices),
        proposal=_new_costs([only]) if only else None,
        source=source,
    )


def _method(found: BreakEven) -> str:
    reruns = found.reruns
    return (
        f"{counted(found.tally.games, 'campaign')}, run by {reruns.policy}, and played again with "
        f"one more card or other credits in {round_words(reruns.rounds)}."
    )


def _of_one(found: BreakEven, priced: Priced) -> str:
    name, judgement = priced.card.name, priced.judgement
    if judgement is Judgement.NO_WORTH:
        return (
            f"{name} has no price to find until you give it a Worth, since goods are judged by "
            "what they are worth to the chief of staff."
        )
    if judgement is Judgement.UNPRICED:
        return f"{name} could not be tried in these campaigns, so it has no price."
    sentence = f"{name} breaks even at {_credits(priced.fair)}, {_beside_cost(found, priced)}."
    changes = priced.changes and judgement is not Judgement.ORDINARY
    change = [f"Its price goes {_change(found, priced)}."] if changes else []
    return " ".join([sentence, *change, *priced.notes])


def _beside_cost(found: BreakEven, priced: Priced) -> str:
    cost = f"its cost of {priced.card.cost}"
    if not priced.firm:
        return f"but that is only an estimate, since {_doubt(found)}"
    match priced.judgement:
        case Judgement.BARGAIN:
            return f"so at {cost} it {'may be' if priced.unvalued else 'is'} a bargain"
        case Judgement.DUD if priced.fair.high < 0:
            return "so it is a dud that is not worth taking even for nothing"
        case Judgement.DUD:
            return f"so at {cost} it is a dud"
        case Judgement.FAIR:
            return f"which is close to {cost}"
        case Judgement.ORDINARY:
            return f"but keep {cost}, which is in line with this pack's other goods"
        case Judgement.DEAR:
            when = listed(times_to_buy(priced.card, priced.early, priced.late), "or")
            return f"which is below {cost}, though it may repay that {when} in a campaign"
        case Judgement.UNSURE:
            return f"and more campaigns would tell whether {cost} is wrong"
        case Judgement.UNJUDGED | Judgement.NO_WORTH | Judgement.UNPRICED:
            return "as far as it can be valued"
    assert_never(priced.judgement)


def _of_several(found: BreakEven, prices: Sequence[Priced]) -> str:
    worthless, untried = (len(_with(prices, judgement)) for judgement in PRICELESS)
    if worthless == len(prices):
        return "These cards have no price to find until you give each a Worth."
    rough, buts = len(_rough(prices)), []
    if worthless:
        buts.append(f"{counted(worthless, 'card')} cannot be priced without a Worth")
    if untried:
        buts.append(f"{counted(untried, 'card')} could not be tried")
    if rough:
        buts.append(f"{counted(rough, 'price')} can only be estimated, since {_doubt(found)}")
    if rough + worthless + untried == len(prices):
        return f"No cost can be judged: {listed(buts)}."
    bargains, duds = (
        _are(_with(prices, each), each) for each in (Judgement.BARGAIN, Judgement.DUD)
    )
    but = f", but {listed(buts)}" if buts else ""
    return f"The lab looked at {len(prices)} cards: {bargains}, and {duds}{but}."


def _are(prices: Sequence[Priced], noun: str) -> str:
    if not prices:
        return f"none is clearly a {noun}"
    names = some_of([each.card.name for each in prices], MOST_IN_ANSWER)
    return f"{names} {f'is a {noun}' if len(prices) == 1 else f'are {noun}s'}"


def _doubt(found: BreakEven) -> str:
    if (games := found.tally.games) >= FEWEST_GAMES:
        return IDLE
    return f"{counted(games, 'campaign')} {'is' if games == 1 else 'are'} too few to tell"


def _new_costs(prices: Sequence[Priced]) -> Remedy | None:
    """The costs to try for these cards, or for as many as a sentence names."""
    costs = [(p.card.name, p.new_cost) for p in prices[:MOST_NAMED] if p.new_cost is not None]
    if not costs:
        return None
    words = listed(f"{cost} for {name}" for name, cost in costs)
    return Remedy(f"a cost of {words}", tuple(f"cards.{name}.cost={cost}" for name, cost in costs))


def _findings(found: BreakEven, prices: Sequence[Priced]) -> Iterator[Finding]:
    bargains, duds = _with(prices, Judgement.BARGAIN), _with(prices, Judgement.DUD)
    rough, games = _rough(prices), found.tally.games
    if rough and games < FEWEST_GAMES:
        yield too_few(
            games, "A price that the rules do not fix is only an estimate.", noun="campaign"
        )
    elif rough:
        sentence = f"The price is only an estimate for {{}}, since {IDLE}."
        yield _finding("idle-credits", sentence, rough)
    for kind, how, wrong in ("bargains", "low", bargains), ("duds", "high", duds):
        if wrong:
            more = _unless(wrong) + _harmful(wrong)
            finding = _finding(kind, f"The cost is too {how} for {{}}.", wrong, more)
            remedy = _new_costs(wrong) if len(prices) > 1 else None  # One card's is the proposal.
            tried = f"Try {remedy.words}." if remedy else ""
            yield replace(finding, tried=tried, remedy=remedy)
    # The price of plain goods changes only with a credit's worth, which is no news about a card.
    changing = [each for each in prices if each.changes and each.card.key in found.reruns.extras]
    if changing and len(prices) > 1:  # Of one card, the answer says it.
        changing.sort(key=lambda each: -abs(each.early.value - each.late.value))
        most = f" That of {changing[0].card.name} goes {_change(found, changing[0])}."
        yield _finding("timing", "The price depends on the round for {}.", changing, most)
    if partly_valued := [each for each in prices if each.unvalued and each.fair.games]:
        sentence = "The lab can value only a part of {}, and calls no such card a dud."
        yield _finding("unjudged", sentence, partly_valued)


def _unless(prices: Sequence[Priced]) -> str:
    if not (partly := [each.card.name for each in prices if each.unvalued]):
        return ""
    return f" What the lab cannot value of {some_of(partly, MOST_NAMED)} may be a real price."


def _harmful(prices: Sequence[Priced]) -> str:
    if not (names := [each.card.name for each in prices if each.fair.high < 0]):
        return ""
    return f" Even for nothing, it does not pay to take {some_of(names, MOST_NAMED)}."


def _finding(kind: str, sentence: str, prices: Sequence[Priced], more: str = "") -> Finding:
    names, first = tuple(each.card.name for each in prices), prices[0]
    text = sentence.format(some_of(names, MOST_NAMED)) + more
    measure = f"The break-even price of {first.card.name}, which costs {first.card.cost}"
    return Finding(kind, Verdict.NOTE, text, measure, Figure(first.fair), names)


def _tables(found: BreakEven, prices: Sequence[Priced]) -> Iterator[Table]:
    def row(priced: Priced) -> list[str | Figure]:
        spans = [_plain(p.value) if priced.changes else "" for p in (priced.early, priced.late)]
        fair = "–" if priced.judgement in PRICELESS else _cell(priced.fair)
        label = LABELS.get(priced.judgement, priced.judgement.value)
        new_cost = "" if priced.new_cost is None else str(priced.new_cost)
        return [priced.card.name, str(priced.card.cost), fair, *spans, label, new_cost]

    spans, hints = found.reruns.spans, [ORDINARY] if _with(prices, Judgement.ORDINARY) else []
    if len(prices) > 1 and any(each.firm for each in _with(prices, Judgement.UNSURE)):
        hints += ["For a narrower interval, ask about a card alone."]
    if any(each.changes for each in prices):
        early, late = round_words(spans[Span.EARLY]), round_words(spans[Span.LATE])
        hints += [f"Early is {early}, and late is {late}. They are given where they surely differ."]
    headings = ["Card", "Cost", "Breaks even at", "Early", "Late", "Verdict", "Cost to try"]
    rows = [row(each) for judgement in Judgement for each in _with(prices, judgement)]
    yield Table("Break-even prices", headings, rows, " ".join(hints), printed=len(prices) > 1)
    if notes := [[each.card.name, " ".join(each.notes)] for each in prices if each.notes]:
        yield Table("To bear in mind", ["Card", "Note"], notes)


def _with(prices: Sequence[Priced], judgement: Judgement) -> list[Priced]:
    """The cards of one judgement, from the one whose cost is furthest from its price."""
    chosen = [each for each in prices if each.judgement is judgement]
    return sorted(chosen, key=lambda each: -abs(each.fair.value - each.card.cost))


def _rough(prices: Sequence[Priced]) -> list[Priced]:
    return [each for each in prices if not each.firm and each.judgement not in PRICELESS]


def _change(found: BreakEven, priced: Priced) -> str:
    early, late = (round_words(found.reruns.spans[span]) for span in (Span.EARLY, Span.LATE))
    change = (
        f"from {_plain(priced.early.value)} in {early} to {_plain(priced.late.value)} in {late}"
    )
    if priced.card.key in found.reruns.extras:
        return change
    more = "more" if priced.early.value < priced.late.value else "less"
    return f"{change}, since a credit that is kept early brings {more} than one that is kept late"


def _credits(price: Estimate) -> str:
    if price.low == price.high:
        return with_minus(counted(round(price.value), "credit"))
    return f"about {Figure(price).value} credits ({Figure(price).interval})"


def _cell(price: Estimate) -> str | Figure:
    return with_minus(f"exactly {round(price.value)}") if price.low == price.high else Figure(price)


def _plain(price: float) -> str:
    return with_minus(f"{price:z.1f}")
