"""A Logistico pack on paper: the rules reference, the board, and the area cards."""

from collections.abc import Iterator
from itertools import count
from math import ceil
from typing import NamedTuple

from haulage.core.svg import points
from haulage.logistico import drawing
from haulage.logistico.chart import Point
from haulage.logistico.drawing import icons
from haulage.logistico.drawing.geometry import path
from haulage.logistico.drawing.layout import Layout, lay_out
from haulage.logistico.drawing.misfits import misfits
from haulage.logistico.drawing.scenery import countries
from haulage.logistico.pack import Pack
from haulage.printing.frame import Printout, static, with_frame

TILE = (250, 160)  # millimetres, which fit on either paper
PLAYING_SCALE = 0.26  # millimetres to a unit, at which an area holds wooden pieces
MOST_TILES = 48
LOCATOR = (1000, 900)  # how much of the board a card shows, unless its sea lies further off
ROUNDS_TO_A_STRIP = 20


class Tile(NamedTuple):
    row: int
    column: int
    view: str


class Card(NamedTuple):
    area: str
    sea: str
    island: str
    airfield: str | None
    tint: int
    view: str
    area_outline: str
    sea_outline: str
    area_at: Point
    sea_at: Point


def stylesheet() -> str:
    return with_frame(drawing.stylesheet(), static("logistico.css"))


def printout(pack: Pack, *, photo_url: str | None = None) -> Printout:
    layout = lay_out(pack)
    land = layout.coasts or [layout.outlines[area] for area in pack.map.areas]
    return Printout.of(
        pack.name,
        "logistico/pages.html",
        stylesheet(),
        pack=pack,
        icons=icons,
        size=layout.size,
        board=drawing.draw_board(layout, photo_url=photo_url),
        has_misfits=not pack.drawing.photo and any(misfits(layout)),
        tiles=list(_tiles(layout.size)),
        land=path(land, closed=True),
        deck=list(_cards(layout)),
        rounds_to_a_strip=ROUNDS_TO_A_STRIP,
    )


def _tiles(size: Point) -> Iterator[Tile]:
    """The board on as few sheets as it can be played on, and as large as they allow."""
    width, height = size
    scales = (PLAYING_SCALE * 0.9**shrunk for shrunk in count())
    grids = ((ceil(width * scale / TILE[0]), ceil(height * scale / TILE[1])) for scale in scales)
    columns, rows = next(grid for grid in grids if grid[0] * grid[1] <= MOST_TILES)
    scale = min(columns * TILE[0] / width, rows * TILE[1] / height)
    across, down = TILE[0] / scale, TILE[1] / scale
    left, top = (width - columns * across) / 2, (height - rows * down) / 2
    for row in range(rows):
        for column in range(columns):
            view = _view(left + column * across, top + row * down, across, down)
            yield Tile(row + 1, column + 1, view)


def _cards(layout: Layout) -> Iterator[Card]:
    pack, map, tints = layout.pack, layout.pack.map, countries(layout)
    name = pack.board.name
    airfields = {map.island_of[airfield]: name(airfield) for airfield in map.airfields}
    order = {area: number for number, area in enumerate(map.areas)}
    for area, sea in sorted(map.cards, key=lambda card: order[card[0]]):
        yield Card(
            area=name(area),
            sea=name(sea),
            island=pack.island_name(map.island_of[area]),
            airfield=airfields.get(map.island_of[area]),
            tint=tints[area],
            view=_locator(layout.at[area], layout.at[sea], layout.size),
            area_outline=points(layout.outlines[area]),
            sea_outline=points(layout.outlines[sea]),
            area_at=layout.at[area],
            sea_at=layout.at[sea],
        )


def _locator(area: Point, sea: Point, size: Point) -> str:
    """A part of the board with both points well inside it."""
    zoom = max(1, *(1.4 * abs(a - s) / side for a, s, side in zip(area, sea, LOCATOR, strict=True)))
    sides = [side * zoom for side in LOCATOR]
    corner = (
        min(max((a + s - side) / 2, 0), whole - side) if side < whole else (whole - side) / 2
        for a, s, side, whole in zip(area, sea, sides, size, strict=True)
    )
    return _view(*corner, *sides)


def _view(*box: float) -> str:
    return " ".join(f"{number:.2f}" for number in box)
