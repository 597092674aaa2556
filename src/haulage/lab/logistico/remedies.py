"""Changes to the rules' numbers that might mend a fault. The map itself has no settings."""

from collections.abc import Iterator

from haulage.core.words import counted
from haulage.lab.report import Remedy
from haulage.logistico.pieces import Vehicle
from haulage.logistico.rules import Rules

USUAL = Rules()
MOVES = {Vehicle.BOAT: ("lane",), Vehicle.PLANE: ("flight",), Vehicle.TRUCK: ("road", "highway")}
USUAL_SALE = Remedy(f"{USUAL.sale} Logi for a vehicle that is sold", (f"rules.sale={USUAL.sale}",))


def better_pay(rules: Rules) -> Iterator[Remedy]:
    """More for each delivery: half of what the longest turn costs, and then all of it."""
    dearest = max(rules.costs[-1], USUAL.costs[-1])
    for more in dearest // 2, dearest:
        settings = (f"rules.income.*.{column}=+{more}" for column in ("delivery", "bonus"))
        yield Remedy(f"{more} Logi more for each delivery", tuple(settings))


def earlier_end(rules: Rules, areas: int, cut_off: int) -> Iterator[Remedy]:
    """A last round with more discs left. An area that is cut off keeps a disc, and a good too."""
    first = rules.last_round_discs + max(1, areas // 6, 2 * cut_off)
    return map(last_round, sorted({min(discs, areas) for discs in (first, first + areas // 4)}))


def last_round(discs: int) -> Remedy:
    words = f"a last round once the discs are down to {discs}"
    return Remedy(words, (f"rules.last_round_discs={discs}",))


def hold(vehicle: Vehicle, goods: int) -> Remedy:
    words = f"room for {counted(goods, 'good')} in each {vehicle.value}"
    return Remedy(words, (f"rules.holds.{vehicle.value}={goods}",))


def usual_hold(rules: Rules, vehicle: Vehicle) -> Iterator[Remedy]:
    if rules.holds.of(vehicle) < (usual := USUAL.holds.of(vehicle)):
        yield hold(vehicle, usual)


def usual_moves(rules: Rules, vehicle: Vehicle) -> Iterator[Remedy]:
    usual = {move: getattr(USUAL.actions, move) for move in MOVES[vehicle]}
    slow = {move: n for move, n in usual.items() if getattr(rules.actions, move) > n}
    if slow:
        words = " and ".join(f"{counted(n, 'action')} for a {move}" for move, n in slow.items())
        yield Remedy(words, tuple(f"rules.actions.{move}={n}" for move, n in slow.items()))
