"""Tables with no server, whose bots move at once, for playing many whole games."""

from contextlib import closing, contextmanager
from datetime import date
from types import SimpleNamespace

from haulage import catalog
from haulage.logistico.game import built_in_map, dealt
from haulage.logistico.options import idle
from haulage.logistico.view import own_turn
from haulage.table.play.backup import restore
from haulage.table.play.logistico.ending import ending
from haulage.table.play.tables import Tables
from haulage.table.storage.rows import Deal, Origin
from haulage.table.storage.store import Store
from haulage.table.storage.viewer import Role, Viewer

DAY = date(2026, 12, 29)
KEY = Origin()  # the owner's
SMALL = built_in_map("three-sisters")


@contextmanager
def unserved(path):
    """No bot is woken here, and no par worked out."""
    with closing(Store(path)) as store:
        store.database.rows("PRAGMA synchronous = OFF")
        tables = Tables(store)
        tables._loop = SimpleNamespace(call_soon_threadsafe=lambda *_: None)
        yield tables


def hand_over(tables, server):
    """Add the tables to a running server's."""
    with closing(Store(server.data / "haulage.sqlite")) as store:
        restore(tables.store, store, replace=False)


def deal(tables, *bots, seed=1, remote=False, friend=None):
    """A table as the set-up form opens it. None is a person."""
    record = dealt(SMALL, ["Ann", "Bo", "Cy"][: len(bots)], seed).record()
    seats = [Viewer(Role.SEAT, bot=bot, remote=remote) for bot in bots]
    return tables.open(record, seats, origin=Origin(friend=friend, deal=Deal()), seed=seed)


def do(tables, token, action, *args, **more):
    with tables.find(token).changing() as state:
        return action(state, state.viewer(token), *args, **more)


def state_at(tables, token):
    with tables.find(token).reading() as state:
        return state


def ending_at(tables, token):
    return do(tables, token, ending, tables)


def play(tables, token, style="greedy", until=None):
    """Play on, with every person playing as a bot would or else "idle", and give the last view."""
    table, state = tables.find(token), state_at(tables, token)
    while not (game := state.hosted.game).over and state.played != until:
        view = game.view(game.seat)
        if state.bot_due:
            table.play_bot()
        else:
            bot = catalog.BOTS.get(style)
            move = bot(view, state.bots_seed) if bot else idle(own_turn(view)).move
            table.play(state.seats[game.seat].token, str(move), state.version, view=False)
    return game.view()


def money(view):
    return [player.money for player in view.players]
