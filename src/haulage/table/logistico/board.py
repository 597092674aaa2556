"""What a page lays over the board: the pieces, a draft, and the moves that it has not yet shown."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from haulage.core.event import LogEntry
from haulage.core.json_files import Json
from haulage.core.svg import element
from haulage.core.words import signed
from haulage.logistico import View
from haulage.logistico.drawing import icons, targets
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.drawing.routes import draw_route, waypoints
from haulage.logistico.drawing.tokens import Contents, Drafting, contents_of, draw_contents
from haulage.logistico.drawing.trails import draw_trail
from haulage.logistico.events import turn_of
from haulage.logistico.history import PastTurn
from haulage.logistico.notation import Go
from haulage.logistico.options import objection
from haulage.logistico.pieces import Vehicle
from haulage.logistico.referee import players_after
from haulage.logistico.state import Due
from haulage.logistico.steps import blocker, stages_of
from haulage.logistico.turn import Turn, begin_turn
from haulage.table.caches import BoundedCache, Memo
from haulage.table.logistico.draft import Draft
from haulage.table.logistico.job_list import offers_jobs
from haulage.table.logistico.next_turn import NextTurn
from haulage.table.logistico.shown import Shown
from haulage.table.logistico.turn_queue import Slot, profit_of
from haulage.table.play.logistico.hosted import HostedLogistico
from haulage.table.play.logistico.view import GameView
from haulage.table.web.context import Context

MOST_MOTIONS = 6  # A page that has missed more shows only the last of them.
MOST_TRAILS = 12  # Four rivals' three vehicles. A standing order can let many rounds go by.
MOST_CHARTED = 100

_charted = BoundedCache[Layout, bool](8)


def chart_lanes(layout: Layout) -> None:
    """Find the boats' courses before any click. Each takes a moment, and is then remembered."""
    if _charted.get(layout):  # However often its page is loaded, a map takes one thread.
        return
    _charted.put(layout, True)
    for lane in layout.pack.map.lanes[:MOST_CHARTED]:
        waypoints(layout, Vehicle.BOAT, lane)


def place_ids(layout: Layout) -> list[str]:
    """The id of each place's part. A place's own id is a user's text."""
    return [f"p{number}" for number in range(len(layout.at))]


def draw_board(context: Context[HostedLogistico], layout: Layout, shown: Shown) -> dict[str, str]:
    """The board's parts but for the advice, and the frame of the list that can stand in for it."""
    memo = context.memo
    return {
        **draw_places(memo, layout, shown.view, shown.draft),
        **draw_routes(memo, layout, shown.game, shown.at, shown.next),
        "jobs": context.part("logistico/job_list.html") if offers_jobs(shown) else "",
    }


def draw_places(memo: Memo, layout: Layout, view: View, draft: Draft | None) -> dict[str, str]:
    """The pieces in each place, by its part's id: as they lie, or as a draft would leave them."""
    contents = _drafted(view, draft) if draft else contents_of(view, view.cards)
    ids, draw = memo(_painter, layout)
    return dict(zip(ids, map(draw, contents), strict=True))


def draw_routes(
    memo: Memo, layout: Layout, game: GameView, at: int, next: NextTurn | None
) -> dict[str, str]:
    """The routes of the latest moves, of the earlier turns in the queue, and of the draft."""
    first = _first_trail(game, at)
    trail = "".join(
        memo.get(("trail", number), (layout, past), partial(_trail, layout, past))
        for number, past in enumerate(game.public_at(at).history[first:], first)
    )
    if not next:
        return {"trail": trail, "route": ""}
    trail += "".join(_queued_trail(layout, slot) for slot in next.earlier if slot.settled)
    turn, places = next.draft.turn, [stage.place for stage in next.draft.stages]
    route = draw_route(layout, turn.vehicle, places) if turn.steps else ""
    return {"trail": trail, "route": str(route)}


def motions(memo: Memo, layout: Layout, game: GameView, seen: int | None, at: int) -> list[Json]:
    """The moves since `seen`, each with its vehicle, its way, and a tag with what it made."""
    missed = range(at if seen is None else max(seen, at - MOST_MOTIONS), at)
    return [memo(_motion, layout, game.log[number], game.public_at(number)) for number in missed]


def _painter(layout: Layout) -> tuple[list[str], Callable[[Contents], str]]:
    """The places' ids, and what draws a place, which remembers a few versions of each."""
    return place_ids(layout), lru_cache(4 * len(layout.at))(partial(draw_contents, layout))


def _drafted(view: View, draft: Draft) -> Iterator[Contents]:
    turn, trips, paid = draft.turn, draft.trips(), draft.last_stop.cost
    drafted = replace(
        view,
        due=Due(turn.seat, turn.vehicle),
        goods=turn.goods,
        demands=turn.demands,
        players=players_after(turn),
    )
    prices = {place: signed(paid - far.cost) for place, far in trips.items()}
    barred = [
        place for place in trips if turn.vehicle is not Vehicle.PLANE and blocker(turn, place)
    ]
    spoiling = [place for place, far in trips.items() if _is_spoilt(far)]
    return contents_of(drafted, turn.cards, Drafting(turn.start, prices, barred, spoiling))


def _is_spoilt(turn: Turn) -> bool:
    refusal = objection(turn) if turn.earnings else None
    return refusal is not None and refusal.rule == "L17"


def _first_trail(game: GameView, at: int) -> int:
    """The first move since the seat's last turn. A spectator sees as many as there are seats."""
    if at < game.table.played:
        return max(at - 1, 0)
    since = at - len(game.table.seats) if game.seat is None else min(game.missed_from, at - 1)
    return max(since, at - MOST_TRAILS, 0)


def _trail(layout: Layout, past: PastTurn) -> str:
    return str(draw_trail(layout, stages_of(begin_turn(past.before, past.spent), past.move.steps)))


def _queued_trail(layout: Layout, slot: Slot) -> str:
    return str(draw_trail(layout, stages_of(slot.start, slot.end.steps)))


def _motion(layout: Layout, entry: LogEntry, before: View) -> Json:
    taken = turn_of(entry)
    way = waypoints(layout, taken.vehicle, _places(entry, before))
    profit = profit_of(entry)
    look = "gain" if profit > 0 else "loss"
    text = element("text", signed(profit), class_=f"profit {look}") if profit else None
    return {
        "target": targets.vehicle(taken.seat, taken.vehicle),
        "way": [(round(x), round(y)) for x, y in way],
        "tag": str(icons.placed(text, x=way[-1][0], y=way[-1][1])),
    }


def _places(entry: LogEntry, before: View) -> list[str]:
    taken = turn_of(entry)
    onward = (step.place for step in taken.move.steps if isinstance(step, Go))
    return [before.players[taken.seat].places[taken.vehicle], *map(before.pack.board.find, onward)]
