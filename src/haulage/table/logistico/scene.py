"""What a page shows just now: its parts as markup, and the few facts that its script needs."""

from haulage.bots.logistico.warmup import must_compile
from haulage.core.json_files import Json
from haulage.logistico import Game, View
from haulage.logistico.drawing import icons, targets
from haulage.logistico.narration import phrases
from haulage.logistico.referee import players_after
from haulage.logistico.round import storage_due
from haulage.table.logistico import board, lesson, takeback
from haulage.table.logistico.desk import Desk, Sketch, desk_of
from haulage.table.logistico.offers import errands, options
from haulage.table.logistico.screen import Screen
from haulage.table.logistico.standings import standings
from haulage.table.logistico.wishes import Advice
from haulage.table.rendering import render
from haulage.table.viewer import Role

PARTS = ("status", "request", "turn", "hand", "players", "prices", "log", "options")


def scene(screen: Screen, sketch: Sketch, *, owner: bool) -> Json:
    game, now, seat = screen.game, screen.now, screen.eyes()
    at = now.played if sketch.at is None else min(sketch.at, now.played)
    desk = desk_of(screen, seat, sketch)
    shown = desk if at == now.played else None
    covers = screen.shared or sketch.covering
    covered = desk.covered if desk else covers
    view = _view(screen.game, seat, at, covered=covered)
    trips = shown.draft.trips() if shown else {}
    pieces = board.draw_draft(view, shown.draft, trips) if shown else board.draw_pieces(view)
    context = _context(screen, view, seat, at) | sketch.context(game.log()[:at])
    context |= {"owner": owner, "desk": shown, "listing": sketch.listing}
    context |= {"covers": covers, "covered": covered, "yours": desk is not None and desk.due}
    advice = _advice(screen, shown, at)
    context["advice"] = advice
    if shown:
        listed = list(errands(shown.draft, trips)) if sketch.listing else []
        context |= _drafting(shown) | {"errands": listed}
    return {
        "version": now.version,
        "played": now.played,
        "at": at,
        "title": _title(screen, desk),
        "asked": _asked(screen),
        "covering": covers,
        "news": " ".join(event.text for event in game.log()[at - 1].events) if at else "",
        "over": game.over,
        "downloadable": screen.viewer.role is Role.HOST or game.over,
        "desk": _desk_json(screen, desk) if desk else None,
        "motions": list(board.motions(game, sketch.seen, at)),
        "parts": {part: render(f"logistico/{part}.html", **context) for part in PARTS}
        | {"advised": str(board.draw_advice(view, advice))}
        | {"trail": str(board.draw_trail(game, at))}
        | {"route": str(board.draw_drafted_route(shown.draft)) if shown else ""},
        "pieces": str(pieces),
    }


def _advice(screen: Screen, desk: Desk | None, at: int) -> list[Advice]:
    wishes = screen.sitting.wishes
    if lapse := wishes.lapse_at(at):
        return [lapse.better]
    hints = wishes.hints if wishes.hints_allowed and desk and desk.may_hint else None
    return hints.turns if hints and hints.played == at else []


def _asked(screen: Screen) -> bool:
    request = screen.sitting.take_back
    return request is not None and not set(screen.people) <= set(request.agreed)


def _title(screen: Screen, desk: Desk | None) -> str:
    if _asked(screen):
        return "Your answer is wanted: a take-back"
    return f"Your turn: {screen.sitting.status}" if desk and desk.due else screen.sitting.status


def _view(game: Game, seat: int | None, at: int, *, covered: bool) -> View:
    if game.over:  # No secret is left, so a replay shows the cards of whoever is due.
        due = game.view(played=at).due
        return game.view(due.seat if due else None, played=at)
    return game.view(None if covered else seat, played=at)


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
        "asked": _asked(screen),
        "awaited": takeback.awaited(screen, request) if request else [],
        "compiling": screen.now.bot_due is not None and must_compile(),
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
