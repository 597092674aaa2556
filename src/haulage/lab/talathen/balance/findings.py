"""What the share of requests met says of an economy, and what might mend it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from haulage.core.words import listed, some_of
from haulage.lab.intervals import Estimate
from haulage.lab.report import FEWEST_GAMES, Figure, Finding, Remedies, Verdict
from haulage.lab.studies import pack_of
from haulage.lab.study import Brief
from haulage.lab.talathen.balance.remedies import loosening, tightening
from haulage.lab.talathen.round_words import round_words
from haulage.lab.talathen.shortfalls import MET, Cause
from haulage.lab.talathen.study import Campaigns
from haulage.lab.tally import Tally
from haulage.talathen.pack import Pack

TIGHT, GENEROUS = 0.6, 0.9  # of requests met
NARROW = 0.05  # An interval this narrow that crosses a limit lies on it, for all a GM need know.
MAIN_CAUSE = 0.25  # of the unmet requests
MOST_NAMED = 3

Item = TypeVar("Item")


class Judgement(StrEnum):
    TIGHT = "too tight"
    RIGHT = "about right"
    GENEROUS = "too generous"
    BORDERLINE = "borderline"
    UNKNOWN = "too few campaigns to tell"


def judged(met: Estimate) -> Judgement:
    """The judgement that the whole of an interval bears out."""
    if met.games < FEWEST_GAMES:
        return Judgement.UNKNOWN
    if met.high < TIGHT:
        return Judgement.TIGHT
    if met.low > GENEROUS:
        return Judgement.GENEROUS
    if met.low >= TIGHT and met.high <= GENEROUS:
        return Judgement.RIGHT
    return Judgement.BORDERLINE if met.high - met.low <= NARROW else Judgement.UNKNOWN


@dataclass(frozen=True)
class Shares:
    """What the findings and the report are drawn from."""

    brief: Brief[Pack]
    campaigns: Campaigns
    own: Tally
    built_in: Tally | None  # None if `own` is the built-in pack's

    @cached_property
    def met(self) -> Estimate:
        return self.own.share(MET)

    @property
    def judgement(self) -> Judgement:
        return judged(self.met)

    def doubt(self, joint: str = "or") -> str:
        """The judgements that the interval leaves open: `too tight or about right`."""
        open = {
            Judgement.TIGHT: self.met.low < TIGHT,
            Judgement.RIGHT: True,
            Judgement.GENEROUS: self.met.high > GENEROUS,
        }
        return listed((judgement for judgement in open if open[judgement]), joint)

    @property
    def beside(self) -> Tally | None:
        """The built-in pack's figures, if it is another pack and enough of it was played."""
        other, fewest = self.built_in, min(self.own.games, FEWEST_GAMES)
        return other if other and other.games >= fewest and other.occasions(MET) else None

    @cached_property
    def causes(self) -> dict[Cause, float]:
        """The causes that account for many of the unmet requests, with their shares."""
        shares = {cause: self.own.share(("unmet for", cause)) for cause in Cause}
        many = [c for c, s in shares.items() if s.games >= FEWEST_GAMES and s.value >= MAIN_CAUSE]
        return {c: shares[c].value for c in sorted(many, key=lambda cause: -shares[cause].value)}

    def lacked(self, cause: Cause) -> list[str]:
        """The cards that were most often lacked for a cause."""
        goods = self.campaigns.written.goods
        return _foremost({key: self.own.total(("lacked", cause, key)) for key in goods})


def findings(shares: Shares) -> Iterator[Finding]:
    if shares.own.occasions(MET):
        yield _economy(shares)
        yield from (_cause(shares, cause) for cause in shares.causes)
        yield from _rounds(shares)


def _economy(shares: Shares) -> Finding:
    measure, figure = "Requests met", Figure(shares.met, share=True)
    if (judgement := shares.judgement) is Judgement.RIGHT:
        sentence = "Over the whole campaign, the economy is neither too tight nor too generous."
        return Finding("balance", Verdict.SOUND, sentence, measure, figure)
    if judgement is Judgement.BORDERLINE:
        sentence = f"The economy is on the line between {shares.doubt('and')}."
        return Finding("balance-borderline", Verdict.NOTE, sentence, measure, figure)
    if judgement is Judgement.UNKNOWN:
        sentence = f"The economy may be {shares.doubt()}. More campaigns may settle it."
        return Finding("balance-unsettled", Verdict.NOTE, sentence, measure, figure)
    pack, rounds = pack_of(shares.brief), len(shares.campaigns.objective.rounds)
    assert isinstance(pack, Pack)
    price = shares.own.mean("price of requests").value / rounds
    if judgement is Judgement.TIGHT:
        kind, sentence = "too-tight", "The economy is too tight: too many requests go unmet."
        lacked = {cause: shares.lacked(cause) for cause in _foremost(shares.causes)}
        options = loosening(pack, lacked, price, shares.met.value)
        remedies = Remedies(options, _met, lambda met: met.low >= TIGHT)
    else:
        kind, sentence = "too-generous", "The economy is too generous: few requests go unmet."
        options = tightening(pack, price)
        remedies = Remedies(options, _met, lambda met: met.value >= TIGHT and met.high <= GENEROUS)
    return Finding(kind, Verdict.FAULT, sentence, measure, figure, remedies=remedies)


def _met(tally: Tally) -> Estimate:
    return tally.share(MET)


def _cause(shares: Shares, cause: Cause) -> Finding:
    names = [shares.campaigns.written.card[key].name for key in shares.lacked(cause)]
    cards = some_of(names, MOST_NAMED)
    sentence = {
        Cause.CREDITS: "for lack of credits, though their cards could be had",
        Cause.MANUFACTURING: f"because too little was manufactured, above all of {cards}",
        Cause.RUNS: f"because no run fetched their goods, above all {cards}",
        Cause.NOT_ON_SALE: f"because their goods were not on sale, above all {cards}",
    }[cause]
    return Finding(
        f"unmet-{cause.replace(' ', '-')}",
        Verdict.NOTE,
        f"Requests went unmet {sentence}.",
        "Of the unmet requests",
        Figure(shares.own.share(("unmet for", cause)), share=True),
        tuple(names[:MOST_NAMED]),
    )


def _rounds(shares: Shares) -> Iterator[Finding]:
    """The rounds that are too tight or too generous, where the whole campaign is not so."""
    rounds = shares.campaigns.objective.rounds[:-1]  # The last one's requests have less time.
    met = {round: shares.own.share((MET, round), among=len(rounds)) for round in rounds}
    for judgement, kind, extreme, level in (
        (Judgement.TIGHT, "tight-rounds", min, f"under {TIGHT:.0%}"),
        (Judgement.GENEROUS, "generous-rounds", max, f"over {GENEROUS:.0%}"),
    ):
        such = [round for round in rounds if judged(met[round]) is judgement]
        if such and judgement is not shares.judgement:
            worst = extreme(such, key=lambda round: met[round].value)
            sentence = (
                f"The economy is {judgement} in {round_words(such)}, with {level} of requests met."
            )
            figure = Figure(met[worst], share=True)
            yield Finding(kind, Verdict.NOTE, sentence, f"Of round {worst}'s requests", figure)


def _foremost(sizes: Mapping[Item, float]) -> list[Item]:
    """The largest, and after it those that are at least half as large."""
    least = max(sizes.values(), default=0) / 2
    return sorted((each for each in sizes if sizes[each] >= least > 0), key=lambda e: -sizes[e])
