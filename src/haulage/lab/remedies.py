"""Trying out the remedies for a report's faults, on games that the report has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from haulage.core.refusal import Refusal
from haulage.core.words import counted, listed
from haulage.lab.report import FEWEST_GAMES, Finding, Remedies, Remedy
from haulage.lab.runner import Runner
from haulage.lab.studies import noun_of, study_of
from haulage.lab.study import Brief, Rows
from haulage.lab.talathen.study import EVERY_POLICY
from haulage.lab.tally import Tally

MOST_TRIES = 3  # for each fault
FEWER = 4  # A trial has this many times fewer games than the report, and at least enough to judge.
NO_CHANGE = Remedy("no change", ())


def with_remedies(
    findings: Sequence[Finding],
    game: str,
    brief: Brief[Any],
    played: int,
    runner: Runner,
    share: float,
) -> list[Finding]:
    """The findings, each fault with what came of its remedies."""
    faults = sum(bool(finding.remedies) for finding in findings)
    trials = _Trials(game, brief, played, runner, share / max(faults, 1) / MOST_TRIES)
    return [trials.tried(each, each.remedies) if each.remedies else each for each in findings]


@dataclass(frozen=True)
class _Trials:
    """The trials of one report. Each makes one remedy alone, as whoever takes it up will."""

    game: str
    brief: Brief[Any]
    played: int
    runner: Runner
    share: float  # for each trial
    _tallies: dict[object, Tally] = field(default_factory=dict)  # Faults can share a remedy.

    def tried(self, fault: Finding, remedies: Remedies) -> Finding:
        if remedies.stand_ins:  # They can show that a remedy works only if they have the fault.
            tally = self._tally(NO_CHANGE, remedies)
            if tally.games >= FEWEST_GAMES and remedies.mended(remedies.measure(tally)):
                outcome = self._outcome(fault, remedies, tally, NO_CHANGE.words)
                return replace(fault, tried=f"The cause may be how these bots play: {outcome}.")
        failed, judged, hindered = list[str](), "", ""
        for remedy in remedies.options[:MOST_TRIES]:
            try:
                tally = self._tally(remedy, remedies)
            except Refusal as refusal:
                hindered = f"The lab could not try {remedy.words}. {refusal}"
                continue
            if tally.games < FEWEST_GAMES:
                end = "The playtest was stopped" if self.runner.stopped else "Time ran out"
                hindered = f"{end} before the lab could judge {remedy.words}."
                break
            if remedies.mended(remedies.measure(tally)):
                words = f"Try {remedy.words}: {self._outcome(fault, remedies, tally, 'that')}."
                return replace(fault, tried=words, remedy=remedy if remedy.settings else None)
            failed.append(remedy.words)
            outcome = self._outcome(fault, remedies, tally, "the last" if failed[1:] else "that")
            all_tried, hindered = ", then ".join(failed), ""
            judged = f"The lab tried {all_tried}, and could not show that this mends it: {outcome}."
        return replace(fault, tried=f"{judged} {hindered}".strip())

    def _outcome(self, fault: Finding, remedies: Remedies, tally: Tally, change: str) -> str:
        games = counted(tally.games, f"more {noun_of(self.game)}")
        if remedies.stand_ins:
            games += f" of {listed(dict.fromkeys(remedies.stand_ins))} bots"
        figure = fault.figure._replace(estimate=remedies.measure(tally))
        seen = f"this figure was {figure}" if figure.estimate.games > 1 else remedies.unmeasured
        return f"in {games} with {change}, {seen}"

    def _tally(self, remedy: Remedy, needs: Remedies) -> Tally:
        key = remedy, needs.games, needs.thorough, needs.stand_ins
        if key not in self._tallies:
            self._tallies[key] = Tally() if self.runner.over else self._play(remedy, needs)
        return self._tallies[key]

    def _play(self, remedy: Remedy, needs: Remedies) -> Tally:
        brief = replace(
            self.brief.what_if(*remedy.settings),
            pack=remedy.redraw(self.brief.pack) if remedy.redraw else self.brief.pack,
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
