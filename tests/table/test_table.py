"""The authority, without sockets."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import fields, is_dataclass
from enum import Enum

import pytest

from haulage.table.play.games import host_game
from haulage.table.play.logistico.view import game_view
from haulage.table.play.table import Table, create_table
from haulage.table.play.talathen.view import CampaignView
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


def within_reach(thing):
    """All that a template could get to through attributes and items, short of private ones."""
    yield thing
    if isinstance(thing, Mapping):
        inside = thing.values()
    elif isinstance(thing, tuple | list):
        inside = thing
    elif is_dataclass(thing):
        inside = [getattr(thing, field.name) for field in fields(thing)]
    else:
        own = {} if isinstance(thing, Enum) else getattr(thing, "__dict__", {})
        inside = [value for name, value in own.items() if not name.startswith("_")]
    for each in inside:
        yield from within_reach(each)


@pytest.mark.parametrize("viewer", [ANN, WATCH])
@pytest.mark.parametrize(
    ("data", "page_view"),
    [(record(), game_view), (campaigns.dealt().record(), CampaignView)],
)
def test_a_page_is_given_no_state_and_no_token_but_its_own(store, data, page_view, viewer):
    with table_of(store, data).reading() as state:
        whole = (state, state.hosted, state.hosted.game, state.hosted.game._state)

        def leaks(thing):
            found = list(within_reach(thing))
            tokens = {each.token for each in state.viewers if any(x is each.token for x in found)}
            return tokens - {viewer.token}, any(type(x) in map(type, whole) for x in found)

        assert leaks(page_view(state, viewer)) == (set(), False)
        assert leaks(state) == ({each.token for each in state.viewers if each != viewer}, True)
