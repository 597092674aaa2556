"""A report on Talathen campaigns, put together from its topics."""

from haulage.core.words import counted
from haulage.lab.report import Example, Report, warranted
from haulage.lab.talathen import actions, cards, economy, worlds
from haulage.lab.talathen.evidence import Evidence

TOPICS = (economy, actions, worlds, cards)


def report(evidence: Evidence) -> Report:
    tally = evidence.tally
    return Report(
        evidence.pack.name,
        _method(evidence),
        warranted((each for topic in TOPICS for each in topic.findings(evidence)), tally.games),
        [section for topic in TOPICS for section in topic.sections(evidence)],
        [
            Example("The best supplied campaign", tally.most("worth")[1]),
            Example("The worst supplied campaign", tally.least("worth")[1]),
            Example("The campaign with the most captures", tally.most("captures")[1]),
        ],
    )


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
