"""Islands that grow round their areas' points, and the sea between them."""

from collections.abc import Iterable, Mapping
from math import cos, dist, sin
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from haulage.logistico.cartography.regions import (
    GRAIN,
    Regions,
    cells,
    divide,
    near_pairs,
    polygons,
)
from haulage.logistico.cartography.spacing import Islands
from haulage.logistico.cartography.springs import Floats
from haulage.logistico.chart import Point

AREA_RADIUS, CAPE_RADIUS, CAPE_REACH, NECK_RADIUS = 80, 36, 84, 60
LONGEST_NECK = 330  # Areas that are further apart are islets of their own.
HALF_STRAIT, HARBOUR_RADIUS, OFFING = 24, 66, 42
ROUNDING = 20
COAST_STEP, BORDER_STEP = 9, 18
# Wavelength and height. Together they are too gentle to fold a line over itself.
COAST_WAVES = ((290, 7), (120, 5), (53, 2.4), (27, 1))
BORDER_WAVES = ((170, 4), (70, 1.6))


class Land(NamedTuple):
    islands: dict[str, BaseGeometry]
    areas: Regions

    @property
    def whole(self) -> BaseGeometry:
        return shapely.union_all(list(self.islands.values()))


def raise_land(at: Mapping[str, Point], island_of: Islands, size: Point) -> Land:
    """Grow the islands. None touches another, or covers the point of a sea space."""
    ashore = {area: at[area] for area in island_of}
    territory = cells(ashore, shapely.box(0, 0, *size))
    harbours = shapely.STRtree([_harbour(at[sea], ashore) for sea in at if sea not in island_of])
    inside = shapely.box(0, 0, *size).buffer(-OFFING)
    members: dict[str, dict[str, Point]] = {}
    for area, island in island_of.items():
        members.setdefault(island, {})[area] = at[area]
    land = Land({}, {})
    for island, areas in members.items():
        own = shapely.union_all([territory[area].buffer(1) for area in areas])
        shape = _mass(areas) & own.buffer(-HALF_STRAIT) & inside
        shape -= shapely.union_all(harbours.geometries[harbours.query(shape)])
        shape = _inhabited(shape.buffer(-ROUNDING).buffer(ROUNDING), areas, at.values())
        rugged = _waved(shape.simplify(1.5), COAST_STEP, COAST_WAVES)
        land.islands[island] = shapely.set_precision(rugged, GRAIN)
        land.areas.update(divide(land.islands[island], areas, _winding))
    return land


def flood(land: Land, seas: Mapping[str, Point], size: Point) -> Regions:
    return divide(shapely.box(0, 0, *size) - land.whole, seas) if seas else {}


def _mass(areas: Mapping[str, Point]) -> BaseGeometry:
    discs = [shapely.Point(point).buffer(AREA_RADIUS) for point in areas.values()]
    # Each cape's bearing follows from its point, so the same points give the same coast.
    tips = [(x + CAPE_REACH * cos(x + y), y + CAPE_REACH * sin(x + y)) for x, y in areas.values()]
    capes = [shapely.Point(tip).buffer(CAPE_RADIUS) for tip in tips]
    ends = [(areas[one], areas[other]) for one, other in near_pairs(areas)]
    necks = [
        shapely.LineString(end).buffer(NECK_RADIUS) for end in ends if dist(*end) < LONGEST_NECK
    ]
    return shapely.union_all(discs + capes + necks).buffer(ROUNDING).buffer(-ROUNDING)


def _harbour(sea: Point, ashore: Mapping[str, Point]) -> Polygon:
    nearest = min((dist(sea, area) for area in ashore.values()), default=np.inf)
    return shapely.Point(sea).buffer(min(HARBOUR_RADIUS, 0.45 * nearest))


def _inhabited(
    shape: BaseGeometry, areas: Mapping[str, Point], all: Iterable[Point]
) -> BaseGeometry:
    """The land without rocks and ponds that hold no place, and with ground for every area."""
    own, everyone = shapely.multipoints(list(areas.values())), shapely.multipoints(list(all))
    kept = [
        Polygon(
            part.exterior, [ring for ring in part.interiors if Polygon(ring).intersects(everyone)]
        )
        for part in polygons(shape)
        if part.intersects(own)
    ]
    return shapely.union_all([*kept, own.buffer(2 * ROUNDING)])


def _winding(cell: BaseGeometry) -> BaseGeometry:
    return _waved(cell, BORDER_STEP, BORDER_WAVES)


def _waved(shape: BaseGeometry, step: float, waves: Iterable[tuple[float, float]]) -> BaseGeometry:
    """A shape made wavy. A point's shift depends on its place alone, so shared edges stay so."""

    def shifted(points: Floats) -> Floats:
        moved = points.copy()
        for wavelength, height in waves:
            for bearing in wavelength + np.arange(3) * 2.1:
                phase = points @ (cos(bearing), sin(bearing)) * 2 * np.pi / wavelength
                moved += height * np.outer(np.sin(phase + bearing), (-sin(bearing), cos(bearing)))
        return moved

    return shapely.transform(shapely.segmentize(shape, step), shifted).buffer(0)
