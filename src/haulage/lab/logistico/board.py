"""Where the traffic goes, which areas are served, and whether a start place decides the game."""

from collections.abc import Iterator

from haulage.core.words import listed
from haulage.lab.intervals import Estimate
from haulage.lab.logistico.heat import heat_map
from haulage.lab.report import Chart, Figure, Finding, Section, Table, Verdict
from haulage.lab.tally import Tally
from haulage.lab.tournament import Tournament
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Vehicle

DECISIVE = 0.5  # of a fair share: a start that moves the chance of winning by more decides too much
NEGLECTED = 0.5  # of the average area's deliveries
MOST_NAMED = 8


def findings(tally: Tally, tournament: Tournament) -> Iterator[Finding]:
    yield from _area_findings(tally, tournament.pack)
    yield from start_findings(tally, tournament)


def _area_findings(tally: Tally, pack: Pack) -> Iterator[Finding]:
    areas, name = pack.map.areas, pack.board.name
    served = {area: tally.share(("delivered", area), len(areas)) for area in areas}
    usual = sum(share.value for share in served.values()) / len(areas)
    poor = [area for area in areas if served[area].high < NEGLECTED * usual]
    never = [area for area in poor if not served[area].value]
    seldom = [area for area in poor if served[area].value]

    def finding(kind: str, verdict: Verdict, sentence: str, named: list[str]) -> Finding:
        more = [f"{len(named) - MOST_NAMED} more"] * (len(named) > MOST_NAMED)
        worst = min(named, key=served.__getitem__)
        return Finding(
            kind,
            verdict,
            sentence.format(listed([*map(name, named[:MOST_NAMED]), *more], "or")),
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


def start_findings(tally: Tally, tournament: Tournament) -> Iterator[Finding]:
    fair, starts = 1 / len(tournament.bots), _starts(tally, tournament.pack, allowing=True)
    low, high = fair * (1 - DECISIVE), fair * (1 + DECISIVE)

    def finding(kind: str, verdict: Verdict, sentence: str, start: tuple[str, str]) -> Finding:
        vehicle, place = start
        where = f"a {vehicle} at {tournament.pack.board.name(place)}"
        figure = Figure(starts[start], share=True)
        return Finding(
            kind, verdict, sentence.format(where), f"Wins with {where}", figure, (place,)
        )

    decisive = [start for start, wins in starts.items() if wins.low > high or wins.high < low]
    for start in decisive[:MOST_NAMED]:
        how = "more" if starts[start].low > high else "less"
        sentence = f"A player who starts with {{}} wins far {how} than the fair {fair:.0%}."
        yield finding("start-decides", Verdict.FAULT, sentence, start)
    if decisive:
        return
    if all(low <= wins.low and wins.high <= high for wins in starts.values()):
        sentence = f"No start place decides the game: each wins between {low:.0%} and {high:.0%}."
        furthest = max(starts, key=lambda start: abs(starts[start].value - fair))
        yield finding("starts-even", Verdict.SOUND, sentence, furthest)
    else:
        sentence = "No start place is seen to decide the game, but it takes more games to be sure."
        likeliest = max(starts, key=lambda start: starts[start].low)
        yield finding("starts-unsettled", Verdict.NOTE, sentence, likeliest)


def section(tally: Tally, tournament: Tournament) -> Section:
    pack, name = tournament.pack, tournament.pack.board.name
    places = pack.map.areas + pack.map.seas
    arrivals = {place: Figure(tally.mean(("arrivals", place))) for place in places}
    served = {area: Figure(tally.share(("delivered", area)), True) for area in pack.map.areas}
    starts = sorted(_starts(tally, pack).items(), key=lambda start: -start[1].value)
    by_area = sorted(served, key=lambda area: served[area].estimate.value)
    return Section(
        "The board",
        "",
        [
            Chart(
                "Traffic: how often a vehicle arrives, in one game",
                heat_map(pack, "Traffic", arrivals),
                "The darker, the busier. Passing through counts.",
                wide=True,
            ),
            Table(
                "Areas, the least served first",
                ("Area", "Games with a delivery", "Arrivals"),
                [(name(area), served[area], arrivals[area]) for area in by_area],
            ),
            Table(
                "Start places, the best first",
                ("Start", "Games", "Wins"),
                [
                    (f"{vehicle.title()} at {name(place)}", str(wins.games), Figure(wins, True))
                    for (vehicle, place), wins in starts
                ],
                "Among so many, some stand out by chance. The findings allow for that.",
            ),
        ],
    )


def _starts(tally: Tally, pack: Pack, allowing: bool = False) -> dict[tuple[str, str], Estimate]:
    dealt = [
        (vehicle.value, place)
        for vehicle in Vehicle
        for place in pack.board.stops(vehicle)
        if ("wins from", vehicle.value, place) in tally
    ]
    among = len(dealt) if allowing else 1
    return {start: tally.share(("wins from", *start), among) for start in dealt}
