"""Where the traffic goes, and which areas are served."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from haulage.core.words import some_of
from haulage.lab.intervals import Estimate
from haulage.lab.logistico.heat import heat_map
from haulage.lab.logistico.pace import broken
from haulage.lab.logistico.reach import vehicles_by_area
from haulage.lab.logistico.remedies import better_pay, last_round, usual_hold, usual_moves
from haulage.lab.report import Chart, Figure, Finding, Remedies, Remedy, Section, Table, Verdict
from haulage.lab.tally import Tally
from haulage.lab.tournament import Tournament
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Vehicle
from haulage.logistico.rules import Rules

NEGLECTED = 0.5  # of the average area's deliveries
MOST_NAMED = 8


def findings(tally: Tally, tournament: Tournament) -> Iterator[Finding]:
    pack = tournament.pack
    areas, name, serving = pack.map.areas, pack.board.name, vehicles_by_area(pack)
    served = {area: _served(tally, area, len(areas)) for area in areas}
    usual = sum(share.value for share in served.values()) / len(areas)
    poor = [area for area in areas if serving[area] and served[area].high < NEGLECTED * usual]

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

    if lost := [area for area in areas if not serving[area]]:
        sentence = "Nothing was ever delivered to {}. No vehicle can get there."
        tries = Remedies(
            [_airfields(pack, lost)],
            partial(_served, area=lost[0], among=1),
            lambda after: after.value > 0,
        )
        yield replace(finding("area-unreached", Verdict.FAULT, sentence, lost), remedies=tries)
    if broken(tally, tournament):
        return
    if never := [area for area in poor if not served[area].value]:
        first = never[0]
        cause = "although a vehicle can get there"
        if not any(pack.rules.holds.of(vehicle) for area in never for vehicle in serving[area]):
            cause = "since no vehicle that can get there has room for a good"
        sentence = f"Nothing was ever delivered to {{}}, {cause}."
        tries = Remedies(
            [*_options(pack.rules, serving[first])],
            partial(_served, area=first, among=len(areas)),
            lambda after: after.value >= NEGLECTED * usual,
        )
        yield replace(finding("area-unreached", Verdict.FAULT, sentence, never), remedies=tries)
    if seldom := [area for area in poor if served[area].value]:
        yield finding("area-neglected", Verdict.NOTE, "Few deliveries go to {}.", seldom)
    if not poor and all(share.value for share in served.values()):
        sentence = "Every area gets deliveries, and {} the fewest."
        yield finding("areas-served", Verdict.SOUND, sentence, [min(areas, key=served.__getitem__)])


def _served(tally: Tally, area: str, among: int) -> Estimate:
    return tally.share(("delivered", area), among)


def _airfields(pack: Pack, areas: list[str]) -> Remedy:
    """The one change to a map that opens any area to a vehicle, wherever it lies."""

    def redraw(pack: Pack) -> Pack:
        written = pack.written()
        written["map"]["airfields"] = [*pack.map.airfields, *areas]
        return Pack.read(written)

    names = some_of([*map(pack.board.name, areas)], MOST_NAMED)
    fields = "airfields" if areas[1:] else "an airfield"
    return Remedy(f"{fields} at {names}, in the map editor", (), redraw)


def _options(rules: Rules, vehicles: list[Vehicle]) -> Iterator[Remedy]:
    for vehicle in vehicles:
        yield from usual_moves(rules, vehicle) if rules.holds.of(vehicle) else ()
        yield from usual_hold(rules, vehicle)
    if rules.last_round_discs:
        yield last_round(0)
    yield from better_pay(rules)


def section(tally: Tally, tournament: Tournament) -> Section:
    pack, name = tournament.pack, tournament.pack.board.name
    places = pack.map.areas + pack.map.seas
    arrivals = {place: Figure(tally.amount(("arrivals", place))) for place in places}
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
