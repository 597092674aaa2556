"""Variations of a pack, each played beside it on the same seeds. A sweep is itself a study."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from haulage.core.json_files import Json
from haulage.core.words import counted, listed
from haulage.lab import charts
from haulage.lab.description import Description, described
from haulage.lab.intervals import FALSE_ALARMS
from haulage.lab.report import (
    FEWEST_GAMES,
    Chart,
    Figure,
    Finding,
    Remedy,
    Report,
    Section,
    Table,
    Verdict,
    interval_of,
    level_of,
    too_few,
    too_few_answer,
    warranted,
)
from haulage.lab.studies import noun_of, study_of
from haulage.lab.study import Brief, Measure, Played, Study
from haulage.lab.tally import Key, Ratio, Row, Tally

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
    descriptions: Mapping[str, Description] = field(default_factory=dict)  # by label
    noun: str = "game"

    @classmethod
    def of(cls, game: str, baseline: Brief[Any], variations: Mapping[str, Brief[Any]]) -> "Sweep":
        return cls(
            f"variations of {baseline.pack.name}",
            study_of(game, baseline),
            {label: study_of(game, brief) for label, brief in variations.items()},
            {label: described(label, baseline, brief) for label, brief in variations.items()},
            noun_of(game),
        )

    @property
    def compared(self) -> Sequence[Measure]:
        return self.baseline.compared

    def play(self, number: int) -> Played:
        before, record = self.baseline.play(number)
        old = self._measures(before)
        row: dict[Key, float] = {_key(key, BASELINE): value for key, value in old.items()}
        for label, study in self.variations.items():
            for key, value in self._measures(study.play(number).row).items():
                row[_key(key, label)] = value
                if key in old:
                    row[_key(key, label, "difference")] = value - old[key]
        return Played(row, record)

    def comparisons(self, tally: Tally) -> Iterator[Comparison]:
        among = len(self.variations) * len(self.compared)
        for label in self.variations:
            for measure in self.compared:
                key, _, share = measure
                before, after = (
                    level_of(tally, _key(key, side), share) for side in (BASELINE, label)
                )
                change = tally.mean(_key(key, label, "difference"), among)
                detected = change.games >= FEWEST_GAMES and change.excludes(0)
                yield Comparison(
                    label, measure, before, after, Figure(change, share, True), detected
                )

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
            f"{counted(tally.games, self.noun)} of the baseline, and of each variation with the "
            f"same luck. The intervals allow for {counted(len(found), 'comparison')}: where "
            f"nothing differs, at most {FALSE_ALARMS:.0%} of such reports find a difference."
        )
        remarks = (self._description(label).remark for label in self.variations)
        method = " ".join([method, *filter(None, dict.fromkeys(remarks))])
        by_label = {
            label: [each for each in found if each.variation == label] for label in self.variations
        }
        findings = [f for own in by_label.values() for f in self._findings(own, tally)]
        sections = [
            self._section([each for each in found if each.measure == measure])
            for measure in self.compared
        ]
        answer = self._answer(found, findings) if tally.games >= FEWEST_GAMES else ""
        return Report(
            self.title,
            method,
            warranted(findings, tally.games, self.noun),
            sections,
            answer=answer or too_few_answer(tally.games, self.noun),
            proposal=self._proposal(),
        )

    def _measures(self, row: Row) -> dict[Key, float]:
        """A game's compared measures. A ratio is its own share, and is left out if it has none."""
        values = {measure.key: row[measure.key] for measure in self.compared}
        ratios = {key: v if isinstance(v, Ratio) else Ratio(v, 1) for key, v in values.items()}
        return {
            key: total / per if per != 1 else total for key, (total, per) in ratios.items() if per
        }

    def _description(self, label: str) -> Description:
        return self.descriptions.get(label, Description(label))

    def _proposal(self) -> Remedy | None:
        first, *others = map(self._description, self.variations)
        return Remedy(first.words, first.settings) if first.settings and not others else None

    def _answer(self, found: Sequence[Comparison], findings: Sequence[Finding]) -> str:
        detected, count = [each for each in found if each.detected], len(self.variations)
        if count == 1 and not detected:
            return findings[0].sentence
        if not detected:
            return f"None of the {count} variations makes a detectable difference."
        # The first measure in which any differs is the chief one.
        lead = min(detected, key=lambda each: self.compared.index(each.measure)).measure
        rivals = (each for each in detected if each.measure == lead)
        largest = max(rivals, key=lambda each: abs(each.difference.estimate.value))
        words = self._description(largest.variation).words
        if count == 1:
            return f"With {words}, {listed(map(_change_words, detected))}."
        differing = len({each.variation for each in detected})
        which = (
            "Every variation" if differing == count else f"{differing} of the {count} variations"
        )
        verb = "makes" if differing in (1, count) else "make"
        largest_is = ", and this is the largest measured" if differing > 1 else ""
        return (
            f"{which} {verb} a detectable difference{largest_is}: "
            f"with {words}, {_change_words(largest)}."
        )

    def _findings(self, found: Sequence[Comparison], tally: Tally) -> Iterator[Finding]:
        label, first = found[0].variation, found[0]
        words, _, unseen, _ = self._description(label)
        for each in found:
            if each.detected:
                sentence, change = f"With {words}, {_change_words(each)}.", each.difference
                yield Finding("difference", Verdict.NOTE, sentence, "Difference", change, (label,))
        if any(each.detected for each in found):
            return
        judged = [each.measure for each in found if each.difference.estimate.games >= FEWEST_GAMES]
        if not judged:
            games = first.difference.estimate.games
            sentence = f"With {words}, only {counted(games, self.noun)} could be compared."
            yield too_few(games, sentence, (label,))
            return
        measures = listed((measure.label for measure in judged), "or")
        because = f": {unseen}" if unseen else ""
        sentence = f"With {words}, there is no detectable difference in {measures}{because}."
        if all(set(tally.counts(_key(m.key, label, "difference"))) == {0} for m in judged):
            why = unseen or "either it never comes into play, or these measures do not see it"
            sentence = f"With {words}, not one {self.noun} differs in {measures}: {why}."
        measured = f"Difference in {first.measure.label}"
        yield Finding(
            "no-difference", Verdict.SOUND, sentence, measured, first.difference, (label,)
        )

    def _section(self, found: Sequence[Comparison]) -> Section:
        label = found[0].measure.label
        unseen = "no" if found[0].difference.estimate.games >= FEWEST_GAMES else "too few games"
        words = [self._description(each.variation).words for each in found]
        rows = [
            (name, each.after, each.difference, "yes" if each.detected else unseen)
            for name, each in zip(words, found, strict=True)
        ]
        title = f"Difference in {label}"
        names = _short(words) if len(set(words)) == len(words) else [*self.variations]
        figures = {name: each.difference for name, each in zip(names, found, strict=True)}
        return Section(
            label[0].upper() + label[1:],
            f"In the baseline it is {found[0].before}.",
            [
                Chart(title, charts.bars(title, figures)),
                Table("Each variation", ("With", "Mean", "Difference", "Detected"), rows),
            ],
        )


def _change_words(found: Comparison) -> str:
    verb = "rises" if found.difference.estimate.value > 0 else "falls"
    return f"{found.measure.label} {verb} from {found.before.value} to {found.after.value}"


def _short(names: Sequence[str]) -> list[str]:
    """Names for a chart, which has little room: without the words that all begin with."""
    words = [name.split(" ") for name in names]
    shared = 0
    while all(len(each) > shared + 2 and each[shared] == words[0][shared] for each in words):
        shared += 1
    return [" ".join(each[shared:]) for each in words]


def _key(measure: Key, *more: str) -> Key:
    return (measure, *more) if isinstance(measure, str) else (*measure, *more)
