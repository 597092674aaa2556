"""The odds against the referee, over every fall of a few dice, and against sums done by hand."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from haulage.dice import Pool
from haulage.dice.faces import FACES
from haulage.dice.symbols import showing
from haulage.talathen import odds
from haulage.talathen.phases.smugglers import earnings
from haulage.talathen.rules import Risk
from haulage.talathen.state import Action
from tests.talathen.campaigns import TREASURY, dealt, gm, played, smuggling

CHANGES = "-ggpp +r +A"  # ygg against two difficulty dice becomes yr, with a fixed advantage
SWITCHED = {"plain_symbols": True, "round_up": True}


def outcome(action, view):
    choice = view.officers["mara"].choice
    match action:
        case Action.INVEST | Action.IMPROVE:
            return choice.quotes[0].credits
        case Action.FINANCE:
            return view.treasury - TREASURY
        case Action.SUPPORT:
            return len(view.support.dice)
    return min(choice.most, len(choice.resources)) if choice else 0


@pytest.mark.parametrize("rulings", [{}, SWITCHED])
@pytest.mark.parametrize("action", Action)
def test_an_actions_spread_is_what_the_referee_makes_of_every_roll(action, rulings):
    game, pool, seen = dealt(rulings=rulings), Pool.parse("yr"), Counter()
    changes = CHANGES + " -p" * (action is Action.SUPPORT)
    for (good, bad), ways in Counter(product(*(FACES[die] for die in pool.dice))).items():
        rolled = played(game.snapshot(), f"{action} Mara with {changes} = y:{good} r:{bad}")
        seen[outcome(action, gm(rolled))] += ways
    assert odds.action_odds(game.view(), action, pool, value=2, added=("A",)).ways == seen


def test_a_spread_of_one_ability_die():
    spread = odds.action_odds(dealt().view(), Action.INVEST, Pool.parse("g"))
    assert spread.ways == {5: 1, 6: 1, 7: 3, 8: 2, 9: 1}
    assert (spread.mean, spread.at_most(7)) == (Fraction(57, 8), Fraction(5, 8))
    assert [spread.percentile(p) for p in (10, 25, 26, 90)] == [5, 6, 7, 9]


def test_an_investment_has_paid_for_itself_once_its_extra_income_has_reached_its_price():
    games = [dealt("invest Fin = S S A", order) for order in ("pay Fin", "decline Fin")]
    promised = odds.payback_round(games[0].view(), 9 - 4 - 1)
    while gm(games[0]).treasury < gm(games[1]).treasury:
        games = [played(game, "next") for game in games]
    assert games[0].round == promised == 5


@pytest.mark.parametrize(("escort", "good", "bad"), [(0, "1/4", "1/4"), (2, "7/16", "1/16")])
def test_a_run_with_the_published_odds_of_its_pool(escort, good, bad):
    """Four even faces. Two fighters leave a wound at ½ × ½ × ¼, and victory at ¼ + ⅛ + 1/16."""
    passes = Fraction(891, 2048)
    good, bad = ((1 - passes) * Fraction(chance) for chance in (good, bad))
    chances = odds.run_odds(smuggling().view(), Pool.parse("ggpp"), escort)
    assert chances == (passes + good, good, bad, bad)


def test_a_runs_pool_has_this_rounds_support():
    game = dealt("support Mara = S triumph", "next", "send Kel to Scoria")
    pool = odds.run_pool(game.view(), "kel", Risk.HIGH)
    assert pool == game.view().runs["kel"].pool == Pool.parse("ygg ybb ppp")


def test_fixed_symbols_count_for_a_run():
    assert odds.run_odds(smuggling().view(), Pool.parse("p"), 0, ("S", "S", "S")).through == 1


@pytest.mark.parametrize("rulings", [{}, SWITCHED])
def test_a_runs_takings_are_the_referees_over_every_fall_of_the_dice(rulings):
    pool, pack = Pool.parse("yyr"), dealt(rulings=rulings).pack
    falls = product(*(FACES[die] for die in pool.dice))
    rolls = [showing(zip(pool.dice, faces, strict=True)) for faces in falls]
    earned = [earnings(roll, pack) for roll in rolls if roll.passed]
    expected = Fraction(len(earned), len(rolls)), Fraction(sum(earned), len(rolls))
    assert odds.takings(pool, pack.rules, pack.rulings) == expected
