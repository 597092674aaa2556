from typing import Annotated

import typer

from haulage.cli.bots import bot_name, wait_for_bots
from haulage.cli.output import AsJson, answer
from haulage.cli.replay import RecordFile
from haulage.cli.sources import read_record

BOTS = "random, gentle, greedy (the default), planner, scout, expert, or FILE.py:FUNCTION."


def hint(
    record: RecordFile,
    bot: Annotated[str | None, typer.Option(help=BOTS)] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same move.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Give a bot's choice for the Logistico turn that is due."""
    from haulage import catalog
    from haulage.logistico.game import from_record

    name = bot_name(bot or catalog.DEFAULT_BOT)
    adviser, game = catalog.any_bot(name), from_record(read_record(record))
    wait_for_bots([] if game.over else [name])
    move = adviser(game.view(game.seat), seed)
    answer(as_json, {"move": str(move)}, str(move), f"  {game.play(move)[0].text}")
