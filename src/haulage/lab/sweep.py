"""Variations of a pack, each played beside it on the same seeds. A sweep is itself a study."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from haulage.core.json_files import Json
from haulage.core.words import counted, listed
from haulage.lab import charts
from haulage.lab.intervals import FALSE_ALARMS
from haulage.lab.report import (
    FEWEST_GAMES,
    Chart,
    Figure,
    Finding,
    Report,
    Section,
    Table,
    Verdict,
    interval_of,
    too_few,
)
from haulage.lab.studies import study_of
from haulage.lab.study import Brief, Measure, Played, Study
from haulage.lab.tally import Key, Ratio, Tally

BASELINE = "baseline"


class Comparison(NamedTuple):
    variation: str
    measure: Measure
    before: Figure
    after: Figure
    difference: Figure
    detected: bool


@dataclass(frozen=True)
class Sweep:
    title: str
    baseline: Study
    variations: Mapping[str, Study]  # by label

    @classmethod
    def of(cls, game: str, baseline: Brief[Any], variations: Mapping[str, Brief[Any]]) -> "Sweep":
        return cls(
            f"variations of {baseline.pack.name}",
            study_of(game, baseline),
            {label: study_of(game, brief) for label, brief in variations.items()},
        )

    @property
    def compared(self) -> Sequence[Measure]:
        return self.baseline.compared

    def play(self, number: int) -> Played:
        before, record = self.baseline.play(number)
        keys = [measure.key for measure in self.compared]
        row: dict[Key, float] = {_key(key, BASELINE): _plain(before[key]) for key in keys}
        for label, study in self.variations.items():
            after = study.play(number).row
            for key in keys:
                row[_key(key, label)] = _plain(after[key])
                row[_key(key, label, "difference")] = _plain(after[key]) - _plain(before[key])
        return Played(row, record)

    def comparisons(self, tally: Tally) -> Iterator[Comparison]:
        among = len(self.variations) * len(self.compared)
        for label in self.variations:
            for measure in self.compared:
                key, _, share = measure
                before, after = (tally.mean(_key(key, side)) for side in (BASELINE, label))
                change = tally.mean(_key(key, label, "difference"), among)
                figures = Figure(before, share), Figure(after, share), Figure(change, share, True)
                detected = change.games >= FEWEST_GAMES and change.excludes(0)
                yield Comparison(label, measure, *figures, detected)

    def results(self, tally: Tally) -> Json:
        return {
            "false_alarm_rate": FALSE_ALARMS,
            "comparisons": [
                {
                    "variation": each.variation,
                    "measure": each.measure.label,
                    "baseline": each.before.estimate.value,
                    "varied": each.after.estimate.value,
                    "difference": each.difference.estimate.value,
                    "interval": interval_of(each.difference.estimate),
                    "detected": each.detected,
                }
                for each in self.comparisons(tally)
            ],
        }

    def report(self, tally: Tally) -> Report:
        found = list(self.comparisons(tally))
        method = (
            f"{counted(tally.games, 'game')} of the baseline and of each variation, paired by "
            f"their numbers. The intervals allow for {counted(len(found), 'comparison')}: where "
            f"nothing differs, at most {FALSE_ALARMS:.0%} of sweeps find a difference."
        )
        findings = [
            finding
            for label in self.variations
            for finding in _findings([each for each in found if each.variation == label])
        ]
        sections = [
            _section([each for each in found if each.measure == measure])
            for measure in self.compared
        ]
        return Report(self.title, method, findings, sections)


def _findings(found: Sequence[Comparison]) -> Iterator[Finding]:
    label, first = found[0].variation, found[0]
    if (games := first.difference.estimate.games) < FEWEST_GAMES:
        sentence = f"With {label}, {counted(games, 'game')} cannot show whether anything differs."
        yield too_few(games, sentence, (label,))
        return
    for _, measure, before, after, change, detected in found:
        if detected:
            verb = "rises" if change.estimate.value > 0 else "falls"
            sentence = f"With {label}, {measure.label} {verb} from {before.value} to {after.value}."
            yield Finding("difference", Verdict.NOTE, sentence, "Difference", change, (label,))
    if not any(each.detected for each in found):
        measures = listed((each.measure.label for each in found), "or")
        sentence = f"With {label}, there is no detectable difference in {measures}."
        measured = f"Difference in {first.measure.label}"
        yield Finding(
            "no-difference", Verdict.SOUND, sentence, measured, first.difference, (label,)
        )


def _section(found: Sequence[Comparison]) -> Section:
    label = found[0].measure.label
    unseen = "no" if found[0].difference.estimate.games >= FEWEST_GAMES else "too few games"
    rows = [
        (each.variation, each.after, each.difference, "yes" if each.detected else unseen)
        for each in found
    ]
    title = f"Difference in {label}"
    figures = {each.variation.rpartition(".")[2]: each.difference for each in found}
    if len(figures) < len(found):
        figures = {each.variation: each.difference for each in found}
    return Section(
        label[0].upper() + label[1:],
        f"In the baseline it is {found[0].before}.",
        [
            Chart(title, charts.bars(title, figures)),
            Table("Each variation", ("With", "Mean", "Difference", "Detected"), rows),
        ],
    )


def _key(measure: Key, *more: str) -> Key:
    return (measure, *more) if isinstance(measure, str) else (*measure, *more)


def _plain(value: float | Ratio) -> float:
    assert not isinstance(value, Ratio), "A measure that is compared is a plain number."
    return value
