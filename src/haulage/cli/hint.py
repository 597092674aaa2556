from typing import Annotated

import typer

from haulage.cli.output import AsJson, answer
from haulage.cli.replay import RecordFile


def hint(
    record: RecordFile,
    bot: Annotated[str | None, typer.Option(help="greedy (the default) or random.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same move.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Give a bot's choice for the Logistico turn that is due."""
    from haulage import catalog, logistico

    adviser, game = catalog.bot(bot or catalog.DEFAULT_BOT), logistico.load(record)
    move = adviser(game.view(game.seat), seed)
    answer(as_json, {"move": str(move)}, str(move), f"  {game.play(move)[0].text}")
