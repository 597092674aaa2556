from math import sqrt

import pytest

from haulage.dice import roll
from haulage.dice.reading import parse_roll
from tests.refusals import refused


@pytest.mark.parametrize(
    ("typed", "successes", "advantages", "passed"),
    [
        ("S S T", 2, -1, True),
        ("sst", 2, -1, True),
        ("2 successes, 1 threat", 2, -1, True),
        ("2S A F", 1, 1, True),
        ("triumph", 1, 0, True),
        ("triumph, F", 0, 0, False),
        ("S despair", 0, 0, False),
        ("net 2S T triumph", 2, -1, True),
        ("net triumph", 0, 0, False),
        ("net despair A", 0, 1, False),
        ("Net -", 0, 0, False),
        ("-", 0, 0, False),
        ("y:triumph g:SA r:FT p:-", 1, 0, True),
    ],
)
def test_t1_symbols_cancel(typed, successes, advantages, passed):
    result = parse_roll(typed)
    assert (result.successes, result.advantages, result.passed) == (successes, advantages, passed)
    assert parse_roll(str(result)) == result


def test_t1_a_triumph_and_a_despair_outlast_their_success_and_failure():
    assert parse_roll("triumph despair").words == "1 triumph and 1 despair"


@pytest.mark.parametrize(
    "typed", ["", "S X", "2", "-1 S", "2SA", "g:F", "g:S A", "101 S", "net", "net S F"]
)
def test_what_is_no_roll_is_refused(typed):
    with refused():
        parse_roll(typed)


def test_rolls_pass_as_often_as_the_published_odds_say():
    rolls, chance = 4000, 891 / 2048
    passes = sum(roll("ggpp", seed).passed for seed in range(rolls))
    assert abs(passes - rolls * chance) < 4 * sqrt(rolls * chance * (1 - chance))


def test_one_more_die_leaves_the_others_as_they_fell():
    faces = roll("yggbpp", seed=4).faces
    assert tuple(face for face in faces if face[0] != "b") == roll("yggpp", seed=4).faces
