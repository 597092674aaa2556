"""Par: the money that `expert` ends with in the player's seat at the deal of the day."""

import asyncio
from datetime import date
from functools import partial

from haulage import catalog
from haulage.core.chance import Chance
from haulage.core.version import VERSION
from haulage.logistico import Game
from haulage.table.play.logistico import daily
from haulage.table.play.logistico.solo_game import SoloGame
from haulage.table.play.tables import Tables
from haulage.table.storage.deals import keep_par, stored_par

BOT = "expert"


def known(tables: Tables, day: date) -> int | None:
    return stored_par(tables.store.database, day.isoformat(), VERSION)


def wanted(tables: Tables, day: date) -> int | None:
    """Par, if it is known. If not, the bots work it out, and the open pages are then told."""
    if (money := known(tables, day)) is None:
        tables.start_once(("par", day), partial(_work_out, tables, day))
    return money


def play_turn(game: Game, solo: SoloGame, stand_in: str) -> None:
    """Play the turn that is due as it would go at the table, with a bot in the person's seat."""
    bot = catalog.bot(stand_in if game.seat == solo.seat else solo.rival)
    game.play(bot(game.view(game.seat), Chance.seeded(solo.seed).of("bots").number()))


async def _work_out(tables: Tables, day: date) -> None:
    if await asyncio.to_thread(known, tables, day) is not None:
        return  # It was finished while this was being asked for.
    solo = await asyncio.to_thread(daily.game_of, day)
    game = await asyncio.to_thread(solo.deal)
    while not game.over:
        await tables.bot_queue.take_turn(partial(play_turn, game, solo, BOT), lambda: True)
    money = game.view().players[solo.seat].money
    await asyncio.to_thread(keep_par, tables.store.database, day.isoformat(), VERSION, money)
    await asyncio.to_thread(tables.refresh_pages)
