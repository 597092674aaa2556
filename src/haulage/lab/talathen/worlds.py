"""The trade worlds: runs, what they cost, and the worlds that nobody flies to."""

from collections.abc import Iterator

from haulage.lab import charts
from haulage.lab.report import Chart, Figure, Finding, Section, Table, Verdict
from haulage.lab.talathen.evidence import Evidence
from haulage.lab.talathen.measures import BY_WORLD

RARELY = 0.05  # of the rounds


def findings(evidence: Evidence) -> Iterator[Finding]:
    tally, worlds = evidence.tally, evidence.pack.world
    if not worlds:
        return
    if tally.total("runs"):
        yield _losses(evidence)
    if not evidence.judicious:
        return
    open = [key for key in worlds if tally.occasions(("visited", key))]
    visits = {key: tally.share(("visited", key), len(open)) for key in open}
    dead = [key for key in open if visits[key].value < RARELY]
    for key in dead:
        name, share = worlds[key].name, visits[key]
        yield Finding(
            "dead-world",
            Verdict.NOTE if share.high > 2 * RARELY else Verdict.FAULT,
            f"{name} is {'hardly ever' if share.value else 'never'} worth a run, "
            f"at {worlds[key].risk} risk.",
            "Rounds with a run there",
            Figure(share, share=True),
            (name,),
        )
    if open and not dead:
        least = min(open, key=lambda key: visits[key].value)
        every = "world" if len(open) == len(worlds) else "open world"
        sentence = f"Every {every} draws runs, and {worlds[least].name} the fewest."
        figure = Figure(visits[least], share=True)
        yield Finding("worlds", Verdict.SOUND, sentence, "Rounds with a run there", figure)


def sections(evidence: Evidence) -> Iterator[Section]:
    tally, worlds, title = evidence.tally, evidence.pack.world, "Runs in a campaign"
    if not worlds:
        return
    rows: list[list[str | Figure]] = [
        [
            world.name,
            world.risk.value,
            Figure(tally.share(("through", key)), share=True) if ("through", key) in tally else "–",
            *(Figure(tally.mean((measure, key))) for measure in BY_WORLD),
        ]
        for key, world in worlds.items()
    ]
    rows.append(["All worlds", "", "", *(Figure(tally.mean(measure)) for measure in BY_WORLD)])
    runs = {world.name: Figure(tally.mean(("runs", key))) for key, world in worlds.items()}
    headings = ["World", "Risk", "Got through", *(measure.capitalize() for measure in BY_WORLD)]
    yield Section(
        "Smuggling",
        "Nobody who is captured is freed, unless a card does it.",
        [Chart(title, charts.bars(title, runs)), Table("In a campaign, by world", headings, rows)],
    )


def _losses(evidence: Evidence) -> Finding:
    runs, wounds, lost = (evidence.tally.mean(k).value for k in ("runs", "wounds", "fighters lost"))
    sentence = (
        f"A campaign's {runs:.0f} runs cost on average {wounds:.1f} wounds and {lost:.1f} fighters."
    )
    return Finding(
        "losses", Verdict.NOTE, sentence, "Captures", Figure(evidence.tally.mean("captures"))
    )
