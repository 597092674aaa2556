"""What a Logistico page shows just now: its parts, and the few facts that its script needs."""

from haulage.bots.logistico.warmup import must_compile
from haulage.core.json_files import Json
from haulage.logistico.drawing import icons, targets
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.narration import phrases
from haulage.logistico.referee import players_after
from haulage.logistico.round import storage_due
from haulage.table.logistico import board
from haulage.table.logistico.advised_turns import draw_advice
from haulage.table.logistico.costly_turn import costly_turn
from haulage.table.logistico.next_turn import GamePageState, NextTurn, outcome_of
from haulage.table.logistico.offers import listed_clicks, options
from haulage.table.logistico.panels import draw_panels
from haulage.table.logistico.scores import draw_scores
from haulage.table.logistico.shown import Shown
from haulage.table.logistico.turn_queue import round_totals
from haulage.table.play.logistico import lesson
from haulage.table.play.logistico.hosted import HostedLogistico
from haulage.table.play.logistico.view import GameView, game_view
from haulage.table.web.context import Context
from haulage.table.web.rendering import render
from haulage.table.web.table_page import page_update

GameContext = Context[HostedLogistico]


def update(context: GameContext, page: GamePageState) -> Json:
    game = context.read(game_view)
    table, shown = game.table, Shown(game, page)
    turn, at, memo = shown.upcoming, shown.at, context.memo
    layout = memo(lay_out, shown.view.pack)
    called = any(seat in table.awaited for seat in game.own_seats)
    asked = called and game.take_back is not None
    compiling = any(table.seats[seat].bot for seat in table.awaited) and must_compile()
    request = {"game": game, "asked": asked, "compiling": compiling}
    parts = {
        "request": render("logistico/request.html", **request)
        if compiling or game.take_back
        else "",
        "turn": _turn_panel(context, page, shown),
        "hand": render("logistico/hand.html", **vars(shown), icons=icons),
        **draw_panels(context, page, shown),
        **board.draw_board(context, layout, shown),
        "advised": draw_advice(layout, shown),
    }
    title = "Your answer is wanted: a take-back" if asked else f"Your turn: {table.status}"
    return page_update(
        context,
        table,
        page,
        parts,
        title=title if called else table.status,
        call="answer" if asked else turn.queue[0].key if called and turn else None,
        played=table.played,
        at=at,
        over=game.over,
        friends=any(seat.remote and not seat.bot for seat in table.seats),
        covering=shown.covers,
        news=" ".join(event.text for event in game.log[at - 1].events) if at else "",
        motions=board.motions(memo, layout, game, page.seen, at),
        unrated=bool(shown.rating and shown.rating.pending),
        costly=shown.mistake is not None,
        next=turn and _turn_json(game, turn),
    )


def _turn_panel(context: GameContext, page: GamePageState, shown: Shown) -> str:
    game, public, inputs = shown.game, shown.public, vars(shown) | {"icons": icons}
    if next := shown.next:
        draft, turn = next.draft, next.draft.turn
        return render(
            "logistico/turn.html",
            **inputs,
            turn=turn,
            phrases=phrases(draft.stages),
            options=list(options(turn)),
            storage=storage_due(turn.rules, players_after(turn)[turn.seat]),
            totals=list(round_totals(game, next.queue)) if next.shows_queue else [],
            listing=page.listing,
            clicks=list(listed_clicks(draft, draft.trips())) if page.listing else [],
            lessons=lesson.script().lessons if game.guided else [],
        )
    if shown.mistake:
        costly = costly_turn(game, shown.mistake)
        return render("logistico/costly_turn.html", **inputs, turn=costly, manages=context.manages)
    if shown.at < game.table.played:
        return render("logistico/replay.html", **inputs, manages=context.manages)
    if game.over:
        return draw_scores(context, shown)
    return context.part("logistico/waiting.html", view=public, icons=icons, seats=game.own_seats)


def _turn_json(game: GameView, next: NextTurn) -> Json:
    turn, kept = next.draft.turn, next.kept
    return {
        "key": next.key,
        "seat": turn.seat,
        "mover": game.mover if next.due else None,
        "queue": [slot.key for slot in next.queue],
        "after": [str(slot.end.move) for slot in next.earlier],
        "vehicle": targets.vehicle(turn.seat, turn.vehicle),
        "draft": next.move,
        "kept": {"move": str(kept.turn.move), "outcome": outcome_of(kept, next.covered).written()},
        "changed": bool(next.change),
        "queued": next.queued,
        "refusal": next.refusal,
        "aboard": turn.aboard,
        "point": next.lesson.cue(next.move).point if next.lesson else None,
    }
