"""The panel of a finished game."""

from haulage.logistico.drawing import icons
from haulage.table.logistico.shown import Shown
from haulage.table.logistico.standings import standings
from haulage.table.play.logistico import rematch
from haulage.table.play.logistico.ending import ending
from haulage.table.play.logistico.hosted import HostedLogistico
from haulage.table.play.tables import Tables
from haulage.table.web.context import Context
from haulage.table.web.rendering import render


def draw_scores(context: Context[HostedLogistico], shown: Shown) -> str:
    game, tables = shown.game, context.service(Tables)
    return render(
        "logistico/scores.html",
        **vars(shown),
        icons=icons,
        standings=standings(game.public_at(0), shown.public, game.log),
        rematch=context.read(rematch.standing, tables),
        ending=context.read(ending, tables),
    )
