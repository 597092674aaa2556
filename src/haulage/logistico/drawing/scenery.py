"""Woods, hills, fields, waves and a compass rose, sown wherever a map has ground to spare."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from math import ceil, sqrt
from random import Random

from haulage.core.svg import Element, element
from haulage.logistico.chart import Point
from haulage.logistico.drawing import icons, links, rooms
from haulage.logistico.drawing.geometry import around
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.drawing.motifs import COUNTRIES, INKS, WAVES, Motif
from haulage.logistico.drawing.raster import Raster

MOST_TRIES = 200_000  # for each sowing, however large the map
LANDMARK_SPACING, UNDERGROWTH_SPACING, WAVE_SPACING = 11, 9, 58
ROAD_WIDTH, HIGHWAY_WIDTH, JUNCTION_WIDTH = 6, 15, 28
BORDER_GAP = 4
COMPASS_SIZE = 104


def countries(layout: Layout) -> dict[str, int]:
    """Which of the `COUNTRIES` each area lies in."""
    islands = enumerate(layout.pack.map.islands.values())
    return {area: number % len(COUNTRIES) for number, areas in islands for area in areas}


def draw_scenery(layout: Layout) -> Element:
    ground, seas = _spare_ground(layout), layout.pack.map.seas
    chance = Random(0)  # A map looks the same every time.
    compass = _compass(layout, ground)
    country = {area: COUNTRIES[number] for area, number in countries(layout).items()}
    sowings: tuple[tuple[Mapping[str, Sequence[Motif]], float], ...] = (
        ({area: kind.landmarks for area, kind in country.items()}, LANDMARK_SPACING),
        ({area: kind.undergrowth for area, kind in country.items()}, UNDERGROWTH_SPACING),
        (dict.fromkeys(seas, WAVES), WAVE_SPACING),
    )
    strokes = defaultdict(list)
    for motifs, spacing in sowings:
        for (x, y), motif in _sow(ground, motifs, _scatter(layout.size, spacing, chance), chance):
            for ink, data in motif.strokes.items():
                strokes[ink].append(f"M{x:.0f} {y:.0f}{data}")
    inked = (element("path", d="".join(strokes[ink]), class_=ink) for ink in INKS if ink in strokes)
    return element("g", *inked, compass, class_="scenery")


def _spare_ground(layout: Layout) -> Raster:
    map, ground = layout.pack.map, rooms.open_ground(layout).copy()
    for pairs, width in ((map.roads, ROAD_WIDTH), (map.highways, HIGHWAY_WIDTH)):
        for line in links.samples(ground, links.lines(layout, pairs)):
            for point in line:
                ground.reserve(around(point, width, width))
    for junction in chain(*links.junctions(layout)):
        ground.reserve(around(junction, JUNCTION_WIDTH, JUNCTION_WIDTH))
    for place in layout.at:
        for slot, (at, scale) in rooms.usual_spots(layout, place).items():
            ground.reserve(around(at, slot.width * scale, slot.height * scale))
    return ground


def _scatter(size: Point, spacing: float, chance: Random) -> Iterator[Point]:
    """A point somewhere in each square of a grid: even, but never in rows."""
    width, height = size
    spacing = max(spacing, sqrt(width * height / MOST_TRIES))
    for row in range(ceil(height / spacing)):
        for column in range(ceil(width / spacing)):
            yield (column + chance.random()) * spacing, (row + chance.random()) * spacing


def _sow(
    ground: Raster, motifs: Mapping[str, Sequence[Motif]], spots: Iterator[Point], chance: Random
) -> Iterator[tuple[Point, Motif]]:
    for spot in spots:
        place = ground.owner(spot)
        if place and place in motifs:
            motif = chance.choice(motifs[place])
            needed = around(spot, motif.width + BORDER_GAP, motif.height + BORDER_GAP)
            if ground.within(needed, {place}):
                ground.reserve(around(spot, motif.width, motif.height))
                yield spot, motif


def _compass(layout: Layout, ground: Raster) -> Element | None:
    """A compass rose in open water, as low and as far right as there is room."""
    seas = set(layout.pack.map.seas)
    for spot in sorted(_scatter(layout.size, COMPASS_SIZE / 8, Random(0)), key=sum, reverse=True):
        sea, box = ground.owner(spot), around(spot, COMPASS_SIZE, COMPASS_SIZE)
        if sea and sea in seas and ground.within(box, {sea}):
            ground.reserve(box)
            return icons.placed(_rose(), x=spot[0], y=spot[1])
    return None


def _rose() -> Element:
    lit = "M0 0V-38L-6-6zM0 0H38L6-6zM0 0V38L6 6zM0 0H-38L-6 6z"
    dim = "M0 0V-38L6-6zM0 0H38L6 6zM0 0V38L-6 6zM0 0H-38L-6-6z"
    points = element("path", d=lit, class_="lit-side"), element("path", d=dim, class_="dim-side")
    return element(
        "g",
        element("circle", r=29),
        element("circle", r=25.5, class_="degrees"),
        element("g", *points, transform="rotate(45) scale(.62)"),
        *points,
        element("path", d="M-3.5-41v-8l7 8v-8"),
        class_="compass",
    )
