"""What each vehicle earns, and how often it is sold."""

from collections.abc import Iterator

from haulage.core.words import listed
from haulage.lab import charts
from haulage.lab.report import Cells, Chart, Figure, Finding, Section, Table, Verdict
from haulage.lab.tally import Tally
from haulage.lab.tournament import Tournament
from haulage.logistico.pieces import Vehicle

VEHICLES = [vehicle.value for vehicle in Vehicle]
COLUMNS = {
    "earned": "Earns",
    "actions": "Actions cost",
    "storage": "Storage costs",
    "net": "Net",
    "deliveries": "Deliveries",
    "loads": "Loads",
    "handovers": "Goods handed on",
}


def findings(tally: Tally, tournament: Tournament) -> Iterator[Finding]:
    """Whether each vehicle earns its keep: more than giving it up at once would."""
    nets = {name: Figure(tally.mean(("net", name), len(VEHICLES))) for name in VEHICLES}
    keep = dict.fromkeys(VEHICLES, tournament.pack.rules.sale) | {Vehicle.PLANE.value: 0}
    doubtful = [name for name in VEHICLES if nets[name].estimate.low <= keep[name]]
    for name in doubtful:
        net, measure = nets[name], f"Net Logi for each {name}"
        handed = Figure(tally.mean(("handovers", name))).value
        beside = f"It hands on {handed} goods a game, for which another vehicle is paid."
        if net.estimate.high <= keep[name]:
            sentence = f"The {name} nets no more than giving it up at once would. {beside}"
            yield Finding("vehicle-loses", Verdict.FAULT, sentence, measure, net, (name,))
        else:
            sentence = f"It is not clear that the {name} earns its keep. {beside}"
            yield Finding("vehicle-unsettled", Verdict.NOTE, sentence, measure, net, (name,))
    if not doubtful:
        least = min(VEHICLES, key=lambda name: nets[name].estimate.value)
        each = listed(f"a {name} {net.value}" for name, net in nets.items())
        sentence = f"Every vehicle earns its keep. Logi made in a game, after costs: {each}."
        measure = f"Net Logi for each {least}"
        yield Finding("vehicles-pay", Verdict.SOUND, sentence, measure, nets[least])


def section(tally: Tally, tournament: Tournament) -> Section:
    nets = {name.title(): Figure(tally.mean(("net", name))) for name in VEHICLES}
    books: list[Cells] = [
        (name.title(), *(Figure(tally.mean((entry, name))) for entry in COLUMNS))
        for name in VEHICLES
    ]
    sales = [
        (
            name.title(),
            Figure(tally.share(("sold", name)), share=True),
            Figure(tally.mean(("sold in round", name))),
        )
        for name in VEHICLES
        if name != Vehicle.PLANE
    ]
    return Section(
        "Vehicles",
        "For one player in one game. The vehicle that delivers a good is paid for it.",
        [
            Chart("Net Logi", charts.bars("Net Logi by vehicle", nets)),
            Table("Sales", ("Vehicle", "Sold", "In round"), sales, "A plane is never sold."),
            Table("The books", ("Vehicle", *COLUMNS.values()), books),
        ],
    )
