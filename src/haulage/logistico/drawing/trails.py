"""What a played turn leaves on the board: its route, and where it loaded and delivered."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from haulage.core.svg import Element, element, points
from haulage.logistico.drawing import icons, rooms
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.drawing.routes import draw_route
from haulage.logistico.notation import Load, Unload
from haulage.logistico.pieces import Vehicle
from haulage.logistico.turn import Turn

# The outline of the piece that has gone.
GONE = {
    rooms.GOOD: element("rect", x=-11, y=-11, width=22, height=22, rx=2.5, class_="gone"),
    rooms.DEMAND: element("circle", r=12, class_="gone"),
}


def draw_trail(layout: Layout, stages: Sequence[Turn]) -> Element:
    """The trail of a turn, given as it began and after each step."""
    start = stages[0]
    route = draw_route(layout, start.vehicle, [stage.place for stage in stages])
    return element("g", route, *draw_work(layout, stages), class_=f"trail seat-{start.seat}")


def draw_work(layout: Layout, stages: Sequence[Turn]) -> Iterator[Element]:
    """The outlines of the goods that a turn loads, and of the discs that it delivers to."""
    for before, after in pairwise(stages):
        match after.steps[-1]:
            case Load(_, area):
                yield from _mark(layout, after, area, rooms.GOOD)
            case Unload(_, area) if after.demands != before.demands:
                yield from _mark(layout, after, area, rooms.DEMAND)


def _mark(layout: Layout, turn: Turn, typed: str | None, slot: rooms.Slot) -> Iterator[Element]:
    """Where a piece was. A boat works from the sea, so a line leads from there."""
    area = turn.board.find(typed or turn.place)
    (x, y), scale = rooms.usual_spots(layout, area)[slot]
    if turn.vehicle is Vehicle.BOAT:
        line = points([rooms.berth(layout, turn.place), (x, y)])
        yield element("polyline", points=line, class_="from-sea")
    yield icons.placed(GONE[slot], x=x, y=y, scale=scale)
