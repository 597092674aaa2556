"""The deal of the day, its par and its line to share, and the limits on a guest's games."""

import asyncio
import json
import time
from datetime import UTC, date, datetime, timedelta, timezone
from functools import partial
from hashlib import sha256
from unittest.mock import Mock

import pytest

from haulage.table.play import deadlines, host_actions, links
from haulage.table.play.logistico import actions, daily, guest_games, guest_lesson, par, rematch
from haulage.table.play.logistico import undo as take_backs
from haulage.table.play.logistico.person import Person
from haulage.table.refusals import Forbidden
from haulage.table.storage.database import StoreFailure
from haulage.table.storage.deals import keep_par
from haulage.table.storage.friends import add_friend, all_friends, revoke
from haulage.table.storage.listings import Lists
from haulage.table.storage.rows import Origin
from tests.logistico.positions import record
from tests.table.solo import DAY, KEY, deal, do, ending_at, money, play, state_at, unserved


@pytest.fixture
def tables(tmp_path):
    with unserved(tmp_path / "tables.sqlite") as tables:
        yield tables


def start(tables, *tokens, day=DAY, key=None, name="Zoë"):
    return Person(tables, tokens, key).play_daily(day, name)


def days(count):
    return [DAY + timedelta(days=later) for later in range(count)]


def test_a_days_game_is_the_same_in_every_release_whoever_plays_it(tables):
    """These figures were noted from the first release that had it, and must never change."""
    guest = start(tables, deal(tables, None, None).seats[0], name="bo")
    for token in (start(tables, key=KEY), guest):
        end, game = play(tables, token), state_at(tables, token).hosted.game
        digest = sha256(json.dumps(game.moves).encode()).hexdigest()[:12]
        assert (daily.seat_on(DAY), money(end), digest) == (2, [70, 61, 91, 81], "c90227c47725")
        assert len({name.casefold() for name in game.names}) == 4


def test_days_differ_in_their_deals_and_seats():
    games = [daily.game_of(day) for day in days(30)]
    assert len({json.dumps(game.deal().record()["setup"]) for game in games}) == 30
    assert {game.seat for game in games} == {0, 1, 2, 3}


def test_every_time_zone_has_its_own_day_and_a_wrong_clock_the_nearest():
    for hour in range(24):
        now = datetime(2026, 12, 31, hour, 30, tzinfo=UTC)
        local = [now.astimezone(timezone(timedelta(hours=h))).date() for h in range(-12, 15)]
        assert [daily.nearest_day(day, now) for day in local] == local
        assert [daily.nearest_day(day, now) for day in (date.min, date.max)] == local[::26]


def test_par_is_worked_out_once_in_turns_and_is_what_its_bot_gets_at_the_table(tables, monkeypatch):
    monkeypatch.setattr(par, "BOT", "gentle")
    token = start(tables, key=KEY)
    own = money(play(tables, token, "gentle"))[daily.seat_on(DAY)]
    turns, play_turn = [], par.play_turn
    monkeypatch.setattr(par, "play_turn", lambda *given: turns.append(play_turn(*given)))
    table = tables.find(token)

    async def ask_thrice():
        await tables.start()
        revision = table.revision
        assert [par.wanted(tables, DAY) for _ in range(3)] == [None] * 3
        while table.revision == revision:  # Its pages are told.
            await asyncio.sleep(0.01)
        await tables.stop()

    asyncio.run(asyncio.wait_for(ask_thrice(), 120))
    assert (par.wanted(tables, DAY), len(turns)) == (own, state_at(tables, token).played)


def test_the_line_gives_the_money_par_and_place(tables):
    for day, style in zip(days(3), ("greedy", "gentle", "idle"), strict=True):
        keep_par(tables.store.database, str(day), 70)
        token = start(tables, key=KEY, day=day)
        final = money(play(tables, token, style))
        own = final[daily.seat_on(day)]
        place = ("1st", "2nd", "3rd", "4th")[sorted(final, reverse=True).index(own)]
        place = f"joint {place}" if final.count(own) > 1 else place
        gap = f"{own - 70:+}".replace("-", "−").replace("+0", "0")
        line = (
            f"Logistico {day}: {own} Logi, par 70 ({gap}), {place} of 4"
            " · first try, no hints, no take-backs"
        )
        assert ending_at(tables, token).daily.line == line
        assert Person(tables, [], KEY).tries(day) == [(token, line)]


def take_hint(tables, token):
    with tables.find(token).changing() as state:
        state.hosted.extras.hinted += (state.played,)


def take_back(tables, token):
    move = state_at(tables, token).played
    play(tables, token, until=move + 2)
    do(tables, token, take_backs.ask, move)


def hand_to_a_bot_and_back(tables, token):
    seat = state_at(tables, token).seats[daily.seat_on(DAY)].token
    for bot in ("greedy", None):
        do(tables, token, actions.change_player, seat, bot, False)


def miss_the_deadline(tables, token):
    do(tables, token, host_actions.set_deadline, 60)
    deadlines.enforce(tables.find(token), time.time() + 61)


@pytest.mark.parametrize(
    ("deeds", "said"),
    [
        ([take_hint, take_back, take_back], "1 hint, 2 take-backs"),
        ([lambda tables, token: tables.find(token).record(token)], "a copy with all cards shown"),
        ([hand_to_a_bot_and_back], "a seat that changed hands"),
        ([miss_the_deadline], "a turn left to a bot"),
    ],
)
def test_help_is_in_the_line_and_keeps_the_game_out_of_the_record(tables, deeds, said):
    token = start(tables, key=KEY)
    play(tables, token, until=daily.seat_on(DAY))
    for deed in deeds:
        deed(tables, token)
    tables.find(token).reload()
    play(tables, token)
    ended = ending_at(tables, token)
    assert (ended.daily.line.split(" · ")[1], ", ".join(ended.caveats)) == (said, said)
    assert Person(tables, [], KEY).record[:2] == ({}, 1)


def test_a_copy_that_is_taken_while_nothing_can_be_saved_is_in_the_line(tables, monkeypatch):
    token = start(tables, key=KEY)
    with monkeypatch.context() as full_disk:
        full_disk.setattr(tables.store, "save", Mock(side_effect=StoreFailure("It is full.")))
        tables.find(token).record(token)
    play(tables, token)
    assert ending_at(tables, token).caveats == ["a copy with all cards shown"]


def test_a_day_is_dealt_once_and_any_later_try_says_that_it_is_one(tables):
    first = start(tables, key=KEY)
    assert start(tables, key=KEY) == first
    tables.find(first).delete()
    second = start(tables, key=KEY)
    play(tables, second)
    third = do(tables, second, rematch.propose, tables, same_deal=True)
    assert start(tables, key=KEY) == third
    play(tables, third)
    lines = [line for _, line in Person(tables, [], KEY).tries(DAY)]
    assert [line.split(" · ")[1] for line in lines] == ["a repeated deal"] * 2
    rematched = do(tables, third, rematch.propose, tables)
    assert state_at(tables, rematched).origin.deal == (None, False)
    assert state_at(tables, rematched).settings.title == ""


def test_a_guests_game_is_found_by_its_seat_and_by_nobody_else(tables):
    tokens = deal(tables, None, None, remote=True)
    ann, bo = tokens.seats
    game = start(tables, ann)
    assert state_at(tables, game).viewer(game).seat == daily.seat_on(DAY)
    assert start(tables, ann) == start(tables, game) == game
    for others in ([bo], [tokens.host], [tokens.watch]):
        assert Person(tables, others).tries(DAY) == []
    assert Person(tables, [], KEY).tries(DAY) == []
    assert sum(Lists(tables.store.database, None, []).counts().values()) == 1

    # Whoever is given a game's link gets none of the seat's other games, nor the seat theirs.
    second, third = days(3)[1:]
    assert start(tables, ann, day=second) != start(tables, game, day=second)
    start(tables, game, day=third)
    assert Person(tables, [ann]).tries(third) == []


def test_a_guest_needs_a_players_link_that_still_works(tables):
    friend = add_friend(tables.store.database, "Dev", 9).id
    tables_of = [deal(tables, None, None, friend=friend) for _ in range(3)]
    endings = [
        lambda tokens: do(tables, tokens.host, links.replace_link, tokens.seats[0]),
        lambda tokens: tables.find(tokens.host).delete(),
        lambda _: revoke(tables.store.database, friend),
    ]
    for tokens, end in zip(tables_of, endings, strict=True):
        seat = tokens.seats[0]
        held = [seat, start(tables, seat), do(tables, seat, guest_lesson.take, tables)]
        assert all(Person(tables, [token]).may_start for token in held)
        end(tokens)
        with pytest.raises(Forbidden, match="needs a player's link"):
            start(tables, *held, tokens.watch, "nothing", day=DAY + timedelta(1))


def test_a_friend_spends_a_table_only_without_a_link(tables):
    key = Origin(friend=add_friend(tables.store.database, "Dev", 1).id)
    assert Person(tables, [], key).spends_a_table
    first = start(tables, key=key)
    assert not Person(tables, [first], key).spends_a_table
    start(tables, first, key=key, day=DAY + timedelta(1))
    assert all_friends(tables.store.database)[0].started == 1
    assert Person(tables, [], KEY).tries(DAY) == []


def test_a_seats_games_share_its_limit_and_only_its_latest_are_kept(tables, monkeypatch):
    monkeypatch.setattr(guest_games, "MOST_IN_A_DAY", 3)
    monkeypatch.setattr(guest_games, "MOST_KEPT", 3)
    ann, bo = deal(tables, None, None).seats
    first, second, third, fourth = (partial(start, tables, day=day) for day in days(4))
    games = [first(ann)]
    lesson = do(tables, games[0], guest_lesson.take, tables)
    games += [second(games[0]), third(lesson)]
    play(tables, games[2], "idle")
    for ask in (partial(fourth, ann), partial(do, tables, games[2], rematch.propose, tables)):
        with pytest.raises(Forbidden, match="in 24 hours"):
            ask()
    fourth(bo)

    monkeypatch.setattr(guest_games, "DAY", -60)
    games.append(do(tables, games[2], rematch.propose, tables))
    kept = [tables.store.table_of(token) is not None for token in (lesson, *games, ann)]
    assert kept == [False, False, True, True, True, True]
    assert state_at(tables, games[3]).viewer(games[3]).bot is None


def test_bad_requests_are_refused_and_a_stranger_is_told_what_is_needed(server):
    server.http.cookies.clear()
    seat = server.open(record())["seats"][0]

    def post(path, **changes):
        body = {"tokens": [seat], "day": str(DAY), "name": "Zoë"} | changes
        return server.http.post(path, json=body)

    assert "cannot be blank" in post("/daily/play", name="\u200b").json()["error"]
    for bad in ({"day": "2026-02-30"}, {"tokens": [seat] * 201}, {"tokens": ["\ud7ff"]}):
        assert post("/daily", **bad).status_code == 422
    assert "no longer suggests" in post("/next-level/play").json()["error"]
    assert post("/daily/play", tokens=[]).status_code == 403
    strangers = post("/daily", tokens=[]).json()["parts"]["today"]
    assert ("open a player's link" in strangers, "to set par" in strangers) == (True, False)
    assert post("/daily", day="9999-12-31").json()["day"] < "9999"
