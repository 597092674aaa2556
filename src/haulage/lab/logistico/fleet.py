"""What each vehicle earns, and how often it is sold."""

from collections.abc import Iterator
from functools import partial

from haulage.core.words import listed
from haulage.lab import charts
from haulage.lab.intervals import Estimate
from haulage.lab.logistico.pace import broken
from haulage.lab.logistico.remedies import USUAL, USUAL_SALE, better_pay, usual_hold, usual_moves
from haulage.lab.report import (
    Cells,
    Chart,
    Figure,
    Finding,
    Remedies,
    Section,
    Table,
    Verdict,
)
from haulage.lab.tally import Tally
from haulage.lab.tournament import Tournament
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Vehicle
from haulage.logistico.rules import Rules

VEHICLES = [vehicle.value for vehicle in Vehicle]
FEEDER = 0.5  # goods a game. A vehicle that hands on as many may earn its keep through others.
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
    if broken(tally, tournament):
        return
    pack = tournament.pack
    nets = {vehicle: Figure(_net(tally, vehicle)) for vehicle in Vehicle}
    doubtful = [each for each in Vehicle if nets[each].estimate.low <= _keep(pack.rules, each)]
    for vehicle in doubtful:
        name, net = vehicle.value, nets[vehicle]
        handed, measure = tally.amount(("handovers", name)), f"Net Logi for each {name}"
        if handed.value >= FEEDER:
            sentence = (
                f"The {name} nets little itself, but it hands on {Figure(handed).value} goods a "
                "game, for which another vehicle is paid."
            )
        elif net.estimate.high <= _keep(pack.rules, vehicle):
            yield _loses(pack, vehicle, measure, net)
            continue
        else:
            sentence = f"It is not clear that the {name} earns its keep."
        yield Finding("vehicle-unsettled", Verdict.NOTE, sentence, measure, net, (name,))
    if not doubtful:
        least = min(Vehicle, key=lambda vehicle: nets[vehicle].estimate.value)
        each = listed(f"a {vehicle.value} {net.value}" for vehicle, net in nets.items())
        sentence = f"Every vehicle earns its keep. Logi made in a game, after costs: {each}."
        measure = f"Net Logi for each {least.value}"
        yield Finding("vehicles-pay", Verdict.SOUND, sentence, measure, nets[least])


def _loses(pack: Pack, vehicle: Vehicle, measure: str, net: Figure) -> Finding:
    rules, name, keep = pack.rules, vehicle.value, _keep(pack.rules, vehicle)
    options = [*usual_moves(rules, vehicle), *usual_hold(rules, vehicle), *better_pay(rules)]
    if not rules.holds.of(vehicle):
        cause, options = " It has no room for a good.", [*usual_hold(rules, vehicle)]
    elif not any(pack.board.links(vehicle, place) for place in pack.board.stops(vehicle)):
        cause = " The map gives it nowhere to go."
    elif any(usual_moves(rules, vehicle)):
        cause = " Its moves take more actions than usual."
    elif keep > USUAL.sale:
        cause, keep = f" It sells for {keep} Logi, where {USUAL.sale} is usual.", USUAL.sale
        options = [USUAL_SALE]
    else:
        cause = ""
    idle = "resting" if vehicle is Vehicle.PLANE else "selling it at once"
    sentence = f"The {name} nets no more than {idle} would.{cause}"
    tries = Remedies(options, partial(_net, vehicle=vehicle), lambda after: after.low > keep)
    return Finding("vehicle-loses", Verdict.FAULT, sentence, measure, net, (name,), tries)


def _net(tally: Tally, vehicle: Vehicle) -> Estimate:
    return tally.mean(("net", vehicle.value), among=len(Vehicle))


def _keep(rules: Rules, vehicle: Vehicle) -> int:
    return 0 if vehicle is Vehicle.PLANE else rules.sale


def section(tally: Tally, tournament: Tournament) -> Section:
    nets = {name.title(): Figure(tally.mean(("net", name))) for name in VEHICLES}
    rounds = len(tournament.pack.rules.income)

    def booked(entry: str, name: str) -> Figure:
        return Figure((tally.mean if entry == "net" else tally.amount)((entry, name)))

    books: list[Cells] = [
        (name.title(), *(booked(entry, name) for entry in COLUMNS)) for name in VEHICLES
    ]
    sales = [
        (
            name.title(),
            Figure(tally.share(("sold", name)), share=True),
            Figure(tally.mean(("sold in round", name)).within(1, rounds)),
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
