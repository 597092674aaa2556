"""A report on Talathen campaigns, put together from its topics."""

from collections.abc import Sequence

from haulage.core.words import counted
from haulage.lab.report import Example, Finding, Report, Verdict, warranted
from haulage.lab.talathen.findings import actions, cards, economy, growth, spending, worlds, worths
from haulage.lab.talathen.findings.evidence import Evidence
from haulage.lab.talathen.findings.unused import with_unused

TOPICS = (economy, actions, worlds, cards)
FAILINGS = {  # the faults of an economy as a whole, the gravest first
    spending.TIGHT: "This economy is too tight: the command can afford hardly anything",
    "runaway-growth": "This economy does not hold: its growth runs away",
    spending.IDLE: "This economy is too generous: credits often have nothing to buy",
    spending.PLENTY: "This economy is too generous: the command can afford most of what it finds",
}


def report(evidence: Evidence) -> Report:
    tally = evidence.tally
    findings = warranted(_findings(evidence), tally.games, "campaign")
    return Report(
        evidence.pack.name,
        _method(evidence),
        findings,
        [section for topic in TOPICS for section in topic.sections(evidence)],
        [
            Example("The best supplied campaign", tally.most("worth")[1]),
            Example("The worst supplied campaign", tally.least("worth")[1]),
            Example("The campaign with the most captures", tally.most("captures")[1]),
        ],
        answer=_answer(evidence, findings),
    )


def _findings(evidence: Evidence) -> list[Finding]:
    """The findings, in which a fault is told once, together with all that follows from it."""
    found = [each for topic in (worths, growth, *TOPICS) for each in topic.findings(evidence)]
    unvisited = worlds.unused(evidence)
    untaken = actions.unused(evidence, worlds.no_runs(evidence, unvisited))
    found = spending.with_spending(found, evidence)
    return with_unused(found, [*untaken, *unvisited], len(evidence.objective.rounds))


def _answer(evidence: Evidence, findings: Sequence[Finding]) -> str:
    """Whether the economy works, in a sentence that claims no more than the findings do."""
    faults = [each.kind for each in findings if each.verdict is Verdict.FAULT]
    sound = {each.kind for each in findings if each.verdict is Verdict.SOUND}
    for kind, words in FAILINGS.items():
        if kind in faults:
            return f"{words}{_besides(len(faults) - 1)}."
    if worths.none_stated(evidence):
        others = _besides(len(faults) - faults.count(worths.KIND))
        return f"The lab cannot tell how well this economy works until cards state a worth{others}."
    found = counted(len(faults), "fault") if faults else "no fault"
    if not {"spending", "growth"} <= sound:
        return f"These campaigns do not settle whether this economy works, and show {found}."
    works = "This economy works" + ("" if evidence.judicious else f" under {evidence.policy}")
    if faults:
        return f"{works} as a whole, but has {found} to mend."
    return f"{works}: the command has to choose what to buy, and growth does not run away."


def _besides(faults: int) -> str:
    return f", and the lab found {counted(faults, 'fault')} besides" if faults else ""


def _method(evidence: Evidence) -> str:
    rounds, early = evidence.objective.rounds, evidence.objective.early
    played = f"{counted(evidence.tally.games, 'campaign')} from round {rounds[0]} to {rounds[-1]}"
    weighed = f", the first round's counting {early:g} times the last's" if early != 1 else ""
    unjudged = " Only the adviser's campaigns can show that an action, a card or a world is dead."
    return (
        f"{played}, run by {evidence.policy}. The objective is the worth of the goods handed to "
        f"the chief of staff{weighed}. Free text, clout and counters count for nothing."
        f"{'' if evidence.judicious else unjudged}"
    )
