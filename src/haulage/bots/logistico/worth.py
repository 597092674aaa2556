"""What the position at the end of a turn is worth to `greedy`, in Logi."""

from collections import defaultdict
from functools import cache

from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.turn import Turn

LOGI_PER_ACTION = 1.8  # about what an action costs in a turn of middling length
CERTAINTY = 0.75  # a rival may get there first
NEXT_JOB_SHARE = 0.35
VEHICLE_WORTH = 12
FAR = 99


class Appraiser:
    """Made once for a turn, so that distances are looked up once."""

    def __init__(self, start: Turn) -> None:
        self._start = start
        rules, position = start.rules, start.start
        self._next_income = position.income if position.final else rules.income[position.round]
        self._wanted: defaultdict[Colour, list[str]] = defaultdict(list)
        for area, colour in start.demands.items():
            self._wanted[colour].append(area)
        self._distances = cache(self._find_distances)
        self._jobs = cache(self._find_jobs)

    def worth(self, turn: Turn) -> float:
        """This turn's profit, and the prospects of what it leaves aboard and in reach."""
        places = {**turn.player.places, turn.vehicle: turn.place}
        if turn.sold:
            del places[turn.vehicle]
        cargo = sum(self._cargo_worth(turn, vehicle, place) for vehicle, place in places.items())
        if turn.start.final:
            return turn.profit + cargo
        future = -VEHICLE_WORTH if turn.sold else NEXT_JOB_SHARE * self._best_job(turn)
        return turn.profit + cargo + future

    def _cargo_worth(self, turn: Turn, vehicle: Vehicle, place: str) -> float:
        moves_again_this_round = list(Vehicle).index(vehicle) > list(Vehicle).index(turn.vehicle)
        storage = 0 if moves_again_this_round else turn.rules.storage
        total, claimed = 0.0, set[str]()
        for colour in turn.cargo[vehicle]:
            offers = [
                (CERTAINTY * self._takings(turn, vehicle, place, area) - storage, area)
                for area in self._wanted[colour]
                if area in turn.demands and area not in claimed
            ]
            stranded = (-turn.rules.storage * (1.0 if turn.start.final else 1.5), "")
            if turn.start.final and not moves_again_this_round:
                offers = []
            worth, area = max([stranded, *offers])
            total += worth
            claimed.add(area)
        return total

    def _best_job(self, turn: Turn) -> float:
        for worth, source, colour, target in self._jobs(turn.place):
            if colour in turn.goods.get(source, ()) and target in turn.demands:
                return worth
        return 0

    def _takings(self, turn: Turn, vehicle: Vehicle, place: str, area: str) -> float:
        """What a delivery from here would leave after the trip."""
        income = self._next_income.bonus if area in turn.cards else self._next_income.delivery
        actions = self._distances(vehicle, place).get(area, (FAR, place))[0]
        return income - LOGI_PER_ACTION * (actions + turn.rules.actions.unload)

    def _find_distances(self, vehicle: Vehicle, place: str) -> dict[str, tuple[int, str]]:
        """For each area, the actions to the nearest stop that serves it, and that stop."""
        board = self._start.board
        nearest: dict[str, tuple[int, str]] = {}
        for stop, route in board.routes(vehicle, place).items():
            for area in board.reach(stop):
                nearest.setdefault(area, (route.actions, stop))
        return nearest

    def _find_jobs(self, place: str) -> list[tuple[float, str, Colour, str]]:
        """Each good that could be fetched and delivered from a place, the best first."""
        turn = self._start
        jobs = []
        for source, (actions, stop) in self._distances(turn.vehicle, place).items():
            fetching = LOGI_PER_ACTION * (actions + turn.rules.actions.load)
            if fetching > self._next_income.bonus:
                break
            for colour in turn.goods.get(source, ()):
                for target in self._wanted[colour]:
                    worth = self._takings(turn, turn.vehicle, stop, target) - fetching
                    if worth > 0:
                        jobs.append((worth, source, colour, target))
        return sorted(jobs, reverse=True)
