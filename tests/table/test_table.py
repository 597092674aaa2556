"""The authority, without sockets."""

from contextlib import closing

import pytest

from haulage.table.play.games import host_game
from haulage.table.play.table import Table, create_table
from haulage.table.refusals import Forbidden, Stale
from haulage.table.storage.store import Store
from haulage.table.storage.viewer import Role, Viewer
from tests.logistico.positions import record
from tests.talathen import campaigns

HOST, WATCH, ANN = Viewer(Role.HOST), Viewer(Role.WATCH), Viewer(Role.SEAT, 0)
BOT = Viewer(Role.SEAT, 1, "greedy")


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "tables.sqlite")) as store:
        yield store


def table_of(store, data):
    return Table(store, create_table(store, host_game(data, 7, {}), 7, [HOST, WATCH, ANN, BOT]))


def bot_is_due(store):
    [listing] = store.listings()
    return listing.bot_due


def test_a_bot_plays_only_its_own_turns_and_nobody_else_plays_them(store):
    table = table_of(store, record())
    table.play_bot()
    assert (table.view(ANN.token)["played"], bot_is_due(store)) == (0, False)
    table.play(ANN.token, "rest", 0)
    with pytest.raises(Forbidden):
        table.play(BOT.token, "rest", 1)
    assert bot_is_due(store)
    table.play_bot()
    assert table.view(ANN.token)["played"] == 2


def test_a_game_beyond_the_bots_says_so_and_goes_on(store):
    table = table_of(store, record(goods={"n1": ["red"] * 64, "e1": ["red"] * 64}, moves=["rest"]))
    table.play_bot()
    view = table.view(ANN.token)
    assert view["played"] == 2
    assert "128 red goods" in view["notices"][0]


def test_an_undo_raises_the_version_and_the_same_deal_comes_again(store):
    table = table_of(store, campaigns.record())
    first = table.play(HOST.token, "deal", 0)
    with table.changing() as state:
        state.rewind(0)
    reloaded = Table(store, table.number)
    assert reloaded.view(HOST.token) == table.view(HOST.token)
    assert (reloaded.view(HOST.token)["version"], reloaded.view(HOST.token)["played"]) == (2, 0)
    with pytest.raises(Stale):
        reloaded.play(HOST.token, "deal", 0)
    assert reloaded.play(HOST.token, "deal", 2) == first | {"version": 3}
    assert Table(store, table.number).view(HOST.token) == first | {"version": 3}
