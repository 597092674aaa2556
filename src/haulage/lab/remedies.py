"""Trying out the remedies for a report's faults, on games that the report has not seen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from haulage.core.refusal import Refusal
from haulage.core.words import counted, listed
from haulage.lab.report import FEWEST_GAMES, Finding, Remedies, Remedy, Verdict
from haulage.lab.runner import Runner
from haulage.lab.studies import study_of
from haulage.lab.study import Brief, Rows
from haulage.lab.talathen.study import EVERY_POLICY
from haulage.lab.tally import Tally

MOST_TRIES = 3  # for each fault
MOST_OF_A_KIND = 40  # faults. Each one's setting takes a reading of the whole pack.
FEWER = 4  # A trial has this many times fewer games than the report, and at least enough to judge.
ONE_OF_MANY = f"Remedies were tried only for the first {MOST_OF_A_KIND} faults of this kind."


def with_remedies(
    findings: Sequence[Finding],
    game: str,
    brief: Brief[Any],
    played: int,
    runner: Runner,
    share: float,
) -> list[Finding]:
    """The findings, each fault with what came of its remedies."""
    cases = {
        place: _Case(finding, finding.remedies)
        for place, finding in enumerate(findings)
        if finding.verdict is Verdict.FAULT and finding.remedies and finding.remedies.options
    }
    kinds: dict[str, list[_Case]] = {}
    for case in cases.values():
        kinds.setdefault(case.fault.kind, []).append(case)
    for alike in kinds.values():
        trials = _Trials(game, brief, played, runner, share / len(kinds) / MOST_TRIES)
        trials.try_remedies(alike[:MOST_OF_A_KIND])
    return [cases[place].finding if place in cases else each for place, each in enumerate(findings)]


def noun_of(game: str) -> str:
    """What one playing of a game is called."""
    return "campaign" if game == "talathen" else "game"


@dataclass
class _Case:
    """A fault, and what has come of its remedies so far."""

    fault: Finding
    remedies: Remedies
    failed: list[Remedy] = field(default_factory=list)
    worked: Remedy | None = None
    judged: str = ""  # the words for the last trial that had enough games
    hindered: str = ""  # and for a later one that had not
    closed: bool = False

    @property
    def finding(self) -> Finding:
        tried = f"{self.judged} {self.hindered}".strip() or ONE_OF_MANY
        return replace(self.fault, tried=tried, remedy=self.worked)

    def mended_in(self, tally: Tally) -> bool:
        return self.remedies.mended(self.remedies.measure(tally))

    def figure_in(self, tally: Tally) -> str:
        figure = self.fault.figure._replace(estimate=self.remedies.measure(tally))
        return f"this figure was {figure}" if figure.estimate.games else "the case never came up"

    def judge(self, remedy: Remedy, tally: Tally, games: str, beside: str) -> None:
        figure, self.hindered = self.figure_in(tally), ""
        if self.mended_in(tally):
            self.worked, self.closed = remedy, True
            self.judged = f"Try {remedy.words}: in {games} with that{beside}, {figure}."
            return
        self.failed.append(remedy)
        tried = ", then ".join(each.words for each in self.failed)
        last = "the last" if len(self.failed) > 1 else "that"
        self.judged = (
            f"The lab tried {tried}, and could not show that this mends it: "
            f"in {games} with {last}{beside}, {figure}."
        )


@dataclass(frozen=True)
class _Trials:
    """The trials for faults of one kind. They share them, or many cards would take hours."""

    game: str
    brief: Brief[Any]
    played: int
    runner: Runner
    share: float  # for each trial

    def try_remedies(self, cases: Sequence[_Case]) -> None:
        if cases[0].remedies.stand_ins:
            self._try_stand_ins(cases)
        for step in range(MOST_TRIES):
            if due := [c for c in cases if not c.closed and step < len(c.remedies.options)]:
                self._try_together(due, step)

    def _try_stand_ins(self, cases: Sequence[_Case]) -> None:
        """Other bots can show that a remedy works only if they have the fault without it."""
        tally = self._play(cases, ())
        for case in cases:
            if tally.games >= FEWEST_GAMES and case.mended_in(tally):
                case.closed = True
                case.judged = (
                    "The cause may be how these bots play: in "
                    f"{self._games(case, tally)} with no change, {case.figure_in(tally)}."
                )

    def _try_together(self, cases: Sequence[_Case], step: int) -> None:
        """Try a remedy for each fault. Those that clash, or are refused together, are parted."""
        remedies = [case.remedies.options[step] for case in cases]
        settings = [*dict.fromkeys(each for remedy in remedies for each in remedy.settings)]
        try:
            tally = None if len(cases) > 1 and _clash(settings) else self._play(cases, settings)
        except Refusal as refusal:
            tally = None
            if len(cases) == 1:
                cases[0].hindered = f"The lab could not try {remedies[0].words}. {refusal}"
                return
        if tally is None:
            for half in _halves(cases):
                self._try_together(half, step)
            return
        for case, remedy in zip(cases, remedies, strict=True):
            if tally.games >= FEWEST_GAMES:
                case.judge(remedy, tally, self._games(case, tally), _beside(remedy, remedies))
            else:
                end = "The playtest was stopped" if self.runner.stopped else "Time ran out"
                case.closed = True
                case.hindered = f"{end} before the lab could judge {remedy.words}."

    def _play(self, cases: Sequence[_Case], settings: Sequence[str]) -> Tally:
        if self.runner.over:
            return Tally()
        needs = cases[0].remedies
        brief = replace(
            self.brief.what_if(*settings),
            bots=needs.stand_ins or self._own_bots,
            thorough=self.brief.thorough and needs.thorough,
        )
        rows = Rows(study_of(self.game, brief), first=self.played)
        fewest = max(2 * FEWEST_GAMES, needs.games)
        return self.runner.tally(rows, max(self.played // FEWER, fewest), self.share, fewest)

    @property
    def _own_bots(self) -> tuple[str, ...]:
        """The bots that the findings are about. Talathen's further policies are only compared."""
        if self.game != "talathen":
            return self.brief.bots
        return tuple(name for name in self.brief.bots[:1] if name != EVERY_POLICY)

    def _games(self, case: _Case, tally: Tally) -> str:
        games, bots = counted(tally.games, f"more {noun_of(self.game)}"), case.remedies.stand_ins
        return f"{games} of {listed(dict.fromkeys(bots))} bots" if bots else games


def _clash(settings: Sequence[str]) -> bool:
    """Whether two of them set the same thing."""
    return len({each.rpartition("=")[0] or each for each in settings}) < len(settings)


def _halves(cases: Sequence[_Case]) -> Iterator[Sequence[_Case]]:
    yield cases[: len(cases) // 2]
    yield cases[len(cases) // 2 :]


def _beside(remedy: Remedy, together: Sequence[Remedy]) -> str:
    """Words for the other changes that were made in the same trial."""
    others = {each.settings for each in together if not {*each.settings} <= {*remedy.settings}}
    return f" and {counted(len(others), 'other remedy', 'other remedies')} at once" * bool(others)
