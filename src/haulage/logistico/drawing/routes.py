"""The way that a vehicle travels in a turn: by water, on the drawn roads, or through the air."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from haulage.core.svg import Element, element, points
from haulage.logistico.chart import Point
from haulage.logistico.drawing.geometry import curve
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.drawing.links import link
from haulage.logistico.drawing.rooms import berth
from haulage.logistico.drawing.sailing import course
from haulage.logistico.pieces import Vehicle

FLIGHT_BOW = 0.18


def waypoints(layout: Layout, vehicle: Vehicle, places: Sequence[str]) -> list[Point]:
    """A vehicle's way, from where it parks first to where it parks last, no point repeated."""
    legs = (point for leg in pairwise(places) for point in _leg(layout, vehicle, *leg))
    line = (berth(layout, places[0]), *legs, berth(layout, places[-1]))
    return [point for point, _ in groupby(line)]


def draw_route(layout: Layout, vehicle: Vehicle, places: Sequence[str]) -> Element:
    line = waypoints(layout, vehicle, places)
    if len(line) == 1:
        return element("g", class_="route")
    return element(
        "g",
        element("polyline", points=points(line), class_="route-edge"),
        element("polyline", points=points(line), class_="route-line"),
        element("circle", cx=line[0][0], cy=line[0][1], r=9, class_="route-start"),
        class_="route",
    )


def _leg(layout: Layout, vehicle: Vehicle, start: str, end: str) -> Sequence[Point]:
    if vehicle == Vehicle.PLANE:
        return curve(berth(layout, start), berth(layout, end), FLIGHT_BOW)
    if vehicle == Vehicle.BOAT and not layout.pack.drawing.photo:
        # One course serves both ways, so that a boat that doubles back draws one line.
        return course(layout, start, end) if start < end else course(layout, end, start)[::-1]
    return link(layout, start, end)
