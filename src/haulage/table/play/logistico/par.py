"""Par: the money that `expert` ended with in the player's seat at the deal of the day."""

import asyncio
import logging
from datetime import date
from functools import partial

from haulage import catalog
from haulage.core.chance import Chance
from haulage.logistico import Game
from haulage.table.play.logistico import daily
from haulage.table.play.logistico.solo_game import SoloGame
from haulage.table.play.tables import Tables
from haulage.table.storage.deals import keep_par, stored_par

BOT = "expert"
RETRY_PAUSE = 60  # seconds

logger = logging.getLogger(__name__)


def wanted(tables: Tables, day: date) -> int | None:
    """Par, if it is known. If not, the bots work it out, and the open pages are then told."""
    if (money := _known(tables, day)) is None:
        tables.start_side_job(("par", day), partial(_work_out, tables, day))
    return money


def play_turn(game: Game, solo: SoloGame, stand_in: str) -> None:
    """Play the turn that is due as it would go at the table, with a bot in the person's seat."""
    bot = catalog.bot(stand_in if game.seat == solo.seat else solo.rival)
    game.play(bot(game.view(game.seat), Chance.seeded(solo.seed).of("bots").number()))


async def _work_out(tables: Tables, day: date) -> None:
    try:
        if await asyncio.to_thread(_known, tables, day) is None:  # It may have been found since.
            money = await _play(tables, await asyncio.to_thread(daily.game_of, day))
            await asyncio.to_thread(keep_par, tables.store.database, day.isoformat(), money)
            await asyncio.to_thread(tables.refresh_pages)
    except Exception:
        logger.exception("Par for %s could not be worked out.", day)
        await asyncio.sleep(RETRY_PAUSE)  # Pages go on asking for it.


async def _play(tables: Tables, solo: SoloGame) -> int:
    game = await asyncio.to_thread(solo.deal)
    while not game.over:
        await tables.side_jobs.step(partial(play_turn, game, solo, BOT))
    return game.view().players[solo.seat].money


def _known(tables: Tables, day: date) -> int | None:
    return stored_par(tables.store.database, day.isoformat())
