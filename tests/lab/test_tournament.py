from fractions import Fraction

import pytest

from haulage import logistico
from haulage.lab import batch
from haulage.lab.intervals import wilson_interval
from haulage.lab.tournament import Outcome, Tournament
from haulage.logistico.game import load_pack

SHORT = load_pack().with_rules({"last_round_discs": 36})


def test_results_are_the_same_on_one_core_or_two():
    tournament = Tournament(SHORT, ("greedy", "random", "random"), seed=1)
    alone, shared = (list(batch.run(tournament.play, 6, jobs)) for jobs in (1, 2))
    assert alone == shared
    assert len(set(alone)) == 6


def test_a_batch_longer_than_its_queue_comes_back_whole_and_in_order():
    assert list(batch.run(abs, 50, jobs=2)) == list(range(50))


def test_bots_rotate_and_their_results_follow_them(tmp_path):
    tournament = Tournament(SHORT, ("random", "greedy", "random"), 1, tmp_path)
    outcomes = list(batch.run(tournament.play, 3, 1))
    ends = [logistico.load(path).view() for path in sorted(tmp_path.iterdir())]
    seats = [[player.name for player in end.players].index("greedy 2") for end in ends]
    assert seats == [1, 2, 0]
    for outcome, end, seat in zip(outcomes, ends, seats, strict=True):
        assert (outcome.money[1], outcome.wins[1]) == (end.players[seat].money, 1)


def test_results_are_means_over_the_games():
    half = Fraction(1, 2)
    outcomes = [Outcome((1, 0), (50, 10), 5), Outcome((half, half), (30, 30), 6)]
    results = Tournament(SHORT, ("greedy", "random"), 1).results(outcomes)
    assert (results["win_share"], results["mean_money"]) == ([0.75, 0.25], [40, 20])


@pytest.mark.parametrize("rules", [{}, {"rotating_start": True}])
def test_a_game_in_the_kernel_alone_is_the_game_that_the_referee_sees(tmp_path, rules):
    """The refereed bots have only their views, so the others cannot have peeked."""
    pack, bots = load_pack().with_rules(rules), ("planner", "greedy", "planner", "gentle")
    alone, refereed = (Tournament(pack, bots, 2, records) for records in (None, tmp_path))
    assert list(map(alone.play, range(4))) == list(map(refereed.play, range(4)))


@pytest.mark.parametrize(
    ("share", "trials", "interval"),
    [(0.5, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (1, 20, (0.8389, 1))],
)
def test_wilsons_interval(share, trials, interval):
    assert wilson_interval(share, trials) == pytest.approx(interval, abs=1e-4)
