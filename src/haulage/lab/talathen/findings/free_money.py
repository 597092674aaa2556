"""Cards that bring back far more credits than they take."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil, floor
from statistics import median_low

from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.loans import cost_of, is_loan
from haulage.bots.talathen.options import times_acting
from haulage.core.words import counted, some_of
from haulage.lab.intervals import UNKNOWN, Estimate
from haulage.lab.report import Figure, Finding, Remedies, Remedy, Verdict
from haulage.lab.talathen.findings.evidence import USUAL_ROUNDS, Evidence
from haulage.lab.talathen.findings.remedies import (
    MOST_NAMED,
    distinct,
    new_numbers,
    setting,
    together,
)
from haulage.lab.talathen.profits import profit_at_best
from haulage.lab.tally import Tally
from haulage.talathen.cards import Card, Effect, Kind
from haulage.talathen.pack import Pack

# Free money trebles its outlay, or makes a windfall. Neither depends on the income.
FREE_MULTIPLE = 3
FREE_PROFIT = 3  # credits, at the least
WINDFALL, WINDFALL_GOODS = 6, 3  # so many credits, and the usual cost of so many goods
FAIR_PROFIT = 2  # what a remedy aims at
FEWEST_BUYS = 10  # campaigns. In fewer, a few like profits can pass for a certainty.


def findings(evidence: Evidence) -> Iterator[Finding]:
    """A finding for each way to make free money. With strings attached, a card is only noted."""
    pack, tally = evidence.pack, evidence.tally
    groups, unsure = defaultdict[tuple[bool, str], list[Card]](list), []
    for card in cards(evidence):
        if tally.mean(("profit", card.key)).games < FEWEST_BUYS:
            unsure.append(card)
        else:
            strings = _strings(pack, card)
            groups[not strings and _unrepaid(pack, card), strings].append(card)
    for (unrepaid, strings), group in groups.items():
        yield Finding(
            "free-money",
            Verdict.NOTE if strings else Verdict.FAULT,
            _sentence(pack, group, unrepaid, strings),
            _measure(group),
            Figure(tally.mean(("profit", group[0].key)), signed=True),
            tuple(card.name for card in group),
            None if strings else _remedies(evidence, group[:MOST_NAMED], unrepaid),
        )
    if unsure:
        names, profit = [card.name for card in unsure], tally.mean(("profit", unsure[0].key))
        sentence = (
            f"More campaigns would tell whether {some_of(names, MOST_NAMED)} "
            f"{'are' if unsure[1:] else 'is'} free money."
        )
        figure = Figure(profit._replace(low=UNKNOWN.low, high=UNKNOWN.high), signed=True)
        yield Finding("seldom-seen", Verdict.NOTE, sentence, _measure(unsure), figure, tuple(names))


def cards(evidence: Evidence) -> list[Card]:
    """The cards whose purchases have made free money, the most profitable first."""
    windfall, profits = _windfall(evidence.pack), {}
    for key, card in evidence.pack.card.items():
        profit = evidence.tally.mean(("profit", key))
        made = profit.low if profit.games >= FEWEST_BUYS else profit.value
        if made >= _least(evidence.pack, card, windfall):
            profits[key] = profit.value
    return [evidence.pack.card[key] for key in sorted(profits, key=lambda key: -profits[key])]


def _windfall(pack: Pack) -> int:
    usual = median_low([card.cost for card in pack.goods.values()] or [0])
    return max(WINDFALL, WINDFALL_GOODS * usual)


def _least(pack: Pack, card: Card, windfall: int) -> int:
    """The least profit that makes a card free money."""
    return min(max((FREE_MULTIPLE - 1) * _outlay(pack, card), FREE_PROFIT), windfall)


def _outlay(pack: Pack, card: Card) -> int:
    return card.cost + (0 if is_loan(pack, card) else cost_of(pack, card.asks))


def _unrepaid(pack: Pack, card: Card) -> bool:
    """Whether a card is a loan that makes its profit only by not being repaid."""
    return is_loan(pack, card) and bool(card.asks) and profit_at_best(pack, card, 1) < FREE_PROFIT


def _strings(pack: Pack, card: Card) -> str:
    """What may be the price of a card's profit, beyond the credits that were counted."""
    effects = [folded(pack, effect) for effect in card.effects.values()]
    if any(effect.gm for effect in effects):
        return "free text"
    penalty = folded(pack, card.otherwise)
    if any(getattr(penalty, part) for part in Effect.model_fields if part != "credits"):
        return "penalty"
    if any(_may_harm(card, effect) for effect in effects):
        return "other effect"
    return "requirement" if card.requires else ""


def _may_harm(card: Card, effect: Effect) -> bool:
    fighters = effect.fighters.count if effect.fighters else 0
    uncounted = (c for c in effect.does if c.dial != "cost" or card.kind is not Kind.ASSET)
    losses = min(effect.income, fighters, *effect.manufacturing.values()) < 0
    return losses or bool(effect.dice) or any(uncounted)


def _sentence(pack: Pack, group: Sequence[Card], unrepaid: bool, strings: str) -> str:
    names, several = some_of([card.name for card in group], MOST_NAMED), len(group) > 1
    if strings:
        brings, its = ("bring", "their") if several else ("brings", "its")
        return f"{names} {brings} in credits cheaply, but the lab has not counted {its} {strings}."
    sentence = f"{names} {'are' if several else 'is'} free money"
    if not several:
        sentence += f" for an outlay of {_outlay(pack, group[0])}"
    if unrepaid:
        sentence += f": {'each' if several else 'it'} is a loan that is cheaper to leave unpaid"
    return f"{sentence}."


def _measure(group: Sequence[Card]) -> str:
    which = " of the most profitable" if group[1:] else ""
    return f"Credits made by a purchase{which}, after its cost"


def _remedies(evidence: Evidence, group: Sequence[Card], unrepaid: bool) -> Remedies:
    """The remedies. A card must still be bought with them, and not at a great loss."""
    pack, tally, left = evidence.pack, evidence.tally, len(evidence.objective.rounds) - 1

    def excess(card: Card) -> int:
        best = max(profit_at_best(pack, card, left), tally.mean(("profit", card.key)).high)
        return max(1, ceil(best) - FAIR_PROFIT)

    def dearer(times: int) -> Remedy:
        costs = {card.key: card.cost + times * excess(card) for card in group}
        return new_numbers(evidence.written, "cost", costs)

    paying_less = _for_all([_paying_less(pack, card, excess(card), left) for card in group])
    penalty = _for_all([_penalty(pack, card) for card in group if unrepaid])
    shorter = _for_all([_shorter_term(evidence, card) for card in group])
    windfall = _windfall(pack)
    least = min(_least(pack, card, windfall) for card in group)
    return Remedies(
        distinct([penalty, paying_less, shorter, dearer(1), dearer(2)]),
        partial(_most_made, group),
        lambda profit: -windfall < profit.high < least,
        unmeasured=f"hardly anyone bought {'them' if group[1:] else 'it'} any more",
    )


def _for_all(remedies: Sequence[Remedy | None]) -> Remedy:
    """One remedy for several cards, which is empty unless each of them has one."""
    return together() if None in remedies else together(*filter(None, remedies))


def _penalty(pack: Pack, card: Card) -> Remedy | None:
    if not card.otherwise:
        return None
    loss = cost_of(pack, card.asks)
    words = f"a penalty of {loss} income for not repaying {card.name}"
    return Remedy(words, (setting(card, "otherwise.income", -loss),))


def _paying_less(pack: Pack, card: Card, excess: int, left: int) -> Remedy | None:
    """A lower payment or a smaller loan, if it is written once and can still make a profit."""
    part = "signing" if is_loan(pack, card) else "effect"
    effect, times = card.effects[part], max(1, times_acting(card, left) * (part == "effect"))
    paths = ["credits"] if effect.credits else []
    paths += [f"does.{n}" for n, change in enumerate(effect.does) if change.dial == "treasury"]
    cut = ceil(excess / times)
    if len(paths) != 1 or cut * times >= excess + FAIR_PROFIT:
        return None
    pays = folded(pack, effect).credits - cut
    words = f"a payment of {counted(pays, 'credit')} from {card.name}"
    return Remedy(words, (setting(card, f"{part}.{paths[0]}", pays),)) if pays > 0 else None


def _shorter_term(evidence: Evidence, card: Card) -> Remedy | None:
    """A shorter term for an asset, whose fair cost may be more than the command ever has."""
    held = min(card.term or USUAL_ROUNDS, len(evidence.objective.rounds))
    if card.kind is not Kind.ASSET or held == 1:
        return None
    brought = card.cost + evidence.tally.mean(("profit", card.key)).value
    term = max(1, floor(held * (card.cost + FAIR_PROFIT) / brought))
    words = f"a term of {counted(term, 'round')} for {card.name}"
    return Remedy(words, (setting(card, "term", term),))


def _most_made(group: Sequence[Card], tally: Tally) -> Estimate:
    profits = (tally.mean(("profit", card.key)) for card in group)
    return max((each for each in profits if each.games > 1), default=UNKNOWN)
