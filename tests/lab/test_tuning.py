"""The search, on made-up games whose answers are known."""

from collections import Counter
from itertools import islice
from operator import itemgetter
from random import Random
from typing import NamedTuple

import pytest

from haulage.lab.batch import in_this_process
from haulage.lab.runner import Runner
from haulage.lab.search.trials import Condition, Trial, as_amount, as_share
from haulage.lab.search.tuning import Tuning

HALF = Condition("Won", "", itemgetter("x"), as_share, low=0.5)
ABOUT_TEN = Condition("Score", "", itemgetter("x"), as_amount, 9, 11)


class Number(NamedTuple):
    value: int
    values: range


def numbers(*keys, value=5, most=10):
    return dict.fromkeys(keys, Number(value, range(most + 1)))


def tuned(game, moving, *conditions, games=1800, seed=0, runner=None, played=None):
    """A finished search. `game` takes a game's luck, and each number by its key."""

    def player(change):
        values = {key: number.value for key, number in moving.items()} | dict(change)

        def play(number):
            if played is not None:
                played.append((change, number))
            row = game(Random(seed * 10**6 + number), **values)
            return row if isinstance(row, dict) else {"x": row}

        return play

    tuning = Tuning(conditions, player, runner or Runner(), games)
    tuning.run(moving, 0.6)
    tuning.check_best(moving, 0.75)
    return tuning


def answer(game, moving, *conditions, **more):
    best = tuned(game, moving, *conditions, **more).best(moving)
    return None if best.miss else dict(best.change)


def won_if(test):
    """A game that is won nine times in ten if its numbers pass a test, and else once."""
    return lambda luck, **values: luck.random() < (0.9 if test(**values) else 0.1)


@pytest.mark.parametrize("least", [6, 37, 100])
def test_it_finds_the_first_value_that_is_enough(least):
    game = won_if(lambda a, b: a >= least)
    assert answer(game, numbers("a", "b", most=100), HALF) == {"a": least}


def test_it_finds_a_narrow_band_that_both_ends_miss_alike():
    game = won_if(lambda a: 21 <= a <= 23)
    assert answer(game, numbers("a", value=60, most=120), HALF) == {"a": 23}


def test_of_several_ways_it_takes_the_smallest():
    game = won_if(lambda a, b, c: a >= 10 or b >= 9 or c <= 3)
    assert answer(game, numbers("a", "b", "c"), HALF) == {"c": 3}


def test_it_takes_two_small_moves_before_one_vast_one():
    game = won_if(lambda a, b: a == 100 or (a > 6 and b > 6))
    assert answer(game, numbers("a", "b", most=100), HALF, games=3000) == {"a": 7, "b": 7}


@pytest.mark.parametrize(
    ("test", "smallest"),
    [
        (lambda a, b, c, d: b >= 8 and d <= 3, {"b": 8, "d": 3}),
        (lambda a, b, c, d: a <= 2 and c >= 7 and d >= 9, {"a": 2, "c": 7, "d": 9}),
    ],
)
def test_it_finds_numbers_that_only_work_together(test, smallest):
    assert answer(won_if(test), numbers(*"abcd"), HALF) == smallest


def test_a_distance_leads_it_to_more_numbers_than_it_would_try_together():
    def game(_, **values):
        short = sum(values[key] < 10 for key in "acdfh")
        return {"x": not short, "short": short / 5}

    led = HALF._replace(distance=itemgetter("short"))
    assert answer(game, numbers(*"abcdefgh"), led) == dict.fromkeys("acdfh", 10)


def test_it_mends_with_one_number_what_it_breaks_with_another():
    def game(luck, a, b, c):
        return {"x": a >= 8, "y": 10 + 3 * (a - 5) - 3 * (c - 5) + luck.gauss(0, 1)}

    steady = ABOUT_TEN._replace(of=itemgetter("y"))
    assert answer(game, numbers(*"abc"), HALF, steady) == {"a": 8, "c": 8}


@pytest.mark.parametrize(("first", "second"), [(13, 26), (22, 17), (29, 11), (37, 34)])
def test_it_finds_a_thin_strip_between_two_ways_of_missing(first, second):
    def game(_, a, b, c):
        enough = a + b >= first + second and b >= second - 2
        return {"x": enough, "y": 10 + 0.5 * (a - first) + 0.7 * (b - second)}

    steady = ABOUT_TEN._replace(of=itemgetter("y"))
    found = answer(game, numbers(*"abc", value=0, most=40), HALF, steady, games=400)
    assert game(None, c=0, **found) == {"x": True, "y": pytest.approx(10, abs=1)}


def test_in_much_noise_it_still_finds_the_one_small_move_among_many_large_ones():
    def game(luck, a, b, c):
        """Eight chances, which mostly share their luck. Alone, only an `a` of 4 gives about 1."""
        chance = (a / (a + 10) / 0.286) ** 1.7 * 1.3 ** (b - 2) * 0.7 ** (c - 2) / 8
        own = Random(f"{luck.random()} {a} {b} {c}")
        draws = [luck.random() for _ in range(8)]
        return sum((draw if own.random() < 0.6 else own.random()) < chance for draw in draws)

    moving = numbers("a", value=2, most=20) | numbers("b", "c", value=2, most=3)
    about_one = ABOUT_TEN._replace(low=0.75, high=1.25)
    assert [answer(game, moving, about_one, seed=n) for n in range(5)].count({"a": 4}) >= 4


def test_a_change_that_was_only_lucky_gives_way_to_the_next():
    def player(change):
        a = dict(change).get("a", 0)
        return lambda number: {"x": a == 2 or (a == 1 and number < 90)}

    moving, tuning = numbers("a", value=0, most=2), Tuning([HALF], player, Runner(), 1800)
    tuning.run(moving, 0.6)
    assert tuning.best(moving).change == {("a", 1)}
    tuning.check_best(moving, 0.75)
    assert tuning.best(moving).change == {("a", 2)}


def test_a_goal_that_is_met_already_takes_few_games():
    tuning = tuned(won_if(lambda a: True), numbers("a"), HALF)
    assert not tuning.best(numbers("a")).change
    assert tuning.games < 250


def test_out_of_reach_it_gives_the_nearest():
    moving = numbers("a", "b")
    best = tuned(lambda _, a, b: a / 2, moving, ABOUT_TEN).best(moving)
    assert (dict(best.change), best.miss > 0) == ({"a": 10}, True)


@pytest.mark.parametrize("games", [1, 3, 50, 400])
def test_it_keeps_to_its_budget_and_ranges_and_all_changes_play_the_same_seeds(games):
    played = []
    tuned(won_if(lambda **_: False), numbers(*"abcd"), HALF, games=games, played=played)
    assert 1 <= len(played) <= max(1, 0.75 * games)
    counts = Counter(change for change, _ in played)
    assert set(played) == {(change, n) for change, count in counts.items() for n in range(count)}
    assert all(0 <= value <= 10 for change in counts for _, value in change)


def test_a_budget_that_time_does_not_allow_is_cut_to_what_it_does(monkeypatch):
    played = []
    monkeypatch.setattr("haulage.lab.runner.monotonic", lambda: 1 + len(played) / 40)
    game, runner = won_if(lambda a, b, c: a >= 8 and b <= 3), Runner(seconds=45)
    found = answer(game, numbers(*"abc"), HALF, games=100_000, runner=runner, played=played)
    assert found == {"a": 8, "b": 3}
    assert len(played) <= 0.8 * 45 * 40


def test_after_a_stop_it_plays_nothing_more():
    def workers(play, games):
        yield from islice(in_this_process(play, games), 3)
        raise KeyboardInterrupt

    assert tuned(won_if(lambda a: False), numbers("a"), HALF, runner=Runner(workers)).games == 3


def test_a_trial_tells_a_clear_success_from_a_narrow_one_and_from_a_clear_miss():
    def trial(won):
        made = Trial(frozenset(), [HALF])
        for number in range(100):  # The interval reaches 0.1 to each side.
            made.add({"x": number < won})
        return made.miss > 0, made.meets(margin=1), not made.may_meet(margin=1)

    assert trial(70) == (False, True, False)
    assert trial(55) == (False, False, False)
    assert trial(45) == (True, False, False)
    assert trial(30) == (True, False, True)
