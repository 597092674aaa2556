"""The authority, without sockets."""

import sqlite3
from contextlib import closing

import pytest

from haulage.table.present import sit_down
from haulage.table.store import Store, StoreFailure
from haulage.table.table import Table, create_table
from haulage.table.viewer import Forbidden, Role, Stale, Viewer
from tests.logistico.positions import record
from tests.refusals import refused
from tests.talathen import campaigns

HOST, WATCH, ANN = Viewer(Role.HOST), Viewer(Role.WATCH), Viewer(Role.SEAT, 0)
BOT = Viewer(Role.SEAT, 1, "greedy")


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "tables.sqlite")) as store:
        yield store


def table_of(store, data):
    return Table(store, create_table(store, sit_down(data, 7), 7, [HOST, WATCH, ANN, BOT]))


def test_a_move_that_cannot_be_stored_did_not_happen(store):
    table = table_of(store, record())
    before = table.view(ANN.token)
    store._db.execute("PRAGMA query_only = ON")
    with pytest.raises(StoreFailure, match="Nothing was changed"):
        table.play(ANN.token, "move e1", 0)
    assert table.view(ANN.token) == before
    store._db.execute("PRAGMA query_only = OFF")
    assert table.play(ANN.token, "move e1", 0)["played"] == 1


def test_a_bot_plays_only_its_own_turns_and_nobody_else_plays_them(store):
    table = table_of(store, record())
    table.play_bot()
    assert (table.view(ANN.token)["played"], store.waiting_for_bots()) == (0, [])
    table.play(ANN.token, "rest", 0)
    with pytest.raises(Forbidden):
        table.play(BOT.token, "rest", 1)
    assert store.waiting_for_bots() == [table.number]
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
    with table.changing() as now:
        now.rewind(0)
    reloaded = Table(store, table.number)
    assert reloaded.view(HOST.token) == table.view(HOST.token)
    assert (reloaded.view(HOST.token)["version"], reloaded.view(HOST.token)["played"]) == (2, 0)
    with pytest.raises(Stale):
        reloaded.play(HOST.token, "deal", 0)
    assert reloaded.play(HOST.token, "deal", 2) == first | {"version": 3}
    assert Table(store, table.number).view(HOST.token) == first | {"version": 3}


def test_a_newer_database_is_refused_untouched(tmp_path):
    path = tmp_path / "tables.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 3")
    before = path.read_bytes()
    with refused(saying="newer release"):
        Store(path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "tables.sqlite").write_text("Dear diary, " * 20)
    with refused(saying="tables.sqlite: file is not a database"):
        Store(tmp_path / "tables.sqlite")
