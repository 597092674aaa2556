"""The turns that hints and reviews advise, drawn on the board."""

from collections.abc import Sequence

from haulage.core.svg import element
from haulage.logistico import View
from haulage.logistico.drawing import icons
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.drawing.routes import draw_route, waypoints
from haulage.logistico.notation import parse_move
from haulage.logistico.steps import stages_of
from haulage.logistico.view import own_turn
from haulage.table.play.logistico.extras import Advice

BADGE_STEP = 32


def draw_advice(layout: Layout, view: View, advice: Sequence[Advice]) -> str:
    """Each advised turn's route, with its number where it ends. The best lies on top."""
    routes = []
    for number, one in reversed(list(enumerate(advice, 1))):
        turn = own_turn(view)
        places = [stage.place for stage in stages_of(turn, parse_move(one.move).steps)]
        x, y = waypoints(layout, turn.vehicle, places)[-1]
        shapes = element("circle", r=14), element("text", str(number), y=6)
        width, height = layout.size
        x = min(max(x, 1.5 * BADGE_STEP), width - 1.5 * BADGE_STEP) + BADGE_STEP * (number - 2)
        y = min(y + BADGE_STEP, height - BADGE_STEP / 2)
        badge = icons.placed(*shapes, x=x, y=y, class_="badge")
        route = draw_route(layout, turn.vehicle, places)
        routes.append(element("g", route, badge, class_=f"advice-{number}"))
    return "".join(map(str, routes))
