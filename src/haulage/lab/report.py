"""What a report says. `page.py` makes it a page, and `text.py` lines for a terminal."""

import shlex
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import inf, isfinite
from typing import Any, NamedTuple

from haulage.core.json_files import Json
from haulage.core.svg import Element
from haulage.core.words import counted, with_minus
from haulage.lab.intervals import Estimate
from haulage.lab.tally import Key, Tally

FEWEST_GAMES = 20  # With fewer, a run of like results can pass for a certainty.
MOST_CHIEF = 5  # findings, with which a report opens
TOO_FEW = "too-few-games"


class Figure(NamedTuple):
    """An estimate as it is written: `12.3 (11.9 to 12.7)`."""

    estimate: Estimate
    share: bool = False
    signed: bool = False

    @property
    def value(self) -> str:
        return self._written(self.estimate.value)

    @property
    def interval(self) -> str:
        _, low, high, _ = self.estimate
        known = isfinite(high - low)
        return f"{self._written(low)} to {self._written(high)}" if known else "too few games"

    def __str__(self) -> str:
        exact = self.estimate.low == self.estimate.high
        return self.value if exact else f"{self.value} ({self.interval})"

    def _written(self, number: float) -> str:
        """A number, to as many places as its interval's width gives a meaning to."""
        scale = 100 if self.share else 1
        width = scale * (self.estimate.high - self.estimate.low)
        places = 0 if width >= 10 else 1 if width >= 0.5 or self.share or not width else 2
        rounded = round(scale * number, places) or 0
        text = f"{rounded:{'+' if self.signed and rounded else ''},.{places}f}"
        return with_minus(text) + "%" * self.share


def level_of(tally: Tally, key: Key, share: bool) -> Figure:
    """A measure's mean, with an interval that keeps within what the measure can be."""
    if share:
        return Figure(tally.share(key), share)
    mean = tally.mean(key)
    return Figure(tally.amount(key) if mean.low < 0 <= tally.least(key)[0] else mean)


class Verdict(StrEnum):
    """How grave a finding is, in the order in which findings are listed."""

    FAULT = "fault"  # something in the pack or the rules wants mending
    NOTE = "note"
    SOUND = "sound"  # a fault was looked for, and is not there


HEADINGS = {Verdict.FAULT: "Look at this", Verdict.NOTE: "Finding", Verdict.SOUND: "All clear"}
OWN_HEADINGS = {TOO_FEW: "Too few games", "no-difference": "No difference found"}  # by kind
UNSETTLED = ("-unsettled", "seldom-seen", "unjudged")  # how the kinds end that settle nothing


class Remedy(NamedTuple):
    """A change to the pack."""

    words: str  # to follow "Try": "a cost of 3 for Rope"
    settings: tuple[str, ...]  # as `--set` takes them
    redraw: Callable[[Any], Any] | None = None  # a change to a map, which no setting can make

    @property
    def flags(self) -> str:
        """The change, as it is typed after a command."""
        return " ".join(f"--set {_for_the_shell(setting)}" for setting in self.settings)


def _for_the_shell(word: str) -> str:
    quoted = shlex.quote(word)
    if sys.platform == "win32" and quoted != word:
        return '"{}"'.format(word.replace('"', '""'))
    return quoted


class Remedies(NamedTuple):
    """What might mend a fault, and how to tell whether it has."""

    options: Sequence[Remedy]  # the mildest first
    measure: Callable[[Tally], Estimate]  # the fault's own figure, in games with a remedy
    mended: Callable[[Estimate], bool]
    games: int = 0  # that a trial needs, if more than most do
    thorough: bool = True  # whether the measure needs a thorough study
    stand_ins: tuple[str, ...] = ()  # the bots for a trial, if the report's own are too slow
    unmeasured: str = "the case hardly came up"  # why a trial may have no figure


@dataclass(frozen=True)
class Finding:
    kind: str  # for programs: "never-bought"
    verdict: Verdict
    sentence: str  # plain, and complete without the figure
    measure: str  # what the figure is: "Bought, when on offer"
    figure: Figure
    subjects: tuple[str, ...] = ()  # the cards, worlds or places that it names
    remedies: Remedies | None = None  # for `remedies.py` to try. Every fault has some.
    tried: str = ""  # what came of that
    remedy: Remedy | None = None  # the one that worked

    def __str__(self) -> str:
        figure = self.figure if self.estimated else self.figure.value
        return f"{self.sentence} {self.measure}: {figure}. {self.tried}".rstrip()

    @property
    def estimated(self) -> bool:
        """Whether the figure has an interval to show. A count of games has none."""
        return self.kind != TOO_FEW

    @property
    def heading(self) -> str:
        return OWN_HEADINGS.get(self.kind, HEADINGS[self.verdict])

    def written(self) -> Json:
        return {
            "kind": self.kind,
            "verdict": self.verdict.value,
            "subjects": list(self.subjects),
            "text": str(self),
            "value": self.figure.estimate.value,
            "interval": interval_of(self.figure.estimate),
            "remedy": list(self.remedy.settings) if self.remedy else None,
        }


def warranted(findings: Iterable[Finding], games: int, noun: str = "game") -> list[Finding]:
    """The findings that so many games can bear out. Too few bear out only that they are too few."""
    if games >= FEWEST_GAMES:
        return list(findings)
    sentence = f"In {counted(games, noun)}, luck can hide a fault or look like one."
    return [too_few(games, sentence, noun=noun)]


def too_few_answer(games: int, noun: str = "game") -> str:
    """The answer to any question, from fewer than `FEWEST_GAMES`."""
    return f"{counted(games, noun)} {'is' if games == 1 else 'are'} too few to tell."


def too_few(
    games: int, sentence: str, subjects: tuple[str, ...] = (), noun: str = "game"
) -> Finding:
    sentence += f" Play {FEWEST_GAMES} at the least."
    played = Figure(Estimate(games, -inf, inf, games))
    return Finding(TOO_FEW, Verdict.NOTE, sentence, f"{noun.title()}s played", played, subjects)


Cells = Sequence[str | Figure]  # The first names the row.


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Cells]
    note: str = ""
    printed: bool = False  # whether the command line shows it too, under the answer

    def lines(self) -> list[str]:
        """The table as aligned text, between its title and its note."""
        rows = [self.headings, *([*map(_cell_text, row)] for row in self.rows)]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        aligned = (
            "  ".join(["", name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
            for name, *cells in rows
        )
        return [f"{self.title}:", *aligned, *filter(None, [self.note])]


def _cell_text(cell: str | Figure) -> str:
    return "–" if isinstance(cell, Figure) and not cell.estimate.games else str(cell)


class Chart(NamedTuple):
    title: str
    drawing: Element  # from `charts.py`
    note: str = ""
    wide: bool = False  # Otherwise charts stand side by side.


class Section(NamedTuple):
    title: str
    lead: str
    parts: Sequence[Table | Chart]


class Example(NamedTuple):
    """A game worth a look at the table."""

    label: str  # "The richest campaign"
    number: int


@dataclass(frozen=True)
class Report:
    title: str  # the pack's name
    method: str  # "400 campaigns of 9 rounds, run by adviser."
    findings: Sequence[Finding]
    sections: Sequence[Section]
    examples: Sequence[Example] = ()
    styles: str = ""  # CSS that a drawing of the game's own needs
    answer: str = ""  # to the question that was asked, in a sentence
    proposal: Remedy | None = None  # the change that the answer offers
    source: str = ""  # see `Brief.source`

    @property
    def ranked(self) -> list[Finding]:
        """The findings, the gravest first, and last those that settle nothing.

        Within a verdict each kind is heard once before any twice, so that none crowds out the rest.
        """
        heard, ranks = Counter[str](), []
        for place, finding in enumerate(self.findings):
            heard[finding.kind] += 1
            grade = list(Verdict).index(finding.verdict)
            ranks.append((finding.kind.endswith(UNSETTLED), grade, heard[finding.kind], place))
        return [self.findings[place] for *_, place in sorted(ranks)]

    @property
    def chief(self) -> list[Finding]:
        return self.ranked[:MOST_CHIEF]

    @property
    def rest(self) -> list[Finding]:
        return self.ranked[MOST_CHIEF:]

    @property
    def printed_tables(self) -> list[Table]:
        parts = (part for section in self.sections for part in section.parts)
        return [part for part in parts if isinstance(part, Table) and part.printed]

    def written(self) -> Json:
        return {
            "answer": self.answer,
            "proposal": list(self.proposal.settings) if self.proposal else None,
            "source": self.source,
            "findings": [finding.written() for finding in self.ranked],
        }


def interval_of(estimate: Estimate) -> list[float] | None:
    """An interval for JSON, which has no infinity."""
    return [estimate.low, estimate.high] if isfinite(estimate.high - estimate.low) else None
