"""Seats outlast a removed player, and what waits for a round outlasts its number."""

from contextlib import closing

import pytest

from haulage.table.play import talk
from haulage.table.play.links import guest_links
from haulage.table.refusals import Forbidden
from haulage.table.storage.store import Store
from tests.table.campaign_tables import Seated
from tests.talathen.campaigns import DEAL, buying, campaign, dealt


@pytest.fixture
def seat(tmp_path):
    with closing(Store(tmp_path / "tables.sqlite")) as store:
        yield lambda game: Seated(store, game)


def test_the_others_keep_their_links_when_a_player_is_removed(seat):
    table = seat(dealt())
    table.give("Bo", "pass")
    table.give("GM", "remove Ann: moved away")
    table.restart()
    assert (table.awaited, table.state.players) == ([], "Bo")
    assert table.give("Bo", "finance Fin")["viewer"] == "bo"
    assert table.state.awaited == [1]
    assert guest_links(table.state, table.viewers["GM"]).players == [("Bo", table.viewers["Bo"])]


def test_a_removed_players_link_only_watches_until_that_is_undone(seat):
    table = seat(dealt())
    table.give("GM", "remove Ann: moved away")
    with pytest.raises(Forbidden, match="for watching"):
        table.give("Ann", "pass")
    with pytest.raises(Forbidden, match="for watching"):
        talk.say(table.state, table.viewers["Ann"], "Hello?")
    table.undo()
    assert table.give("Ann", "pass")["passed"] == ["ann"]


def test_a_newcomer_does_not_get_a_removed_players_link(seat):
    table = seat(dealt())
    table.give("GM", "remove Ann: moved away\njoin Ann: another of that name")
    links = dict(guest_links(table.state, table.viewers["GM"]).players)
    assert [links["Bo"].seat, links["Ann"].seat] == [1, 2]
    with pytest.raises(Forbidden):
        table.give("Ann", "pass")


@pytest.mark.parametrize("number", [1, 9])
def test_passes_and_left_orders_outlast_a_new_number_for_the_round(seat, number):
    table = seat(campaign(round=4))
    table.give("Bo", "leave finance Fin")
    table.give("GM", f"adjust round to {number}: we miscounted\n{DEAL}")
    assert table.moves[-1] == "finance fin"
    table.give("Ann", "pass")
    assert table.give("GM", "adjust round by 1: again")["passed"] == ["ann"]


def test_a_renumbered_round_is_reported_under_its_new_number(seat):
    table = seat(buying("buy fuel from production", "next", "hand fuel"))
    table.give("GM", "adjust round to 5: we miscounted\nnext\nnext")
    report = "".join(table.state.hosted.round_report(5)())
    assert "round 5" in report
    assert "The chief of staff holds Fuel." in report
    assert table.state.hosted.round_report(1)() == []
