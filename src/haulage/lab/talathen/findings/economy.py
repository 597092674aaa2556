"""The economy as a whole: what it supplies, round by round, and how the policies compare."""

from collections.abc import Iterator

from haulage.lab import charts
from haulage.lab.report import Chart, Figure, Finding, Section, Table, Verdict
from haulage.lab.talathen.findings.evidence import Evidence

SERIES = {
    "income": "Income",
    "treasury": "Treasury carried over",
    "supply": "Worth handed to the chief of staff",
}
COLUMNS = SERIES | {"idle": "Credits with nothing to buy"}


def findings(evidence: Evidence) -> Iterator[Finding]:
    yield _supply(evidence)
    yield from _policies(evidence)


def sections(evidence: Evidence) -> Iterator[Section]:
    tally, rounds = evidence.tally, evidence.objective.rounds
    bands = [
        Chart(title, charts.bands(title, tally, {str(n): (key, n) for n in rounds}))
        for key, title in SERIES.items()
    ]
    means = Table(
        "The means",
        ["Round", *COLUMNS.values()],
        [[str(n), *(Figure(tally.amount((key, n))) for key in COLUMNS)] for n in rounds],
        "Credits have nothing to buy if they would be left after buying all goods within reach, "
        "as far as the holds have room.",
    )
    yield Section(
        "Round by round", f"At the end of each round. {charts.BANDS_NOTE}", [*bands, means]
    )
    if len(evidence.policies) > 1:
        yield _policy_section(evidence)


def _supply(evidence: Evidence) -> Finding:
    low, high = (evidence.tally.quantile("worth", part) for part in (0.05, 0.95))
    span = f"{low:,.0f} to {high:,.0f}" if low < high else f"{low:,.0f}"
    sentence = (
        f"Run by {evidence.policy}, nine campaigns in ten supply the chief of staff with a worth "
        f"of {span}."
    )
    if not evidence.tally.total("worth"):
        sentence = f"Run by {evidence.policy}, no campaign supplies anything of worth."
    return Finding(
        "supply", Verdict.NOTE, sentence, "Mean", Figure(evidence.worth(evidence.policy))
    )


def _policies(evidence: Evidence) -> Iterator[Finding]:
    """The finding on the strongest rival policy. The section has the rest."""
    if rivals := evidence.policies[1:]:
        rival = max(rivals, key=lambda name: evidence.worth(name).value)
        lead, who = evidence.lead(rival), evidence.policy
        other = f"{rival}, the best of the others" if len(rivals) > 1 else rival
        sentence = f"There is no detectable difference between {who} and {other}."
        if lead.excludes(0):
            sentence = (
                f"The policy {who} supplies {'more' if lead.value > 0 else 'less'} than {other}."
            )
        figure = Figure(lead, signed=True)
        yield Finding("policy", Verdict.NOTE, sentence, "On the same seeds", figure, (who, rival))


def _policy_section(evidence: Evidence) -> Section:
    worths = {name: Figure(evidence.worth(name)) for name in evidence.policies}
    rows: list[list[str | Figure]] = [
        [name, worths[name], Figure(evidence.lead(name), signed=True)]
        for name in evidence.policies[1:]
    ]
    title = "Worth supplied in a campaign"
    return Section(
        "Ways to run the command",
        "Each policy meets the same dice and shuffles, as far as its choices allow.",
        [
            Chart(title, charts.bars(title, worths)),
            Table(
                f"Against {evidence.policy}",
                ["Policy", "Worth supplied", f"Lead of {evidence.policy}"],
                rows,
                "The intervals of the leads all hold together at 95%.",
            ),
        ],
    )
