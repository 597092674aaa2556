"""Where each place is drawn: as the pack says, or else on a grid that follows the links."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from math import cos, radians, sin

from haulage.logistico.chart import Outline, Point
from haulage.logistico.map import Pairs
from haulage.logistico.pack import Pack

TILE = (156, 148)
TILE_CORNER = 30
CELL = (205, 195)
MARGIN = 115


@dataclass(frozen=True)
class Layout:
    """Equal packs have equal layouts, so a layout is the key to what is cached for a pack."""

    pack: Pack = field(hash=False)
    size: Point
    at: Mapping[str, Point] = field(compare=False)
    outlines: Mapping[str, Outline] = field(compare=False)  # of every place, or of none

    def shape(self, place: str) -> Outline:
        return self.outlines[place] if self.outlines else _tile(self.at[place])


def lay_out(pack: Pack) -> Layout:
    places = pack.map.areas + pack.map.seas
    drawn = pack.drawing.places
    at = {place: chart.at for place, chart in drawn.items() if chart.at}
    if len(at) < len(places):
        return _automatic(pack)
    outlines = {place: chart.outline for place, chart in drawn.items() if chart.outline}
    size = pack.drawing.size or _size_around(at)
    return Layout(pack, size, at, outlines if len(outlines) == len(places) else {})


def _automatic(pack: Pack) -> Layout:
    map = pack.map
    cells = _cells(map.areas + map.seas, map.roads + map.highways + map.lanes + map.shores)
    at = {
        # Every other row is shifted, so that fewer links run through a third place.
        place: (MARGIN + (column + row % 2 / 2) * CELL[0], MARGIN + row * CELL[1])
        for place, (column, row) in cells.items()
    }
    return Layout(pack, _size_around(at), at, {})


@lru_cache(maxsize=32)
def _cells(places: tuple[str, ...], links: Pairs) -> dict[str, tuple[int, int]]:
    from haulage.logistico.drawing.grid import place_on_grid  # NumPy is slow to import.

    return place_on_grid(places, links)


def _size_around(at: Mapping[str, Point]) -> Point:
    return max(x for x, _ in at.values()) + MARGIN, max(y for _, y in at.values()) + MARGIN


def _tile(centre: Point) -> Outline:
    x, y = centre
    across, down = (side / 2 - TILE_CORNER for side in TILE)
    corners = ((across, down), (-across, down), (-across, -down), (across, -down))
    return tuple(
        (x + dx + TILE_CORNER * cos(angle), y + dy + TILE_CORNER * sin(angle))
        for quarter, (dx, dy) in enumerate(corners)
        for angle in (radians(90 * quarter + turn) for turn in range(0, 91, 15))
    )
