"""A buyer takes back their own purchases, and nothing of anybody else's. Ann directs."""

from contextlib import closing

import pytest

from haulage.core.refusal import Refusal
from haulage.table.play.talathen.undo import last_own_step, take_back
from haulage.table.refusals import Stale
from haulage.table.storage.store import Store
from tests.table.campaign_tables import Seated
from tests.talathen import campaigns

ROPE, GRANT = "buy rope from naboo", "buy grant from naboo"


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "haulage.sqlite")) as store:
        yield store


@pytest.fixture
def table(store):
    return Seated(store, campaigns.buying())


def undo(table, who, version=None):
    with table.table.changing() as state:
        take_back(state, table.viewers[who], state.version if version is None else version)


def refused(table, who):
    before = table.moves, table.state.stored_extras
    assert last_own_step(table.state.hosted, table.viewers[who]) is None
    with pytest.raises(Refusal):
        undo(table, who)
    return (table.moves, table.state.stored_extras) == before


@pytest.mark.parametrize("who", ["Ann", "GM"])
def test_several_are_taken_back_in_turn_over_restarts_and_the_log_tells_each(table, who):
    views = []
    for order in (ROPE, GRANT, "close"):
        views.append(table.view)
        table.give(who, order)
    told = [entry.events[0].text for entry in table.state.hosted.game.log()[-3:]]
    for view in reversed(views):
        table.restart()
        undo(table, who)
        assert table.view == view
    assert refused(table, who)  # The step before turned up Naboo's cards.
    name = "The GM" if who == "GM" else who
    notices = [notice.text for notice in table.state.notices]
    assert notices == [f"{name} took back: “{text}”" for text in reversed(told)]


@pytest.mark.parametrize("who", ["Bo", "GM", "watch"])
def test_nobody_else_takes_it_back(table, who):
    table.give("Ann", ROPE)
    assert refused(table, who)


def test_a_watcher_is_not_taken_for_the_gm(table):
    table.give("GM", ROPE)
    assert refused(table, "watch")


@pytest.mark.parametrize(
    ("who", "order"),
    [
        ("Bo", "donate 1 from Bo"),
        ("Bo", "pass"),
        ("Ann", "pass"),
        ("GM", "pass Bo"),
        ("GM", "next"),
        ("GM", "plant codes on varn: a secret"),
        ("GM", ROPE),
    ],
)
def test_it_stands_once_play_has_gone_on(table, who, order):
    table.give("Ann", ROPE)
    table.give(who, order)
    assert refused(table, "Ann")


def test_it_stands_after_a_missed_deadline_and_after_the_gms_undo(table):
    table.give("Ann", ROPE)
    table.lapse("Bo")
    assert refused(table, "Ann")
    table.give("Ann", ROPE)
    table.undo()
    assert refused(table, "Ann")


def test_a_refused_list_of_orders_changes_nothing(table):
    table.give("Ann", ROPE)
    with pytest.raises(Refusal):
        table.give("Bo", "donate 1 from Bo\ndonate 1 from Bo")
    undo(table, "Ann")
    assert table.moves == []


def test_a_request_that_is_repeated_or_stale_takes_back_no_other_purchase(table):
    table.give("Ann", f"{ROPE}\n{GRANT}")
    version = table.state.version
    undo(table, "Ann", version)
    with pytest.raises(Stale):
        undo(table, "Ann", version)
    table.give("Ann", ROPE)
    with pytest.raises(Stale):
        undo(table, "Ann", version)
    assert table.moves == [ROPE, ROPE]


def test_an_earlier_pass_of_another_stands_and_the_buyers_own_does_not_return(store):
    table = Seated(store, campaigns.buying("donate 1 from Bo"))
    table.give("Ann", "pass")
    table.give("Ann", ROPE)
    undo(table, "Ann")
    assert table.awaited == ["Ann"]
    table = Seated(store, campaigns.buying())
    table.give("Bo", "pass")
    table.give("Ann", ROPE)
    undo(table, "Ann")
    assert table.awaited == ["Ann"]


def test_a_phase_that_moved_on_by_itself_comes_back_and_then_moves_on_again(store):
    table = Seated(store, campaigns.buying("donate 1 from Bo", "adjust treasury to 1: poor"))
    table.auto_advance()
    table.give("Ann", ROPE)
    assert table.at == (1, "staff")
    undo(table, "Ann")
    assert (table.at, table.awaited, table.moves) == ((1, "purchases"), ["Ann"], [])
    table.give("Ann", "pass")
    assert table.at == (1, "staff")


def test_no_deal_is_taken_back(store):
    table = Seated(store, campaigns.buying("donate 1 from Bo", "adjust treasury to 1: poor"))
    table.auto_advance()
    table.give("Ann", "buy charter from naboo")
    assert table.at == (2, "commanders")
    assert refused(table, "Ann")
