"""The trade worlds: runs, what they cost, and the worlds that nobody flies to."""

from collections.abc import Iterator

from haulage.lab import charts
from haulage.lab.intervals import Estimate
from haulage.lab.report import Chart, Figure, Finding, Section, Table, Verdict
from haulage.lab.talathen.findings.evidence import Evidence
from haulage.lab.talathen.findings.unused import DEAD_WORLD, Cause, Use
from haulage.lab.talathen.findings.world_causes import causes_of, grounded
from haulage.lab.talathen.measures import BY_WORLD

VISITED = ("{} gets a run", "{} get a run")


def findings(evidence: Evidence) -> Iterator[Finding]:
    if evidence.tally.total("runs"):
        yield _losses(evidence)
    uses = _uses(evidence)
    open = [use for use in uses.values() if evidence.tally.occasions(use.key)]
    if open and not any(use.rare for use in open):
        least = min(open, key=lambda use: use.share.value)
        every = "world" if len(open) == len(uses) else "open world"
        sentence = f"Every {every} draws runs, and {least.name} the fewest."
        if len(open) == 1:
            sentence = f"{least.name}, the only {every}, draws runs."
        yield Finding("worlds", Verdict.SOUND, sentence, least.measure, least.figure)


def unused(evidence: Evidence) -> list[tuple[Use, Cause]]:
    rare = {key: use for key, use in _uses(evidence).items() if use.rare}
    causes = causes_of(evidence, list(rare))
    return [(use, causes[key]) for key, use in rare.items()]


def no_runs(evidence: Evidence, unused: list[tuple[Use, Cause]]) -> Cause | None:
    """Why hardly a run is flown, if that is so."""
    if len(unused) < len(evidence.pack.worlds):
        return None
    return grounded(evidence) or min(unused, key=lambda each: each[1].certain)[1]


def sections(evidence: Evidence) -> Iterator[Section]:
    tally, worlds, title = evidence.tally, evidence.pack.world, "Runs in a campaign"
    if not worlds:
        return
    rows: list[list[str | Figure]] = [
        [
            world.name,
            world.risk.value,
            Figure(tally.share(("through", key)), share=True) if ("through", key) in tally else "–",
            *(Figure(tally.amount((measure, key))) for measure in BY_WORLD),
        ]
        for key, world in worlds.items()
    ]
    rows.append(["All worlds", "", "", *(Figure(tally.amount(measure)) for measure in BY_WORLD)])
    runs = {world.name: Figure(tally.amount(("runs", key))) for key, world in worlds.items()}
    headings = ["World", "Risk", "Got through", *(measure.capitalize() for measure in BY_WORLD)]
    yield Section(
        "Smuggling",
        "Nobody who is captured is freed, unless a card does it.",
        [Chart(title, charts.bars(title, runs)), Table("In a campaign, by world", headings, rows)],
    )


def _uses(evidence: Evidence) -> dict[str, Use]:
    tally, worlds = evidence.tally, evidence.pack.world
    if not (evidence.judicious and tally.occasions("smuggling rounds")):
        return {}

    def share(key: str) -> Estimate:
        if not tally.occasions(("visited", key)):  # It was never open.
            return Estimate(0, 0, 0, tally.games)
        return tally.share(("visited", key), len(worlds))

    return {
        key: Use(DEAD_WORLD, world.name, world.name, VISITED, ("visited", key), share(key))
        for key, world in worlds.items()
    }


def _losses(evidence: Evidence) -> Finding:
    runs, wounds, lost = (evidence.tally.mean(k).value for k in ("runs", "wounds", "fighters lost"))
    sentence = (
        f"On average a campaign has {runs:.1f} runs, in which {wounds:.1f} smugglers are wounded "
        f"and {lost:.1f} fighters are given up for rerolls."
    )
    captures = Figure(evidence.tally.amount("captures"))
    return Finding("losses", Verdict.NOTE, sentence, "Captures", captures)
