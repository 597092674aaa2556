"""The turns that hints and reviews speak of, drawn on the board."""

from typing import NamedTuple

from haulage.core.svg import Element, element
from haulage.logistico import View
from haulage.logistico.chart import Point
from haulage.logistico.drawing import icons
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.drawing.routes import draw_route, waypoints
from haulage.logistico.drawing.trails import draw_work
from haulage.logistico.events import turn_of
from haulage.logistico.notation import parse_move
from haulage.logistico.steps import stages_of
from haulage.logistico.view import own_turn
from haulage.table.logistico.shown import Shown

BADGE_STEP = 32
LABEL_WIDTH, LABEL_HEIGHT = 84, 28


class Route(NamedTuple):
    line: Element
    end: Point


def draw_advice(layout: Layout, shown: Shown) -> str:
    """The hints with the best on top, or a costly turn, over the better one once it is shown."""
    view = shown.view
    if shown.mistake:
        played = _route(layout, view, str(turn_of(shown.game.log[shown.at]).move))
        drawn = [_labelled(layout, played, "played", row=0)]
        if shown.answered:
            better = _route(layout, view, shown.mistake.better.move)
            drawn.insert(0, _labelled(layout, better, "better", row=int(better.end == played.end)))
    else:
        hints = reversed(list(enumerate(shown.advice, 1)))
        drawn = [
            _numbered(layout, _route(layout, view, hint.move, drafting=True), n)
            for n, hint in hints
        ]
    return "".join(map(str, drawn))


def _numbered(layout: Layout, route: Route, number: int) -> Element:
    """A route with its number where it ends. Each number has a column of its own."""
    (x, y), (width, height) = route.end, layout.size
    x = min(max(x, 1.5 * BADGE_STEP), width - 1.5 * BADGE_STEP) + BADGE_STEP * (number - 2)
    y = min(y + BADGE_STEP, height - BADGE_STEP / 2)
    shapes = element("circle", r=14), element("text", str(number), y=6)
    badge = icons.placed(*shapes, x=x, y=y, class_="badge")
    return element("g", route.line, badge, class_=f"advice-{number}")


def _labelled(layout: Layout, route: Route, word: str, row: int) -> Element:
    """A route with a word under its end, since the goods and discs lie above."""
    (x, y), (width, height) = route.end, layout.size
    x = min(max(x, LABEL_WIDTH / 2), width - LABEL_WIDTH / 2)
    y = min(y + BADGE_STEP, height - 1.5 * BADGE_STEP) + BADGE_STEP * row
    box = {"x": -LABEL_WIDTH / 2, "y": -LABEL_HEIGHT / 2, "width": LABEL_WIDTH}
    shapes = element("rect", **box, height=LABEL_HEIGHT, rx=8), element("text", word.title(), y=6)
    return element("g", route.line, icons.placed(*shapes, x=x, y=y, class_="badge"), class_=word)


def _route(layout: Layout, view: View, move: str, *, drafting: bool = False) -> Route:
    turn = own_turn(view)
    stages = stages_of(turn, parse_move(move).steps)
    places = [stage.place for stage in stages]
    work = draw_work(layout, stages, drafting=drafting)
    line = element("g", *work, draw_route(layout, turn.vehicle, places))
    return Route(line, waypoints(layout, turn.vehicle, places)[-1])
