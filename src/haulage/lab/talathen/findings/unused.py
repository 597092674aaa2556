"""Findings of actions and worlds that go unused: one for each cause, however many it explains."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from haulage.core.words import some_of
from haulage.lab.intervals import Estimate
from haulage.lab.report import Figure, Finding, Remedies, Remedy, Verdict
from haulage.lab.talathen.findings.evidence import FEWEST_ROUNDS
from haulage.lab.tally import Key, Tally

RARELY = 0.05  # of the rounds
DOUBTFUL = 0.15  # What may be used as often as this has been seen too little to be called unused.
MOST_NAMED = 6  # actions or worlds
DEAD_ACTION, DEAD_WORLD = "dead-action", "dead-world"


class Cause(NamedTuple):
    """Why something goes unused. It is a fault if a change to the pack might mend it."""

    words: str  # to follow a colon
    options: Sequence[Remedy] = ()
    part_of: tuple[str, ...] = ()  # the kinds of fault that account for it, if one is found
    certain: bool = False  # whether it follows from the pack, however few the games
    kind: str = ""  # of its finding, if it has one of its own


class Use(NamedTuple):
    """How often an action or a world is used."""

    kind: str  # of the finding, if it is not
    subject: str
    name: str
    verbs: tuple[str, str]  # for one and for several, with a place for "never": "is {} taken"
    key: Key  # of the share of rounds
    share: Estimate

    @property
    def rare(self) -> bool:
        return self.share.value < RARELY

    @property
    def settled(self) -> bool:
        return self.share.high <= DOUBTFUL

    @property
    def measure(self) -> str:
        return f"Rounds in which {self.name} {' '.join(self.verbs[0].format('').split())}"

    @property
    def figure(self) -> Figure:
        return Figure(self.share, share=True)


def with_unused(
    found: Sequence[Finding], unused: Iterable[tuple[Use, Cause]], rounds: int
) -> list[Finding]:
    """The findings, and what goes unused: as a result of one of them, or for a cause of its own."""
    groups: dict[str | int, tuple[Cause, list[Use]]] = {}  # by words, or by a fault's place
    for use, cause in sorted(unused, key=lambda each: not each[0].settled):
        place = fault_among(found, cause.part_of)
        groups.setdefault(cause.words if place is None else place, (cause, []))[1].append(use)
    found, own, unsettled = list(found), [], []
    for key, (cause, uses) in groups.items():
        if not (cause.certain or (uses[0].settled and rounds >= FEWEST_ROUNDS)):
            unsettled += uses
        elif isinstance(key, int):
            found[key] = with_result(found[key], _joined(_clauses(uses)))
        else:
            own.append(_finding(cause, uses))
    told = {finding.kind for finding in own}
    return [
        *(each for each in own if each.verdict is Verdict.NOTE),  # "No ship" is the first to know.
        *(each for each in found if each.kind not in told),
        *(each for each in own if each.verdict is Verdict.FAULT),
        *_unsettled(unsettled, rounds),
    ]


def fault_among(found: Sequence[Finding], kinds: Sequence[str]) -> int | None:
    """The place of the first fault of one of these kinds."""
    faults = (n for n, each in enumerate(found) if each.verdict is Verdict.FAULT)
    return next((n for n in faults if found[n].kind in kinds), None)


def with_result(finding: Finding, clause: str) -> Finding:
    return replace(finding, sentence=f"{finding.sentence} As a result, {clause}.")


def _finding(cause: Cause, uses: Sequence[Use]) -> Finding:
    first, clauses = uses[0], _clauses(uses)

    def measure(tally: Tally) -> Estimate:
        return tally.share(first.key)

    if len(clauses) > 1:
        sentence = f"{_capital(cause.words)}. As a result, {_joined(clauses)}."
    else:  # A world's name stays as it is written.
        subject = _capital(clauses[0]) if first.kind == DEAD_ACTION else clauses[0]
        sentence = f"{subject}: {cause.words}."
    remedies = Remedies(cause.options, measure, lambda share: share.low > RARELY)
    return Finding(
        cause.kind or (DEAD_WORLD if any(use.kind == DEAD_WORLD for use in uses) else DEAD_ACTION),
        Verdict.FAULT if cause.options else Verdict.NOTE,
        sentence,
        first.measure,
        first.figure,
        tuple(use.subject for use in uses),
        remedies if cause.options else None,
    )


def _unsettled(uses: Sequence[Use], rounds: int) -> list[Finding]:
    if not uses:
        return []
    names = some_of([use.name for use in uses], MOST_NAMED)
    more = "campaigns" if rounds >= FEWEST_ROUNDS else "rounds"
    sentence = f"More {more} would tell whether the command has a use for {names}."
    first, subjects = uses[0], tuple(use.subject for use in uses)
    return [Finding("use-unsettled", Verdict.NOTE, sentence, first.measure, first.figure, subjects)]


def _clauses(uses: Sequence[Use]) -> list[str]:
    """A clause for each verb: `Varn and Ilmar hardly ever get a run`."""
    parts = []
    for verbs in dict.fromkeys(use.verbs for use in uses):
        alike = [use for use in uses if use.verbs == verbs]
        seldom = "hardly ever" if any(use.share.value for use in alike) else "never"
        names = some_of([use.name for use in alike], MOST_NAMED)
        parts.append(f"{names} {verbs[len(alike) > 1].format(seldom)}")
    return parts


def _joined(clauses: Sequence[str]) -> str:
    *first, last = clauses
    return ", ".join([*first, f"and {last}"]) if first else last


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]
