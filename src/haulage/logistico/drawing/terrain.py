"""The part of the board that never changes: sea, land, links and names."""

from collections.abc import Iterable, Iterator
from math import dist

from haulage.core.svg import Element, element, points
from haulage.logistico.drawing import icons, targets
from haulage.logistico.drawing.layout import CELL, Layout

ISLAND_TINTS = 5
BOW = 0.38
TILE = (140, 116)
AREA_NAME_RISE = 30
SEA_NAME_RISE = 18


def draw_terrain(layout: Layout) -> Element:
    map = layout.pack.map
    bridges = [(a, b) for a, b in map.highways if map.island_of[a] != map.island_of[b]]
    # Borders show what lies next to what. Without them, lines must.
    water_links = [_lines(layout, map.shores, "shore"), _lines(layout, map.lanes, "lane")]
    width, height = layout.size
    return element(
        "g",
        _water_mask(layout),
        element("rect", width=width, height=height, class_="ocean"),
        *([] if layout.outlines else water_links),
        *(_place(layout, sea, "sea") for sea in map.seas),
        _coasts(layout, "shallows"),
        _lines(layout, bridges, "bridge-piers"),
        _lines(layout, bridges, "bridge-deck"),
        _coasts(layout, "beach"),
        *_areas(layout),
        _lines(layout, map.roads, "road"),
        _lines(layout, map.highways, "highway"),
        _lines(layout, map.highways, "highway-marking"),
        element("g", *_names(layout), class_="names"),
        class_="terrain" if layout.outlines else "terrain plain",
    )


def _water_mask(layout: Layout) -> Element:
    box = {"x": 0, "y": 0, "width": layout.size[0], "height": layout.size[1]}
    everything = element("rect", fill="white", **box)
    land = _coasts(layout, "mask")  # Black, as a shape is unless it is styled.
    return element("mask", everything, land, id="water", maskUnits="userSpaceOnUse", **box)


def _areas(layout: Layout) -> Iterator[Element]:
    for number, areas in enumerate(layout.pack.map.islands.values()):
        yield from (_place(layout, area, f"area tint-{number % ISLAND_TINTS}") for area in areas)


def _place(layout: Layout, place: str, kind: str) -> Element:
    (x, y), (width, height) = layout.at[place], TILE
    shape = (
        {"points": points(layout.outlines[place])}
        if layout.outlines
        else {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height, "rx": 28}
    )
    return element(
        "polygon" if layout.outlines else "rect",
        element("title", layout.pack.board.name(place)),
        class_=kind,
        data_target=targets.place(place),
        **shape,
    )


def _coasts(layout: Layout, kind: str) -> Element:
    islands = layout.pack.drawing.islands.values() if layout.outlines else ()
    coasts = (element("polygon", points=points(island.coast)) for island in islands if island.coast)
    return element("g", *coasts, class_=kind)


def _lines(layout: Layout, pairs: Iterable[tuple[str, str]], kind: str) -> Element:
    return element("g", *(_line(layout, *pair) for pair in pairs), class_=f"links {kind}")


def _line(layout: Layout, one: str, other: str) -> Element:
    (x1, y1), (x2, y2) = start, end = layout.at[one], layout.at[other]
    # On a grid, a long straight link would seem to stop at the places in between.
    bow = BOW if not layout.outlines and dist(start, end) > 1.2 * CELL[0] else 0
    bend = (x1 + x2) / 2 + bow * (y2 - y1), (y1 + y2) / 2 - bow * (x2 - x1)
    return element("path", d=f"M{points([start])}Q{points([bend, end])}")


def _names(layout: Layout) -> Iterator[Element]:
    pack = layout.pack
    for island in pack.drawing.islands.values() if layout.outlines else ():
        if island.name and island.at:
            yield element("text", island.name, x=island.at[0], y=island.at[1], class_="island-name")
    for sea in pack.map.seas:
        x, y = layout.at[sea]
        yield element("text", pack.board.name(sea), x=x, y=y - SEA_NAME_RISE, class_="sea-name")
    for area in pack.map.areas:
        x, y = layout.at[area]
        yield element("text", pack.board.name(area), x=x, y=y - AREA_NAME_RISE, class_="area-name")
    for airfield in pack.map.airfields:
        x, y = layout.at[airfield]
        yield icons.placed(icons.airfield(), x=x, y=y - AREA_NAME_RISE - 28)
