"""A map arranged for play: what lies next to what, and how far each vehicle has to go."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from haulage.core.paths import cheapest_first
from haulage.core.refusal import Refusal
from haulage.core.words import quoted, suggestion
from haulage.logistico.chart import Chart
from haulage.logistico.map import Map
from haulage.logistico.pieces import Vehicle
from haulage.logistico.rules import Actions

Links = dict[str, dict[str, int]]


class Route(NamedTuple):
    actions: int
    places: tuple[str, ...]  # without the start


class Board:
    def __init__(self, map: Map, actions: Actions, chart: Chart) -> None:
        flights = [(a, b) for a in map.airfields for b in map.airfields if a < b]
        self._links = {
            Vehicle.BOAT: _links(map.seas, (map.lanes, actions.lane)),
            Vehicle.PLANE: _links(map.airfields, (flights, actions.flight)),
            Vehicle.TRUCK: _links(
                map.areas, (map.roads, actions.road), (map.highways, actions.highway)
            ),
        }
        self._reach: dict[str, tuple[str, ...]] = {area: (area,) for area in map.areas}
        self._reach |= dict.fromkeys(map.seas, ())
        for sea, area in dict.fromkeys(map.shores):
            self._reach[sea] += (area,)
        self._ids = {place.casefold(): place for place in self._reach}
        self._names = {place: drawn.name for place, drawn in chart.places.items()}
        self._routes: dict[tuple[Vehicle, str], dict[str, Route]] = {}

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_routes": {}}  # Another thread may add to them during the pickling.

    def find(self, typed: str) -> str:
        """The id of a place, typed in any letter case."""
        if place := self._ids.get(typed.casefold()):
            return place
        raise Refusal(f"There is no place {quoted(typed)}.{suggestion(typed, self._ids)}")

    def name(self, place: str) -> str:
        return self._names.get(place) or place

    def stops(self, vehicle: Vehicle) -> Iterable[str]:
        """Every place where such a vehicle can stand."""
        return self._links[vehicle].keys()

    def links(self, vehicle: Vehicle, place: str) -> Mapping[str, int]:
        """Where one move leads, and in how many actions (L13)."""
        return self._links[vehicle][place]

    def reach(self, place: str) -> tuple[str, ...]:
        """The areas that a vehicle serves from a place: its own, or those on its shore (L15)."""
        return self._reach[place]

    def together(self, one: str, other: str) -> bool:
        """Whether vehicles in these places can transfer (L18)."""
        return other in self._reach[one] or one in self._reach[other]

    def routes(self, vehicle: Vehicle, start: str) -> Mapping[str, Route]:
        """The cheapest route to each place that the vehicle can get to, nearest first."""
        if (vehicle, start) not in self._routes:
            self._routes[vehicle, start] = _cheapest_routes(self._links[vehicle], start)
        return self._routes[vehicle, start]


def _links(places: Iterable[str], *kinds: tuple[Iterable[tuple[str, str]], int]) -> Links:
    """Each place's links, which are two-way (L3). A pair of two kinds is of the later one."""
    links: Links = {place: {} for place in places}
    for pairs, actions in kinds:
        for one, other in pairs:
            links[one][other] = links[other][one] = actions
    return links


def _cheapest_routes(links: Links, start: str) -> dict[str, Route]:
    def onward(place: str, route: Route) -> Iterator[tuple[str, Route]]:
        for other, actions in links[place].items():
            yield other, Route(route.actions + actions, (*route.places, other))

    return dict(cheapest_first(start, Route(0, ()), onward))
