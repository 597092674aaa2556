"""What a page shows just now: its parts as markup, and the few facts that its script needs."""

from dataclasses import replace

from haulage.core.files import Json
from haulage.logistico import View
from haulage.logistico.drawing import icons, targets
from haulage.logistico.narration import phrases
from haulage.logistico.referee import players_after
from haulage.logistico.round import storage_due
from haulage.table.logistico import board, lesson, takeback
from haulage.table.logistico.desk import Desk, Sketch, desk_of
from haulage.table.logistico.offers import errands, options
from haulage.table.logistico.screen import Screen
from haulage.table.logistico.standings import standings
from haulage.table.rendering import render
from haulage.table.viewer import Role

PARTS = ("status", "request", "turn", "hand", "players", "prices", "log")


def scene(screen: Screen, sketch: Sketch, *, owner: bool) -> Json:
    game, now, seat = screen.game, screen.now, screen.eyes()
    at = now.played if sketch.at is None else min(sketch.at, now.played)
    desk = desk_of(screen, seat, sketch)
    shown = desk if at == now.played else None
    view = _view(screen, seat, desk, at)
    trips = shown.draft.trips() if shown else {}
    pieces = board.draw_draft(view, shown.draft, trips) if shown else board.draw_pieces(view)
    context = _context(screen, view, seat, at) | sketch.context(game.log()[:at])
    context |= {"owner": owner, "desk": shown, "listing": sketch.listing}
    if shown:
        listed = list(errands(shown.draft, trips)) if sketch.listing else []
        context |= _drafting(shown) | {"errands": listed}
    yours = desk is not None and desk.due
    return {
        "version": now.version,
        "played": now.played,
        "at": at,
        "title": f"Your turn: {screen.sitting.status}" if yours else screen.sitting.status,
        "news": " ".join(event.text for event in game.log()[at - 1].events) if at else "",
        "downloadable": screen.viewer.role is Role.HOST or game.over,
        "desk": _desk_json(screen, desk) if desk else None,
        "motions": list(board.motions(game, sketch.seen, at)),
        "parts": {part: render(f"logistico/{part}.html", **context) for part in PARTS}
        | {"trail": str(board.draw_trail(game, at))}
        | {"route": str(board.draw_drafted_route(shown.draft)) if shown else ""},
        "pieces": str(pieces),
    }


def _view(screen: Screen, seat: int | None, desk: Desk | None, at: int) -> View:
    game = screen.game
    if game.over:  # No secret is left, so a replay shows the cards of whoever is due.
        due = game.view(played=at).due
        return game.view(due.seat if due else None, played=at)
    view = game.view(seat, played=at)
    return replace(view, cards=()) if screen.shared and (not desk or desk.covered) else view


def _context(screen: Screen, view: View, seat: int | None, at: int) -> dict[str, object]:
    game, sitting = screen.game, screen.sitting
    request, rematch = sitting.take_back, sitting.wishes.rematch
    own = takeback.last_turn(screen, [seat]) if seat is not None else None
    return {
        "screen": screen,
        "view": view,
        "seat": seat,
        "at": at,
        "icons": icons,
        "request": request,
        "awaited": takeback.awaited(screen, request) if request else [],
        "regret": takeback.last_turn(screen, screen.people),
        "missed_from": own[0] + 1 if own else 0,
        "standings": standings(game) if view.over else None,
        "rematch": rematch.of(screen.viewer) if rematch else None,
        "lessons": lesson.script().lessons if sitting.wishes.guided else [],
    }


def _drafting(desk: Desk) -> dict[str, object]:
    turn = desk.draft.turn
    return {
        "phrases": phrases(desk.draft.stages),
        "options": list(options(turn)),
        "storage": storage_due(turn.rules, players_after(turn)[turn.seat]),
    }


def _desk_json(screen: Screen, desk: Desk) -> Json:
    turn = desk.draft.turn
    return {
        "turn": desk.key,
        "seat": turn.seat,
        "mover": screen.now.seats[turn.seat].token if desk.due else None,
        "vehicle": targets.vehicle(turn.seat, turn.vehicle),
        "draft": desk.move,
        "queued": desk.queued,
        "refusal": desk.refusal,
        "aboard": turn.aboard,
        "point": desk.lesson.cue(desk.move).point if desk.lesson else None,
    }
