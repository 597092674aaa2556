"""The same deal again, and a group's running score over its rematches."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from haulage.table.play.backup import restore
from haulage.table.play.logistico import rematch, running_score
from haulage.table.play.logistico.person import Person
from haulage.table.storage.purging import purge
from tests.table.solo import DAY, deal, do, ending_at, hand_over, play, state_at, unserved
from tests.table.test_front_door import act, panel, words

FROZEN = Path(__file__).parents[1] / "frozen"


@pytest.fixture
def tables(tmp_path):
    with unserved(tmp_path / "tables.sqlite") as tables:
        yield tables


def shown(tables, token):
    score, names = ending_at(tables, token).score, state_at(tables, token).hosted.game.names
    return score.games, {names[seat]: (own.wins, own.money) for seat, own in score.ranked}


def added_up(ends):
    wins = Counter(end.players[seat].name for end in ends for seat in end.winners)
    players = [player for end in ends for player in end.players]
    return len(ends), {
        name: (wins[name], sum(player.money for player in players if player.name == name))
        for name in {player.name for player in players}
    }


def erase(tables, token):
    (table := tables.find(token)).delete()
    running_score.hand_on(tables.store, table.number)
    purge(tables.store.database, table.number)


def test_the_same_deal_keeps_every_seat_and_the_bots_answer_alike(tables):
    tokens = deal(tables, None, "gentle", None, remote=True)
    ann, _, cy = tokens.seats
    play(tables, ann)
    again = do(tables, cy, rematch.propose, tables, same_deal=True)
    assert do(tables, ann, rematch.standing, tables).proposal == "Cy proposes the same deal again."
    joined = do(tables, ann, rematch.propose, tables)  # too late for a new deal
    state = state_at(tables, again)
    assert [state.viewer(token).seat for token in (joined, again)] == [0, 2]
    assert (state.played, [seat.remote for seat in state.seats]) == (0, [True] * 3)
    play(tables, again)
    assert state.hosted.game.record() == state_at(tables, ann).hosted.game.record()


def test_the_score_follows_each_player_through_a_purge_and_a_backup(tables, tmp_path):
    token, ends = deal(tables, None, None, "gentle").host, []
    for same_deal in (False, True, False, False):
        ends.append(play(tables, token))
        assert shown(tables, token) == added_up(ends)
        token, before = do(tables, token, rematch.propose, tables, same_deal=same_deal), token
        erase(tables, before)
    with unserved(tmp_path / "elsewhere.sqlite") as elsewhere:
        deal(elsewhere, None, None)
        restore(tables.store, elsewhere.store, replace=False)
        ends.append(play(elsewhere, token))
        games, score = shown(elsewhere, token)
    assert (games, score) == added_up(ends)
    assert [*score.values()] == sorted(score.values(), reverse=True)


@pytest.mark.parametrize("fate", ["kept", "deleted", "purged", "restored"])
def test_a_chain_of_an_earlier_release_has_its_score(tables, tmp_path, fate):
    with unserved(Path(shutil.copy(FROZEN / "tables-6-rematches.sqlite", tmp_path))) as earlier:
        hosts = [each.host for each in sorted(earlier.store.listings())]
        ends = [play(earlier, host) for host in hosts]
        if fate == "deleted":
            earlier.find(hosts[1]).delete()
        elif fate == "purged":
            erase(earlier, hosts[1])
        elif fate == "restored":
            deal(tables, None, None)
            restore(earlier.store, tables.store, replace=False)
        here = tables if fate == "restored" else earlier
        assert shown(here, hosts[2]) == added_up(ends[:3])
        assert do(here, hosts[0], rematch.standing, here).proposal == "The host proposes a rematch."
        assert shown(here, hosts[0]) == added_up(ends[:1])
        fourth = do(here, hosts[2], rematch.propose, here)
        ends.append(play(here, fourth))
        assert shown(here, fourth) == added_up(ends)


def test_the_standings_show_the_score_from_the_second_game_on(tables, server):
    first = deal(tables, None, None, remote=True)
    ends = [play(tables, first.host)]
    ann = do(tables, first.seats[0], rematch.propose, tables)
    ends.append(play(tables, ann, "gentle"))
    hand_over(tables, server)
    assert "running-score" not in panel(server, first.host)
    text = words(panel(server, ann))
    assert "After 2 games" in text
    for name, (wins, money) in added_up(ends)[1].items():
        assert f"{name} {wins} {money}" in text
    watch = do(tables, first.watch, rematch.join, tables)
    assert "Same deal again" not in panel(server, watch)
    assert act(server, watch, "same-deal").status_code == 403
    assert server.view(act(server, ann, "same-deal").json()["token"])["seat"] == 1


def test_a_database_with_a_guests_day_its_par_and_a_rematch(tmp_path):
    with unserved(Path(shutil.copy(FROZEN / "tables-7.sqlite", tmp_path))) as tables:
        guest = Person(tables, ["logistico-ann"])
        [first] = guest.tries(DAY)
        assert first.line.startswith("Logistico 2026-12-29: 91 Logi")
        assert guest.record.outcomes == {"greedy": {"won": 1}}
        play(tables, second := do(tables, first.token, rematch.join, tables))
        score, _, caveats = ending_at(tables, second)
        assert (score.games, score.seats[2].money, caveats) == (2, 2 * 91, ["a repeated deal"])
        assert tables.store.database.rows("SELECT * FROM pars") == [(str(DAY), 100)]
