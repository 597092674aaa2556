"""A guest's own games against bots, and the limits on them."""

import threading
import time
from collections.abc import Callable

from haulage.table.play.tables import Tables
from haulage.table.refusals import Forbidden
from haulage.table.storage.guest_games import add_game, games_of, remove_game, sponsor_of
from haulage.table.storage.lessons import lesson_of
from haulage.table.storage.purging import purge
from haulage.table.storage.tokens import Tokens

MOST_IN_A_DAY, MOST_KEPT = 12, 60  # for each sponsor
DAY = 24 * 60 * 60
NO_SPONSOR = (
    "A game of your own needs a player's link to a table here, and you have none that still works. "
    "Ask your host for one."
)
TOO_MANY = (
    f"A guest can start {MOST_IN_A_DAY} games in 24 hours, and your link has started as many. "
    "Carry on with one of them, or come back tomorrow."
)

_opening = threading.Lock()  # One sponsor's games can ask at once, by links of their own.


def open_game(tables: Tables, asker: str, seat: int, open_table: Callable[[], Tokens]) -> Tokens:
    """Open a table at which the link `asker` gets a seat, and erase its sponsor's oldest."""
    database = tables.store.database
    with _opening:
        if not (sponsor := sponsor_of(database, asker)):
            raise Forbidden(NO_SPONSOR)
        games = games_of(database, sponsor)
        if sum(game.opened > time.time() - DAY for game in games) >= MOST_IN_A_DAY:
            raise Forbidden(TOO_MANY)
        tokens = open_table()
        add_game(database, sponsor, tokens.seats[seat], direct=asker == sponsor.token)
        for game in games[MOST_KEPT - 1 :]:
            if game.token != asker:
                _erase(tables, game.token)
    return tokens


def _erase(tables: Tables, token: str) -> None:
    """Purge a game and its lesson. It waits for no table's lock, as the asker's may be held."""
    store = tables.store
    lesson = lesson_of(store.database, token)
    for link in (lesson.token, token) if lesson else (token,):
        if (table := store.table_of(link)) is not None:
            store.delete(table)
            purge(store.database, table)
    remove_game(store.database, token)
