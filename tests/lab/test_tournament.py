from fractions import Fraction

import pytest

from haulage.lab.tournament import Outcome, Tournament, ending
from haulage.logistico.game import load_pack

SHORT = load_pack().with_rules({"last_round_discs": 36})


def test_bots_rotate_and_their_results_follow_them():
    tournament = Tournament(SHORT, ("random", "greedy", "random"), 1)
    ends = [tournament.refereed(number, tournament.setup(number)).view() for number in range(3)]
    seats = [[player.name for player in end.players].index("greedy 2") for end in ends]
    assert seats == [1, 2, 0]
    for outcome, end, seat in zip(map(tournament.play, range(3)), ends, seats, strict=True):
        assert (outcome.money[1], outcome.wins[1]) == (end.players[seat].money, 1)


def test_results_are_means_over_the_games():
    half = Fraction(1, 2)
    outcomes = [Outcome((1, 0), (50, 10), 5), Outcome((half, half), (30, 30), 6)]
    results = Tournament(SHORT, ("greedy", "random"), 1).results(outcomes)
    assert (results["win_share"], results["mean_money"]) == ([0.75, 0.25], [40, 20])


@pytest.mark.parametrize("rules", [{}, {"rotating_start": True}])
def test_a_game_in_the_kernel_alone_is_the_game_that_the_referee_sees(rules):
    """The refereed bots have only their views, so the others cannot have peeked."""
    pack, bots = load_pack().with_rules(rules), ("planner", "greedy", "planner", "gentle")
    tournament = Tournament(pack, bots, 2)
    for number in range(4):
        setup = tournament.setup(number)
        assert tournament.unrefereed(number, setup) == ending(tournament.refereed(number, setup))
