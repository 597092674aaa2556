"""Where the traffic goes, and which areas are served."""

from collections.abc import Iterator

from haulage.core.words import some_of
from haulage.lab.logistico.heat import heat_map
from haulage.lab.report import Chart, Figure, Finding, Section, Table, Verdict
from haulage.lab.tally import Tally
from haulage.lab.tournament import Tournament

NEGLECTED = 0.5  # of the average area's deliveries
MOST_NAMED = 8


def findings(tally: Tally, tournament: Tournament) -> Iterator[Finding]:
    areas, name = tournament.pack.map.areas, tournament.pack.board.name
    served = {area: tally.share(("delivered", area), len(areas)) for area in areas}
    usual = sum(share.value for share in served.values()) / len(areas)
    poor = [area for area in areas if served[area].high < NEGLECTED * usual]
    never = [area for area in poor if not served[area].value]
    seldom = [area for area in poor if served[area].value]

    def finding(kind: str, verdict: Verdict, sentence: str, named: list[str]) -> Finding:
        worst = min(named, key=served.__getitem__)
        return Finding(
            kind,
            verdict,
            sentence.format(some_of([*map(name, named)], MOST_NAMED, "or")),
            f"Games with a delivery to {name(worst)}",
            Figure(served[worst], share=True),
            tuple(named),
        )

    if never:
        sentence = "Nothing was ever delivered to {}. Check that a vehicle can get there."
        yield finding("area-unreached", Verdict.FAULT, sentence, never)
    if seldom:
        yield finding("area-neglected", Verdict.NOTE, "Few deliveries go to {}.", seldom)
    if not poor and all(share.value for share in served.values()):
        sentence = "Every area gets deliveries, and {} the fewest."
        yield finding("areas-served", Verdict.SOUND, sentence, [min(areas, key=served.__getitem__)])


def section(tally: Tally, tournament: Tournament) -> Section:
    pack, name = tournament.pack, tournament.pack.board.name
    places = pack.map.areas + pack.map.seas
    arrivals = {place: Figure(tally.mean(("arrivals", place))) for place in places}
    served = {area: Figure(tally.share(("delivered", area)), True) for area in pack.map.areas}
    by_area = sorted(served, key=lambda area: served[area].estimate.value)
    return Section(
        "The board",
        "",
        [
            Chart(
                "Traffic: vehicles arriving, per game",
                heat_map(pack, "Traffic", arrivals),
                "The darker, the busier. Passing through counts.",
                wide=True,
            ),
            Table(
                "Areas, the least served first",
                ("Area", "Games with a delivery", "Arrivals"),
                [(name(area), served[area], arrivals[area]) for area in by_area],
            ),
        ],
    )
