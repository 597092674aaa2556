"""What a played turn leaves on the board: its route, and where it loaded and delivered."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from haulage.core.svg import Element, element, points
from haulage.logistico.drawing import icons, rooms
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.drawing.routes import draw_route
from haulage.logistico.drawing.tokens import spot_of
from haulage.logistico.notation import Load, Unload
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.turn import Turn

Finder = Callable[[str, Colour | None], rooms.Spot]  # of a good in an area, or with None its disc

# The outline of the piece that has gone.
GONE = {
    rooms.GOOD: element("rect", x=-11, y=-11, width=22, height=22, rx=2.5, class_="gone"),
    rooms.DEMAND: element("circle", r=12, class_="gone"),
}


def draw_trail(layout: Layout, stages: Sequence[Turn]) -> Element:
    """The trail of a turn, given as it began and after each step."""
    start = stages[0]
    route = draw_route(layout, start.vehicle, [stage.place for stage in stages])

    def usual(area: str, good: Colour | None) -> rooms.Spot:
        return rooms.usual_spots(layout, area)[rooms.GOOD if good else rooms.DEMAND]

    return element("g", route, *_work(layout, stages, usual), class_=f"trail seat-{start.seat}")


def draw_work(layout: Layout, stages: Sequence[Turn], *, drafting: bool) -> Iterator[Element]:
    """The outlines of the goods that a turn would load, and of the discs it would deliver to."""
    return _work(layout, stages, partial(spot_of, layout, stages[0].start, drafting=drafting))


def _work(layout: Layout, stages: Sequence[Turn], spot: Finder) -> Iterator[Element]:
    for before, after in pairwise(stages):
        match after.steps[-1]:
            case Load(colour, area):
                yield from _mark(layout, after, area, colour, spot)
            case Unload(_, area) if after.demands != before.demands:
                yield from _mark(layout, after, area, None, spot)


def _mark(
    layout: Layout, turn: Turn, typed: str | None, good: Colour | None, spot: Finder
) -> Iterator[Element]:
    """Where a piece was. A boat works from the sea, so a line leads from there."""
    area = turn.board.find(typed or turn.place)
    (x, y), scale = spot(area, good)
    if turn.vehicle is Vehicle.BOAT:
        line = points([rooms.berth(layout, turn.place), (x, y)])
        yield element("polyline", points=line, class_="from-sea")
    yield icons.placed(GONE[rooms.GOOD if good else rooms.DEMAND], x=x, y=y, scale=scale)
