"""What a Logistico page shows just now: its parts, and the few facts that its script needs."""

from collections.abc import Iterator

from haulage.bots.logistico.warmup import must_compile
from haulage.core.json_files import Json
from haulage.logistico import View
from haulage.logistico.drawing import icons, targets
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.narration import phrases
from haulage.logistico.referee import players_after
from haulage.logistico.round import storage_due
from haulage.logistico.turn import Turn
from haulage.table.logistico import board
from haulage.table.logistico.next_turn import GamePageState, NextTurn, next_turn
from haulage.table.logistico.offers import listed_clicks, options
from haulage.table.logistico.standings import standings
from haulage.table.play.logistico import lesson
from haulage.table.play.logistico.extras import Advice
from haulage.table.play.logistico.hosted import HostedLogistico
from haulage.table.play.logistico.view import GameView, game_view
from haulage.table.web.context import Context
from haulage.table.web.rendering import render
from haulage.table.web.table_page import draw_log, page_update

GameContext = Context[HostedLogistico]


def update(context: GameContext, page: GamePageState) -> Json:
    game = context.read(game_view)
    table, turn = game.table, next_turn(game, page)
    at = table.played if page.at is None else min(page.at, table.played)
    shown = turn if at == table.played else None
    covers = game.shared or page.covering
    covered = turn.covered if turn else covers
    public = game.public_at(at)
    view = public if covered and not game.over else game.with_cards_at(at)
    draft = shown.draft if shown else None
    layout, trips = context.memo(lay_out, view.pack), draft.trips() if draft else {}
    mistake = next((each for each in game.review or () if each.move == at), None)
    advice = (mistake.better,) if mistake else game.hints if shown and shown.may_hint else ()
    called = any(seat in table.awaited for seat in game.own_seats)
    asked = called and game.take_back is not None

    inputs = {"game": game, "view": view, "next": shown, "icons": icons}
    if shown:
        panel = _draft_panel(game, view, shown, trips, page, advice)
    elif at < table.played:
        more = {"at": at, "mistake": mistake, "advice": advice, "owner": context.owner}
        panel = render("logistico/replay.html", **inputs, **more, yours=bool(turn and turn.due))
    elif game.over:
        scores = standings(game.public_at(0), public, game.log)
        panel = render("logistico/scores.html", **inputs, standings=scores, owner=context.owner)
    else:
        panel = context.part(
            "logistico/waiting.html", view=public, icons=icons, seats=game.own_seats
        )
    parts = {
        "turn": panel,
        "hand": render("logistico/hand.html", **inputs, covers=covers, covered=covered),
        "request": _request(context, game, asked),
        **draw_log(context, table, page, game.log[:at], hinted=game.hinted),
        **dict(_panels(context, game, public, shown)),
        **board.draw_places(context.memo, layout, view, draft, trips),
        **board.draw_routes(context.memo, layout, game, at, draft),
        "advised": board.draw_advice(layout, view, advice),
    }
    title = "Your answer is wanted: a take-back" if asked else f"Your turn: {table.status}"
    return page_update(
        context,
        table,
        page,
        parts,
        title=title if called else table.status,
        call="answer" if asked else turn.key if called and turn else None,
        played=table.played,
        at=at,
        over=game.over,
        covering=covers,
        news=" ".join(event.text for event in game.log[at - 1].events) if at else "",
        motions=board.motions(context.memo, layout, game, page.seen, at),
        next=turn and _turn_json(game, turn),
    )


def _draft_panel(
    game: GameView,
    view: View,
    shown: NextTurn,
    trips: dict[str, Turn],
    page: GamePageState,
    advice: tuple[Advice, ...],
) -> str:
    turn = shown.draft.turn
    return render(
        "logistico/turn.html",
        game=game,
        next=shown,
        turn=turn,
        moving=view.due and view.players[view.due.seat].name,
        icons=icons,
        advice=advice,
        phrases=phrases(shown.draft.stages),
        options=list(options(turn)),
        storage=storage_due(turn.rules, players_after(turn)[turn.seat]),
        listing=page.listing,
        clicks=list(listed_clicks(shown.draft, trips)) if page.listing else [],
        lessons=lesson.script().lessons if game.guided else [],
    )


def _request(context: GameContext, game: GameView, asked: bool) -> str:
    table, request = game.table, game.take_back
    compiling = any(table.seats[seat].bot for seat in table.awaited) and must_compile()
    if not (compiling or request):
        return ""
    return render("logistico/request.html", game=game, asked=asked, compiling=compiling)


def _panels(
    context: GameContext, game: GameView, public: View, shown: NextTurn | None
) -> Iterator[tuple[str, str]]:
    """The parts that seldom change, or are the same for most viewers."""
    draft, host = shown and shown.draft.turn, game.table.viewer.is_host
    yield "status", context.part("logistico/status.html", view=public)
    yield "options", context.part("logistico/options.html", host=host, hints=game.hints_allowed)
    yield (
        "prices",
        context.part(
            "logistico/prices.html",
            rules=public.pack.rules,
            final=public.final,
            taken=draft.actions if draft else 0,
            round=draft.start.round if draft else public.round,
        ),
    )
    for seat, player in enumerate(public.players):
        yield (
            f"player-{seat}",
            context.part(
                "logistico/player.html",
                key=seat,
                player=player,
                cargo=draft.cargo if draft and draft.seat == seat else player.cargo,
                bot=game.table.seats[seat].bot,
                you=game.own_seats == (seat,),
                pack=public.pack,
                icons=icons,
            ),
        )


def _turn_json(game: GameView, next: NextTurn) -> Json:
    turn = next.draft.turn
    return {
        "key": next.key,
        "seat": turn.seat,
        "mover": game.mover,
        "vehicle": targets.vehicle(turn.seat, turn.vehicle),
        "draft": next.move,
        "queued": next.queued,
        "refusal": next.refusal,
        "aboard": turn.aboard,
        "point": next.lesson.cue(next.move).point if next.lesson else None,
    }
