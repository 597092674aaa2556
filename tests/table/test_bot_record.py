"""A person's record against each bot, and the suggestion to move up."""

import re
import shutil
from pathlib import Path
from random import Random

import pytest

from haulage import catalog
from haulage.table.play.logistico import actions, bot_record, guest_lesson, person, rematch
from haulage.table.play.logistico.bot_record import Played
from haulage.table.play.logistico.person import Person
from haulage.table.play.logistico.results import Result, SeatResult
from haulage.table.storage.rows import Deal
from haulage.table.web.rendering import render
from tests.table.solo import KEY, SMALL, deal, do, ending_at, money, play, state_at, unserved
from tests.table.test_front_door import words

FROZEN = Path(__file__).parents[1] / "frozen"
LEVELS = list(catalog.BOTS)


@pytest.fixture
def tables(tmp_path):
    with unserved(tmp_path / "tables.sqlite") as tables:
        yield tables


def game(*rivals, hints=0, number=0):
    """A game that the person ended with 50 Logi. Each rival is a bot and its money."""
    seats = [SeatResult(name="Bo", money=money, bot=bot) for bot, money in rivals]
    own = SeatResult(name="Ann", money=50, hints=hints)
    return Played(number, 0, Deal(), Result(seats=(own, *seats)))


def suggested(*latest_first):
    """The level that is suggested after games such as "+greedy", a win, and "-greedy"."""
    games = [game((each[1:], 50 - int(f"{each[0]}1"))) for each in latest_first]
    numbered = [each._replace(table=number) for number, each in enumerate(games)]
    up = bot_record.bot_record(numbered).move_up
    return up and up.level


def test_three_wins_in_five_suggest_the_next_level_unless_it_is_being_played():
    for level, above in zip(LEVELS, [*LEVELS[1:], None], strict=True):
        assert suggested(*[f"+{level}"] * 3) == above
    won, lost = "+gentle", "-gentle"
    assert suggested(won, won) is None
    assert suggested(won, lost, won, lost, won) == "greedy"
    assert suggested(won, lost, won, lost, lost, won) is None
    assert suggested(won, won, won, "-expert") is None
    assert suggested(*[won] * 5, "-expert") == "greedy"
    assert suggested(*["-random"] * 5, "-greedy", won, won, won) is None
    assert suggested(*["+random"] * 3, won, won, won) == "greedy"
    assert suggested(*["+mine"] * 3) is None
    assert suggested("-mine", won, won, won) == "greedy"


def test_every_figure_on_the_page_is_true():
    chance, suggestions = Random(1), 0
    for _ in range(100):
        bots = chance.sample([*LEVELS, "mine"], 2)
        rivals = [
            [(chance.choice(bots), chance.randint(46, 51)) for _ in range(chance.randint(1, 3))]
            for _ in range(chance.randrange(12))
        ]
        hints = [int(chance.random() < 0.2) for _ in rivals]
        games = [game(*each, hints=hints[n], number=n) for n, each in enumerate(rivals)]
        record = bot_record.bot_record(games)
        markup = render("logistico/bot_record.html", record=record, rule=bot_record)
        text = words(markup.replace("<td", " <td"))
        counted = [dict(sorted(each)) for n, each in enumerate(rivals) if not hints[n]]
        best = {bot: [each[bot] for each in counted if bot in each] for bot in [*LEVELS, "mine"]}
        assert re.findall(r"(\w+) (\d+) (\d+) (\d+)", text) == [
            (bot, *(str(sum(map(test, ends))) for test in ((50).__gt__, (50).__eq__, (50).__lt__)))
            for bot, ends in best.items()
            if ends
        ]
        assert re.findall(r"Left out: (\d+)", text) == [str(sum(hints))] * any(hints)
        for bot, wins, of in re.findall(r"You beat (\w+) in (\d) of your last (\d)", text):
            suggestions += 1
            assert (int(wins), int(of)) == (sum(m < 50 for m in best[bot][:5]), len(best[bot][:5]))
            assert f"Play against {LEVELS[LEVELS.index(bot) + 1]}" in text
    assert suggestions > 10


def test_a_place_is_shared_on_equal_money():
    result = game(("greedy", 60), ("greedy", 50), ("greedy", 9)).result
    assert [*map(result.place, range(4))] == [
        "joint 2nd of 4",
        "1st of 4",
        "joint 2nd of 4",
        "4th of 4",
    ]


def test_only_a_whole_game_from_a_new_deal_counts(tables):
    host = deal(tables, None, "gentle").host
    own, rival = money(play(tables, host))
    others = [
        do(tables, host, actions.branch, 0, tables, KEY),
        do(tables, host, rematch.propose, tables, same_deal=True),
        do(tables, state_at(tables, host).seats[0].token, guest_lesson.take, tables),
        tables.open(state_at(tables, host).hosted.game.record(), state_at(tables, host).seats).host,
        deleted := deal(tables, None, "gentle").host,
    ]
    for token in others:
        play(tables, token, "idle")
    tables.find(deleted).delete()
    others.append(deal(tables, None, "gentle").host)
    assert own > rival
    assert Person(tables, others, KEY).record[:2] == ({"gentle": {"won": 1}}, 1)


def test_the_games_of_an_earlier_release_count_by_the_same_rules(tmp_path):
    with unserved(Path(shutil.copy(FROZEN / "tables-6-finished.sqlite", tmp_path))) as tables:
        ann = {
            state.title: state.seats[0].token
            for state in (state_at(tables, each.host) for each in tables.store.listings())
        }
        assert {title: ending_at(tables, token).caveats for title, token in ann.items()} == {
            "Plain": [],
            "Invited": [],  # to a link of her own, before the first turn
            "Hinted": ["1 hint"],
            "Taken back": ["1 take-back"],
            "Downloaded": ["a copy with all cards shown"],
            "Late": ["a turn left to a bot"],
            "Reseated": ["a seat that changed hands"],
            "Copied at the start": ["a repeated deal"],
            "Opened": None,
            "Lesson": None,
        }
        assert Person(tables, [*ann.values()]).record[:2] == ({"random": {"won": 2}}, 6)
        assert Person(tables, [], KEY).record[:2] == ({"random": {"won": 1}}, 6)


def test_a_game_is_whoevers_played_exactly_one_seat_of_it(tables):
    apart, together = (deal(tables, None, None, "gentle", remote=each) for each in (True, False))
    final = money(play(tables, apart.host))
    play(tables, together.host)

    def seats(*tokens, key=None):
        return [game.seat for game in Person(tables, tokens, key).played]

    assert [seats(token) for token in apart.seats] == [[0], [1], []]
    assert seats(apart.host, apart.seats[1], apart.watch) == [1]
    assert seats(*apart.seats) == seats(apart.watch) == seats(together.host) == seats(key=KEY) == []
    assert [seat.money for seat in Person(tables, apart.seats[:1]).played[0].result.seats] == final


def test_a_result_is_replayed_once_and_outlasts_a_later_change_of_seat(tables, monkeypatch):
    tokens = deal(tables, None, "gentle")
    play(tables, tokens.host)
    before = Person(tables, [], KEY).record
    do(tables, tokens.host, actions.change_player, tokens.seats[1], "expert", False)
    monkeypatch.setattr(person, "load_state", None)
    assert Person(tables, [], KEY).record == before
    assert (sum(before.outcomes["gentle"].values()), ending_at(tables, tokens.host).caveats) == (
        1,
        [],
    )


def test_a_guest_moves_up_on_the_same_map_and_in_the_same_seat(tables):
    held = [deal(tables, "random", None, seed=seed, remote=True).seats[1] for seed in range(3)]
    for token in held:
        play(tables, token)
    token = Person(tables, held).move_up()
    state = state_at(tables, token)
    assert [seat.bot for seat in state.seats] == ["gentle", None]
    assert (state.viewer(token).seat, state.hosted.game.names[1]) == (1, "Bo")
    assert state.hosted.game.view().pack == SMALL
