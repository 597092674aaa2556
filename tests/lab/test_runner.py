"""A question's batches: their shares of the time, and their stops."""

import signal

import pytest

from haulage.core.files import WriteFailure
from haulage.lab import runner as running
from haulage.lab.chunks import WorkersLost
from haulage.lab.runner import Runner


@pytest.fixture
def slow(monkeypatch):
    """A game that takes a second, by a clock that only games move."""
    now = [-1]
    monkeypatch.setattr(running, "monotonic", lambda: now[0])

    def play(number):
        now[0] += 1
        return {"number": number}

    return play


def test_with_no_limit_every_batch_is_whole(slow):
    runner = Runner()
    assert [runner.tally(slow, games, 0.25).games for games in (30, 0, 7)] == [30, 0, 7]
    assert (runner.games, runner.progress, runner.over) == (37, 0.75, False)
    runner.finish()
    assert (runner.progress, runner.seconds_left) == (1, 0)


def test_each_batch_gets_its_share_of_the_time_from_the_first_game_on(slow):
    runner = Runner(seconds=100)
    assert runner.seconds_left is None
    assert (runner.tally(slow, 999, 0.75).games, runner.seconds_left) == (1 + 75, 25)
    assert (runner.tally(slow, 999, 0.25).games, runner.progress, runner.over) == (25, 1, True)


@pytest.mark.parametrize(("wait", "left"), [(4, 96), (60, 90)])
def test_the_wait_for_the_first_game_counts_only_up_to_its_limit(slow, wait, left):
    runner = Runner(seconds=100, for_starting=10)
    for second in range(wait - 1):
        slow(second)
    assert runner.tally(slow, 999, 1).games == 1 + left


def test_a_batch_may_use_the_time_that_an_earlier_one_left(slow):
    runner = Runner(seconds=100)
    assert [runner.tally(slow, games, 0.5).games for games in (11, 999)] == [11, 90]


def test_a_batch_overruns_its_share_for_its_fewest_games_but_never_the_whole(slow):
    runner = Runner(seconds=100)
    runner.tally(slow, 1, 0)
    assert [runner.tally(slow, 999, 0.1, fewest=40).games for _ in range(3)] == [40, 40, 20]
    assert runner.tally(slow, 999, 0.9).games == 1
    assert runner.progress == 1


def test_a_stop_keeps_the_game_in_hand_and_plays_no_more():
    runner = Runner()

    def play(number):
        if number == 4:
            runner.stop()
        return {"number": number}

    assert [runner.tally(play, 10, 0.5).games for _ in range(2)] == [5, 0]
    runner.finish()
    assert (runner.cause, runner.progress) == (None, 0.25)


@pytest.mark.parametrize(
    "cause", [KeyboardInterrupt(), WorkersLost("Gone."), WriteFailure("Full.")]
)
def test_the_games_before_a_mishap_are_kept(cause):
    def play(number):
        if number == 3:
            raise cause
        return {"number": number}

    runner = Runner()
    assert (runner.tally(play, 10, 1).games, runner.cause) == (3, cause)


def test_ctrl_c_does_not_cut_a_games_keeping_in_half():
    runner, kept, outer = Runner(), [], signal.getsignal(signal.SIGINT)

    def take(number):
        if number == 2:
            signal.raise_signal(signal.SIGINT)
        kept.append(number)

    runner.gather(abs, 10, 1, take)
    assert (kept, runner.games, type(runner.cause)) == ([0, 1, 2], 3, KeyboardInterrupt)
    assert signal.getsignal(signal.SIGINT) is outer
