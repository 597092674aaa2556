"""A search's answer, findings and tables."""

from collections.abc import Iterator
from math import inf, isfinite
from typing import assert_never

from haulage.core.json_files import Json
from haulage.core.words import counted, listed
from haulage.lab.intervals import Estimate
from haulage.lab.question import Answer
from haulage.lab.report import (
    FEWEST_GAMES,
    Cells,
    Figure,
    Finding,
    Remedy,
    Report,
    Section,
    Table,
    Verdict,
    interval_of,
)
from haulage.lab.search.trials import Condition, Trial
from haulage.lab.talathen.goals.goals import GOALS
from haulage.lab.talathen.goals.movable import Movable, remedy_for
from haulage.lab.talathen.goals.result import Found, Outcome, SideEffect
from haulage.lab.talathen.round_words import round_words

MOST_LISTED = 40


def answer_of(found: Found) -> Answer:
    report = Report(
        found.unchanged.start.pack.name,
        _method(found),
        [_goal_finding(found), *map(_side_effect_finding, _side_effects(found))],
        [*_confirmation(found), _search(found)],
        answer=_sentence(found),
        proposal=_proposal(found),
        source=found.brief.source,
    )
    return Answer(report, _results(found), found.games)


def _proposal(found: Found) -> Remedy | None:
    reached = found.outcome is Outcome.REACHED
    return remedy_for(found.best.change, found.moving) if reached else None


def _side_effects(found: Found) -> list[SideEffect]:
    """Those of the change that the answer names, if it names one."""
    named = found.outcome not in (Outcome.ALREADY, Outcome.TOO_FEW)
    return found.fresh.side_effects if named else []


def _sentence(found: Found) -> str:
    change, fresh = remedy_for(found.best.change, found.moving).words, found.confirming
    seen = f"in {counted(fresh.games, 'fresh campaign')}"
    clauses = listed(each.clause.format(figure.value) for each, figure in fresh.figures)
    clearly = fresh.meets(margin=1)
    match found.outcome:
        case Outcome.REACHED:
            narrowly = "" if clearly else ", so the goal is met narrowly"
            return f"Try {change}: {seen} with that, {clauses}{narrowly}."
        case Outcome.ALREADY:
            narrowly = "" if clearly else ", though narrowly"
            return f"The goal is met already{narrowly}: {seen} with nothing changed, {clauses}."
        case Outcome.UNCONFIRMED:
            how = f"with {change}" if fresh.change else "already"
            return (
                f"The goal seemed to be met {how}, but that was not confirmed: {seen}, {clauses}, "
                "so try a longer search."
            )
        case Outcome.UNREACHED:
            nearest = f"the nearest was {change}, and {seen} with that"
            if not fresh.change:
                nearest = f"no change came nearer than none, and {seen}"
            others = listed(map(_called, found.helpful))
            advice = f"; it might help to let {others} move too" if found.helpful else ""
            return (
                "The lab found nothing within the ranges that reaches the goal: "
                f"{nearest}, {clauses}{advice}."
            )
        case Outcome.TOO_FEW:
            return (
                f"The search ended after {counted(found.games, 'campaign')}, which is too few, "
                "before it could confirm any answer, so try a longer one."
            )
    assert_never(found.outcome)


def _called(number: Movable) -> str:
    return number.label[0].lower() + number.label[1:]


def _wanted(condition: Condition, figure: Figure) -> str:
    low, high = (
        f"{100 * bound:g}%" if figure.share else f"{bound:g}"
        for bound in (condition.low, condition.high)
    )
    if not isfinite(condition.low):
        return f"at most {high}"
    return f"{low} to {high}" if isfinite(condition.high) else f"at least {low}"


def _goal_finding(found: Found) -> Finding:
    """The figure that decides: the one that misses most, or else the first."""
    if found.outcome is Outcome.TOO_FEW:
        sentence = (
            "An answer needs each number to be tried, each hopeful change to be tried again, and "
            f"{FEWEST_GAMES} fresh campaigns."
        )
        played = Figure(Estimate(found.games, -inf, inf, found.games))
        return Finding(found.outcome.value, Verdict.NOTE, sentence, "Campaigns played", played)
    figures = found.confirming.figures
    condition, figure = max(figures, key=lambda pair: pair[0].miss(pair[1].estimate.value))
    met = not found.confirming.miss
    how = "With that change" if found.confirming.change else "With nothing changed"
    sentence = f"{how}, the fresh campaigns {'meet' if met else 'miss'} the goal."
    measure = f"{condition.label}, where the goal is {_wanted(condition, figure)}"
    return Finding(found.outcome.value, Verdict.NOTE, sentence, measure, figure)


def _side_effect_finding(effect: SideEffect) -> Finding:
    label, before, after, difference = effect
    sentence = f"With that change, there is no detectable difference in {label}."
    kind = "no-difference"
    if difference.estimate.excludes(0):
        verb = "rises" if difference.estimate.value > 0 else "falls"
        sentence = f"With that change, {label} {verb} from {before.value} to {after.value}."
        kind = "difference"
    return Finding(kind, Verdict.NOTE, sentence, "Difference", difference)


def _method(found: Found) -> str:
    rounds, [policy] = found.unchanged.objective.rounds, found.unchanged.policies
    needs = found.unchanged.needs
    return (
        f"The goal is “{GOALS[found.goal_key].words}”. "
        f"The search took {counted(found.searched, 'campaign')}, and the confirmation "
        f"{found.fresh.played}, over {round_words(rounds)}, run by {policy}."
        f"{f' {needs.words}' if needs else ''}"
    )


def _confirmation(found: Found) -> Iterator[Section]:
    fresh = found.fresh
    if found.outcome is Outcome.TOO_FEW:
        return
    columns = 4 if found.confirming.change else 3
    rows: list[Cells] = [
        (each.label, _wanted(each, before), before, after)[:columns]
        for (each, before), (_, after) in zip(
            fresh.before.figures, fresh.after.figures, strict=True
        )
    ]
    tables = [Table("The goal", ("Figure", "Goal", "Unchanged", "Changed")[:columns], rows)]
    if effects := _side_effects(found):
        rows = [(label.capitalize(), *figures) for label, *figures in effects]
        note = "The intervals of the differences all hold together at 95%."
        tables += [
            Table("Side effects", ("Figure", "Unchanged", "Changed", "Difference"), rows, note)
        ]
    lead = f"These are from {fresh.games} seeds that the search had not seen."
    if fresh.before.games < fresh.games:
        lead += f" Unchanged figures and side effects are from {fresh.before.games} of them."
    yield Section("The confirmation", lead, tables)


def _search(found: Found) -> Section:
    numbers, others = found.moving, (trial for trial in found.tried if trial is not found.best)
    ranges = [
        (each.label, str(each.value), f"{each.values[0]} to {each.values[-1]}")
        for each in numbers.values()
    ]
    rows = [_tried(found, trial) for trial in [found.best, *others][:MOST_LISTED]]
    headings = ("With", "Campaigns", *(each.label for each in found.best.conditions))
    note = (
        "The search's choice comes first, and then the nearest. Whatever is picked out of many "
        "has been lucky, so go by the confirmation."
    )
    if len(found.tried) > MOST_LISTED:
        note += f" These are {MOST_LISTED} of {len(found.tried)}."
    return Section(
        "The search",
        "Each change played the same seeds, and the promising ones played more of them.",
        [
            Table("The numbers that could move", ("Number", "Now", "Range"), ranges),
            Table("What was tried", headings, rows, note),
        ],
    )


def _tried(found: Found, trial: Trial) -> Cells:
    words = remedy_for(trial.change, found.moving).words if trial.change else "nothing changed"
    return words, str(trial.games), *(figure for _, figure in trial.figures)


def _results(found: Found) -> Json:
    proposal, judged = _proposal(found), found.outcome is not Outcome.TOO_FEW
    figures = found.confirming.figures if judged else []
    return {
        "goal": found.goal_key,
        "outcome": found.outcome.value,
        "moved": dict(sorted(found.confirming.change)) if judged else {},
        "settings": list(proposal.settings) if proposal else None,
        "figures": [
            {"label": each.label, "value": estimate.value, "interval": interval_of(estimate)}
            for each, (estimate, *_) in figures
        ],
    }
