"""Trying out the remedies for a report's faults, on games that the report has not seen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from haulage.core.words import counted, listed
from haulage.lab.report import FEWEST_GAMES, Figure, Finding, Remedy, Verdict
from haulage.lab.runner import Runner
from haulage.lab.studies import study_of
from haulage.lab.study import Brief, Rows
from haulage.lab.tally import Tally

MOST_TRIES = 3  # for each fault
FEWER = 4  # A trial has this many times fewer games than the report, and at least enough to judge.
UNTRIED = "The playtest was stopped before a remedy was tried."


def with_remedies(
    findings: Sequence[Finding],
    game: str,
    brief: Brief[Any],
    played: int,
    runner: Runner,
    share: float,
) -> list[Finding]:
    """The findings, each fault with what came of its remedies."""
    kinds: dict[str, dict[int, Finding]] = {}
    for place, finding in enumerate(findings):
        if finding.verdict is Verdict.FAULT and finding.remedies:
            kinds.setdefault(finding.kind, {})[place] = finding
    games = max(played // FEWER, 2 * FEWEST_GAMES)

    def trial(settings: Sequence[str]) -> Tally:
        rows = Rows(study_of(game, brief.what_if(*settings)), first=played)
        return runner.tally(rows, games, share / len(kinds) / MOST_TRIES)

    tried = dict(enumerate(findings))
    for faults in kinds.values():
        tried |= _tried_together(faults, trial)
    return list(tried.values())


def _tried_together(
    faults: dict[int, Finding], trial: Callable[[Sequence[str]], Tally]
) -> dict[int, Finding]:
    """Faults of one kind share their trials, or a pack of many cards would take hours."""
    faults = {place: replace(fault, tried=UNTRIED) for place, fault in faults.items()}
    for step in range(MOST_TRIES):
        due = {
            place: (fault.remedies, fault.remedies.options[step])
            for place, fault in faults.items()
            if fault.remedies and not fault.remedy and step < len(fault.remedies.options)
        }
        if not due:
            break
        tally = trial([each for _, remedy in due.values() for each in remedy.settings])
        if not tally.games:
            break
        for place, (remedies, remedy) in due.items():
            figure = faults[place].figure._replace(estimate=remedies.measure(tally))
            if remedies.mended(figure.estimate):
                words = _mended_words(remedy, figure, tally.games)
                faults[place] = replace(faults[place], tried=words, remedy=remedy)
            else:
                words = _unmended_words(remedies.options[: step + 1], figure, tally.games)
                faults[place] = replace(faults[place], tried=words)
    return faults


def _mended_words(remedy: Remedy, figure: Figure, games: int) -> str:
    return f"Try {remedy.words}: in {counted(games, 'more game')} with that, it was {figure}."


def _unmended_words(remedies: Sequence[Remedy], figure: Figure, games: int) -> str:
    tried = listed(remedy.words for remedy in remedies)
    last = "the last" if len(remedies) > 1 else "that"
    return (
        f"The lab tried {tried}, and could not show that this mends it: "
        f"in {counted(games, 'more game')} with {last}, it was {figure}."
    )
