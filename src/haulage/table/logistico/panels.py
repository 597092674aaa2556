"""The panels beside the board: the log, the players and the prices."""

from haulage.logistico.drawing import icons
from haulage.table.logistico.log import draw_entry
from haulage.table.logistico.next_turn import GamePageState
from haulage.table.logistico.shown import Shown
from haulage.table.play.logistico.hosted import HostedLogistico
from haulage.table.web.context import Context
from haulage.table.web.table_page import draw_log


def draw_panels(
    context: Context[HostedLogistico], page: GamePageState, shown: Shown
) -> dict[str, str]:
    """The parts that seldom change, or are the same for most viewers."""
    game, public, turn = shown.game, shown.public, shown.draft.turn if shown.draft else None
    host, log = game.table.viewer.is_host, game.log[: shown.at]
    return {
        **draw_log(
            context, game.table, page, log, draw_entry, history=public.history, hinted=game.hinted
        ),
        "status": context.part("logistico/status.html", view=public),
        "options": context.part("logistico/options.html", host=host, hints=game.hints_allowed),
        "prices": context.part(
            "logistico/prices.html",
            rules=public.pack.rules,
            final=public.final,
            taken=turn.actions if turn else 0,
            round=turn.start.round if turn else public.round,
        ),
    } | {
        f"player-{seat}": context.part(
            "logistico/player.html",
            key=seat,
            player=player,
            cargo=turn.cargo if turn and turn.seat == seat else player.cargo,
            bot=game.table.seats[seat].bot,
            you=game.own_seats == (seat,),
            pack=public.pack,
            icons=icons,
        )
        for seat, player in enumerate(public.players)
    }
