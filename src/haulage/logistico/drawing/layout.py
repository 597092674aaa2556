"""Where each place is drawn: as the pack says, or else as its points or its links suggest."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import median

from haulage.logistico.chart import Chart, Outline, Point, Shapes
from haulage.logistico.pack import Pack

AREA_ACROSS = 160
FINE_AS_IT_IS = (0.6, 2)  # times that


@dataclass(frozen=True)
class Layout:
    """Equal packs have equal layouts, so a layout is the key to what is cached for a pack."""

    pack: Pack = field(hash=False)
    size: Point
    at: Mapping[str, Point] = field(compare=False)
    outlines: Mapping[str, Outline] = field(compare=False)
    coasts: tuple[Outline, ...] = field(compare=False)
    island_names: Mapping[str, Point] = field(compare=False)

    @property
    def seas(self) -> list[str]:
        """Widest first, since one may lie within another."""
        return sorted(self.pack.map.seas, key=lambda sea: -_across(self.outlines[sea]))


@dataclass(frozen=True)
class _Key:
    """A pack holds dictionaries, so it cannot be hashed whole."""

    pack: Pack = field(hash=False)
    places: tuple[str, ...]


def lay_out(pack: Pack) -> Layout:
    return _laid_out(_Key(pack, pack.map.areas + pack.map.seas))


@lru_cache(maxsize=16)
def _laid_out(key: _Key) -> Layout:
    pack = key.pack
    outlined = sum(len(set(drawn.outline)) >= 3 for drawn in pack.drawing.places.values())
    if outlined == len(key.places) and (at := pack.drawing.points(key.places)):
        return Layout(pack, *_as_drawn(pack, at))
    from haulage.logistico.cartography.atlas import derived_shapes  # It is slow to import.

    return Layout(pack, *derived_shapes(pack))


def _as_drawn(pack: Pack, at: Mapping[str, Point]) -> Shapes:
    """The pack's own shapes, brought to the scale of the pieces if they are far from it."""
    chart = pack.drawing
    outlines = {place: drawn.outline for place, drawn in chart.places.items()}
    (left, top), (right, bottom) = _frame(chart, at, outlines)
    usual = max(median(_across(outlines[area]) for area in pack.map.areas) / AREA_ACROSS, 1e-3)
    scale = 1 if FINE_AS_IT_IS[0] <= usual <= FINE_AS_IT_IS[1] else 1 / usual

    def moved(point: Point) -> Point:
        return (point[0] - left) * scale, (point[1] - top) * scale

    return Shapes(
        size=(max((right - left) * scale, 1), max((bottom - top) * scale, 1)),
        at={place: moved(point) for place, point in at.items()},
        outlines={place: tuple(map(moved, outline)) for place, outline in outlines.items()},
        coasts=tuple(tuple(map(moved, coast)) for coast in _coasts(pack)),
        island_names={key: moved(drawn.at) for key, drawn in chart.islands.items() if drawn.at},
    )


def _frame(
    chart: Chart, at: Mapping[str, Point], outlines: Mapping[str, Outline]
) -> tuple[Point, Point]:
    if chart.size and not chart.off_the_canvas():
        return (0, 0), chart.size
    corners = [*at.values(), *(corner for outline in outlines.values() for corner in outline)]
    xs, ys = zip(*corners, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def _coasts(pack: Pack) -> Iterator[Outline]:
    """Where a pack draws no coast, the edges of the island's areas serve as one."""
    for island, areas in pack.map.islands.items():
        drawn = pack.drawing.islands.get(island)
        if drawn and drawn.coast:
            yield drawn.coast
        else:
            yield from (pack.drawing.places[area].outline for area in areas)


def _across(outline: Outline) -> float:
    xs, ys = zip(*outline, strict=True)
    across: float = (max(xs) - min(xs) + max(ys) - min(ys)) / 2
    return across
