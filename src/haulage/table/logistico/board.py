"""What a page lays over the board: the pieces, a draft, and the moves that it has not yet shown."""

from collections.abc import Iterator
from dataclasses import replace

from haulage.core.json_files import Json
from haulage.core.svg import Element, element
from haulage.core.words import signed
from haulage.logistico import Game, View
from haulage.logistico.chart import Point
from haulage.logistico.drawing import icons, targets
from haulage.logistico.drawing.layout import Layout, lay_out
from haulage.logistico.drawing.routes import draw_route, waypoints
from haulage.logistico.drawing.tokens import draw_tokens
from haulage.logistico.events import Cause, Paid, TurnTaken
from haulage.logistico.notation import Go, parse_move
from haulage.logistico.pieces import Vehicle
from haulage.logistico.referee import players_after
from haulage.logistico.state import Due
from haulage.logistico.steps import blocker, stages_of
from haulage.logistico.turn import Turn
from haulage.logistico.view import own_turn
from haulage.table.logistico.draft import Draft
from haulage.table.logistico.wishes import Advice

MOST_MOTIONS = 6  # A page that has missed more shows only the last of them.
MOST_CHARTED = 100
BADGE_STEP = 32


def chart_lanes(layout: Layout) -> None:
    """A course takes a moment to find and is then remembered, so find them before any click."""
    for lane in layout.pack.map.lanes[:MOST_CHARTED]:
        waypoints(layout, Vehicle.BOAT, lane)


def draw_pieces(view: View) -> Element:
    return draw_tokens(lay_out(view.pack), view, view.cards)


def draw_draft(view: View, draft: Draft, trips: dict[str, Turn]) -> Element:
    layout, turn = lay_out(view.pack), draft.turn
    drafted = replace(
        view,
        due=Due(turn.seat, turn.vehicle),
        goods=turn.goods,
        demands=turn.demands,
        players=players_after(turn),
    )
    prices = {place: signed(draft.last_stop.cost - far.cost) for place, far in trips.items()}
    exclusive = turn.vehicle is not Vehicle.PLANE
    barred = [place for place in trips if exclusive and blocker(turn, place)]
    return draw_tokens(layout, drafted, turn.cards, prices, barred)


def draw_drafted_route(draft: Draft) -> Element:
    turn = draft.turn
    return draw_route(lay_out(turn.start.pack), turn.vehicle, [s.place for s in draft.stages])


def draw_trail(game: Game, played: int) -> Element:
    """The way that the last move went."""
    if not played:
        return element("g")
    taken, places = _journey(game, played - 1)
    route = draw_route(lay_out(game.view().pack), taken.vehicle, places)
    return element("g", route, class_=f"trail seat-{taken.seat}")


def draw_advice(view: View, advice: list[Advice]) -> Element:
    """Each turn's route, with its number where it ends. The best lies on top."""
    routes = []
    for number, one in reversed(list(enumerate(advice, 1))):
        turn, layout = own_turn(view), lay_out(view.pack)
        places = [stage.place for stage in stages_of(turn, parse_move(one.move).steps)]
        x, y = waypoints(layout, turn.vehicle, places)[-1]
        badge = element("circle", r=14), element("text", str(number), y=6)
        routes.append(
            element(
                "g",
                draw_route(layout, turn.vehicle, places),
                icons.placed(
                    *badge, x=x + BADGE_STEP * (number - 2), y=y + BADGE_STEP, class_="badge"
                ),
                class_=f"advice-{number}",
            )
        )
    return element("g", *routes)


def motions(game: Game, seen: int | None, played: int) -> Iterator[Json]:
    """For each move since `seen`: its vehicle, its way, and a tag with what it made."""
    layout = lay_out(game.view().pack)
    for number in range(played if seen is None else max(seen, played - MOST_MOTIONS), played):
        taken, places = _journey(game, number)
        way = waypoints(layout, taken.vehicle, places)
        yield {
            "target": targets.vehicle(taken.seat, taken.vehicle),
            "way": way,
            "tag": str(_profit_tag(_profit(game, number), way[-1])),
        }


def _journey(game: Game, number: int) -> tuple[TurnTaken, list[str]]:
    taken = next(event for event in game.log()[number].events if isinstance(event, TurnTaken))
    before = game.view(played=number)
    onward = (step.place for step in taken.move.steps if isinstance(step, Go))
    start = before.players[taken.seat].places[taken.vehicle]
    return taken, [start, *map(before.pack.board.find, onward)]


def _profit(game: Game, number: int) -> int:
    payments = (event for event in game.log()[number].events if isinstance(event, Paid))
    return sum(paid.amount for paid in payments if paid.cause is not Cause.STORAGE)


def _profit_tag(profit: int, at: Point) -> Element:
    look = "gain" if profit > 0 else "loss"
    text = element("text", signed(profit), class_=f"profit {look}") if profit else None
    return icons.placed(text, x=at[0], y=at[1])
