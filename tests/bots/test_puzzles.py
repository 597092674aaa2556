"""Which positions are puzzles, how an attempt is marked, and the puzzles that come with Haulage."""

from collections import Counter

import pytest

from haulage import bots
from haulage.bots.logistico.attempts import Mark, explain, judge_attempt
from haulage.bots.logistico.puzzle_set import replayed, store_puzzles, stored_puzzles
from haulage.bots.logistico.puzzles import Grade, find_puzzle, likely_grade
from haulage.logistico.game import from_record
from haulage.logistico.notation import parse_move
from tests.logistico.last_turns import (
    BLUE_JOB,
    DELIVERY,
    IDLE,
    ONE_JOB,
    RED_JOB,
    TWO_JOBS,
    last_turn,
)
from tests.logistico.positions import position


def view_of(position=ONE_JOB, **changes):
    return from_record(last_turn(position, **changes)).view(0)


def test_one_delivery_that_wins_the_game_is_an_easy_puzzle():
    view = view_of()
    assert find_puzzle(view) == (view, parse_move(DELIVERY), Grade.EASY)
    assert likely_grade(view) is Grade.EASY


def test_more_errands_make_a_harder_puzzle():
    view = view_of(demands={"e2": "red", "e1": "blue"}, bo={"money": 119})
    assert find_puzzle(view).grade > Grade.EASY


@pytest.mark.parametrize(
    "view",
    [
        pytest.param(view_of(TWO_JOBS), id="two turns are equal"),
        pytest.param(view_of(bo={"money": 200}), id="the game is lost"),
        pytest.param(view_of(money=200), id="the game is won"),
        pytest.param(position().view(0), id="there is nothing to do"),
    ],
)
def test_there_is_no_puzzle_when(view):
    assert find_puzzle(view) is None
    assert likely_grade(view) is None


@pytest.mark.parametrize(
    ("move", "mark", "loss"),
    [
        (DELIVERY, Mark.BEST, 0),
        (f"{DELIVERY}, move e1", Mark.GOOD, 2),  # 4 actions cost 6, and 3 cost 4.
        (f"{DELIVERY}, move e3", Mark.NEAR, 5),  # 5 cost 9.
        (f"load blue, {DELIVERY}", Mark.WORSE, 5),  # 2 more for the action, and 3 for storage.
        ("sell", Mark.WORSE, 39),
        (IDLE, Mark.PLAYED, 0),
    ],
)
def test_an_attempt_is_marked_by_what_it_loses(move, mark, loss):
    verdict = judge_attempt(view_of(), *map(parse_move, (DELIVERY, move, IDLE)))
    assert (verdict.mark, -verdict.shortfall.total) == (mark, loss)


def test_other_goods_are_right_if_they_are_as_good_or_better():
    assert judge_attempt(view_of(TWO_JOBS), *map(parse_move, (RED_JOB, BLUE_JOB))).mark is Mark.GOOD
    assert judge_attempt(view_of(), *map(parse_move, ("sell", DELIVERY))).mark is Mark.GOOD


def test_the_right_goods_excuse_a_loss_of_3_unless_the_costly_turn_had_them_too():
    answer, move, played = (f"{DELIVERY}, move {end}" for end in ("e1", "e3", "e3, move e4"))
    moves = [*map(parse_move, (answer, move, played))]
    assert judge_attempt(view_of(), *moves[:2]).mark is Mark.GOOD  # 9 against 6
    assert judge_attempt(view_of(), *moves).mark is Mark.NEAR


def test_the_answer_is_explained():
    answer = explain(view_of(), parse_move(DELIVERY))
    assert (answer.profit, answer.value.total) == (42, 42)
    assert "delivers red" in answer.reason


def test_the_built_in_answers_are_legal_and_there_are_some_of_each_grade():
    for stored in stored_puzzles().values():
        view, answer, _ = replayed(stored)
        bots.preview(view, answer)
    grades = Counter(stored.grade for stored in stored_puzzles().values())
    assert min(grades[grade] for grade in Grade) >= 10


def test_the_set_is_stored_whole_and_small(tmp_path, monkeypatch):
    store_puzzles(stored_puzzles().values(), file := tmp_path / "puzzles.json.gz")
    monkeypatch.setattr("haulage.bots.logistico.puzzle_set.FILE", file)
    assert stored_puzzles.__wrapped__() == stored_puzzles()
    assert file.stat().st_size < 100_000
