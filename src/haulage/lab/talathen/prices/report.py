"""The report on prices: the answer, the bargains and the duds, and a table of all the cards."""

from collections.abc import Iterator, Sequence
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
from haulage.lab.talathen.prices.price_list import Priced, Standing, times_to_buy
from haulage.lab.talathen.prices.trials import Span

MOST_NAMED, MOST_IN_ANSWER = 12, 3
PRICELESS = (Standing.NO_WORTH, Standing.UNPRICED)
LABELS = {
    Standing.BARGAIN: "bargain",
    Standing.DUD: "dud",
    Standing.DEAR: "dear",
    Standing.UNJUDGED: "valued in part",
    Standing.NO_WORTH: "no Worth",
    Standing.UNPRICED: "not tried",
}
LEAD = (
    "At its break-even price, buying a card in a round picked by lot is as good as not buying it. "
    "A bargain surely costs less than that. A dud surely costs more, both early and late in a "
    "campaign, and a card that is only dear may repay its cost at one of those times."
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
        proposal=_proposal(only) if only else None,
        source=source,
    )


def _method(found: BreakEven) -> str:
    trials = found.trials
    return (
        f"{counted(found.tally.games, 'campaign')}, run by {trials.policy}, and played again with "
        f"one more card or other credits in {_rounds(trials.rounds)}."
    )


def _of_one(found: BreakEven, priced: Priced) -> str:
    name, standing = priced.card.name, priced.standing
    if standing is Standing.NO_WORTH:
        return (
            f"{name} has no price to find until you give it a Worth, since goods are judged by "
            "what they are worth to the chief of staff."
        )
    if standing is Standing.UNPRICED:
        return f"{name} could not be tried in these campaigns, so it has no price."
    sentence = f"{name} breaks even at {_credits(priced.fair)}, {_beside_cost(found, priced)}."
    change = [f"Its price goes {_change(found, priced)}."] if priced.changes else []
    return " ".join([sentence, *change, *priced.notes])


def _beside_cost(found: BreakEven, priced: Priced) -> str:
    cost = f"its cost of {priced.card.cost}"
    if not priced.firm:
        return f"but that is only an estimate, since {_doubt(found)}"
    match priced.standing:
        case Standing.BARGAIN:
            return f"so at {cost} it {'may be' if priced.unvalued else 'is'} a bargain"
        case Standing.DUD if priced.fair.high < 0:
            return "so it is a dud that is not worth taking even for nothing"
        case Standing.DUD:
            return f"so at {cost} it is a dud"
        case Standing.FAIR:
            return f"which is close to {cost}"
        case Standing.DEAR:
            when = listed(times_to_buy(priced.card, priced.early, priced.late), "or")
            return f"which is below {cost}, though it may repay that {when} in a campaign"
        case Standing.UNSURE:
            return f"and more campaigns would tell whether {cost} is wrong"
        case Standing.UNJUDGED | Standing.NO_WORTH | Standing.UNPRICED:
            return "as far as it can be valued"
    assert_never(priced.standing)


def _of_several(found: BreakEven, prices: Sequence[Priced]) -> str:
    worthless, untried = (len(_with(prices, standing)) for standing in PRICELESS)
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
    bargains, duds = (_are(_with(prices, each), each) for each in (Standing.BARGAIN, Standing.DUD))
    return f"Of {len(prices)} cards, {bargains}, and {duds}{f', but {listed(buts)}' * bool(buts)}."


def _are(prices: Sequence[Priced], noun: str) -> str:
    if not prices:
        return f"none is clearly a {noun}"
    names = some_of([each.card.name for each in prices], MOST_IN_ANSWER)
    return f"{names} {f'is a {noun}' if len(prices) == 1 else f'are {noun}s'}"


def _doubt(found: BreakEven) -> str:
    if (games := found.tally.games) >= FEWEST_GAMES:
        return IDLE
    return f"{counted(games, 'campaign')} {'is' if games == 1 else 'are'} too few to tell"


def _proposal(priced: Priced) -> Remedy | None:
    card, cost = priced.card, priced.rounded
    if cost == card.cost or priced.standing in PRICELESS or priced.unvalued or not priced.firm:
        return None
    return Remedy(f"a cost of {cost} for {card.name}", (f"cards.{card.name}.cost={cost}",))


def _findings(found: BreakEven, prices: Sequence[Priced]) -> Iterator[Finding]:
    bargains, duds = _with(prices, Standing.BARGAIN), _with(prices, Standing.DUD)
    rough, games = _rough(prices), found.tally.games
    if rough and games < FEWEST_GAMES:
        yield too_few(
            games, "A price that the rules do not fix is only an estimate.", noun="campaign"
        )
    elif rough:
        sentence = f"The price is only an estimate for {{}}, since {IDLE}."
        yield _finding("idle-credits", sentence, rough)
    if bargains:
        partly = [each.card.name for each in bargains if each.unvalued]
        unless = f" What the lab cannot value of {some_of(partly, MOST_NAMED)} may be a real price."
        yield _finding("bargains", "The cost is too low for {}.", bargains, unless * bool(partly))
    if duds:
        yield _finding("duds", "The cost is too high for {}.", duds)
    changing = [each for each in prices if each.changes]
    if changing and len(prices) > 1:  # Of one card, the answer says it.
        changing.sort(key=lambda each: -abs(each.early.value - each.late.value))
        most = f" That of {changing[0].card.name} goes {_change(found, changing[0])}."
        yield _finding("timing", "The price depends on the round for {}.", changing, most)
    if partly_valued := [each for each in prices if each.unvalued and each.fair.games]:
        sentence = "The lab can value only a part of {}, and calls no such card a dud."
        yield _finding("unjudged", sentence, partly_valued)


def _finding(kind: str, sentence: str, prices: Sequence[Priced], more: str = "") -> Finding:
    names, first = tuple(each.card.name for each in prices), prices[0]
    text = sentence.format(some_of(names, MOST_NAMED)) + more
    measure = f"{first.card.name} costs {first.card.cost}, and breaks even at"
    return Finding(kind, Verdict.NOTE, text, measure, Figure(first.fair), names)


def _tables(found: BreakEven, prices: Sequence[Priced]) -> Iterator[Table]:
    def row(priced: Priced) -> list[str | Figure]:
        spans = [_plain(p.value) if priced.changes else "" for p in (priced.early, priced.late)]
        fair = "–" if priced.standing in PRICELESS else Figure(priced.fair)
        label = LABELS.get(priced.standing, "")
        return [priced.card.name, str(priced.card.cost), fair, *spans, label]

    spans, note = found.trials.spans, ""
    if any(each.changes for each in prices):
        early, late = _rounds(spans[Span.EARLY]), _rounds(spans[Span.LATE])
        note = f"Early is {early}, and late is {late}. They are given where they surely differ."
    headings = ["Card", "Cost", "Breaks even at", "Early", "Late", "Verdict"]
    yield Table("Break-even prices", headings, [*map(row, prices)], note, printed=len(prices) > 1)
    if notes := [[each.card.name, " ".join(each.notes)] for each in prices if each.notes]:
        yield Table("To bear in mind", ["Card", "Note"], notes)


def _with(prices: Sequence[Priced], standing: Standing) -> list[Priced]:
    """The cards of one standing, from the one whose cost is furthest from its price."""
    chosen = [each for each in prices if each.standing is standing]
    return sorted(chosen, key=lambda each: -abs(each.fair.value - each.card.cost))


def _rough(prices: Sequence[Priced]) -> list[Priced]:
    return [each for each in prices if not each.firm and each.standing not in PRICELESS]


def _change(found: BreakEven, priced: Priced) -> str:
    early, late = (_rounds(found.trials.spans[span]) for span in (Span.EARLY, Span.LATE))
    change = (
        f"from {_plain(priced.early.value)} in {early} to {_plain(priced.late.value)} in {late}"
    )
    if priced.card.key in found.trials.extras:
        return change
    more = "more" if priced.early.value < priced.late.value else "less"
    return f"{change}, since a credit that is kept early brings {more} than one that is kept late"


def _credits(price: Estimate) -> str:
    if price.low == price.high:
        return with_minus(counted(round(price.value), "credit"))
    return f"about {Figure(price).value} credits ({Figure(price).interval})"


def _plain(price: float) -> str:
    return with_minus(f"{price:z.1f}")


def _rounds(rounds: range) -> str:
    return f"rounds {rounds[0]} to {rounds[-1]}" if len(rounds) > 1 else f"round {rounds[0]}"
