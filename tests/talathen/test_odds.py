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
from tests.talathen.campaigns import TREASURY, dealt, extra, gm, played, smuggling, with_cards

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


BENT = """triumph by +1; success to 3; advantage by +1; lowest-price to 4; financing-fee by +1;
manufacturing-price by -2; mental-difficulty to 1; support-difficulty by -2; income by +3;
manufacturing of Fuel by +1; mental of Mara by -gg; smuggling of Kel by -gg; risk of Varn by -1;
low-risk to 0; support by +k; successes-per-credit to 1; investment-price by +1;
investment-fee by +3; investment-yield by +1"""


def bent(*orders):
    asset = extra("Upheaval", "asset", *BENT.split(";"))
    return dealt("sign Upheaval: a trial", *orders, pack=with_cards(asset))


def every_fall(game, order, pool):
    """The GM's view after each fall of two dice, with the ways in which it comes about."""
    for faces, ways in Counter(product(*(FACES[die] for die in pool.dice))).items():
        shown = showing(zip(pool.dice, faces, strict=True))
        yield gm(played(game.snapshot(), f"{order} = {shown}")), ways


@pytest.mark.parametrize("action", Action)
def test_an_actions_spread_agrees_with_the_referee_under_bent_rules(action):
    game, seen = bent(), Counter()
    view = game.view()
    pool, value = view.officers["mara"].actions[action], view.manufacturing["fuel"]
    assert pool == Pool.parse("yp")
    for after, ways in every_fall(game, f"{action} Mara", pool):
        seen[outcome(action, after) - (action is Action.SUPPORT)] += ways  # less the asset's die
    assert odds.action_odds(view, action, pool, value=value).ways == seen


def test_a_runs_odds_agree_with_the_referee_under_bent_rules():
    game = bent("next", "send Kel to Varn")
    view = game.view()
    pool = odds.run_pool(view, "kel", view.markets["varn"].risk)
    assert pool == view.runs["kel"].pool == Pool.parse("yk")
    falls = list(every_fall(game, "run Kel", pool))
    passes = sum(ways for after, ways in falls if after.runs["kel"].stage == "through")
    earned = sum(ways * (after.treasury - TREASURY) for after, ways in falls)
    expected = Fraction(passes, 12 * 6), Fraction(earned, 12 * 6)
    assert odds.takings(pool, view.rules, view.rulings) == expected


def test_a_spread_of_one_ability_die():
    spread = odds.action_odds(dealt().view(), Action.INVEST, Pool.parse("g"))
    assert spread.ways == {5: 1, 6: 1, 7: 3, 8: 2, 9: 1}
    assert (spread.mean, spread.at_most(7)) == (Fraction(57, 8), Fraction(5, 8))
    assert [spread.percentile(p) for p in (10, 25, 26, 90)] == [5, 6, 7, 9]


@pytest.mark.parametrize(("rise", "round"), [(1, 5), (2, 4), (3, 3), (4, 3)])
def test_an_investment_has_paid_for_itself_once_its_extra_income_has_reached_its_price(rise, round):
    rolled = f"adjust investment-yield to {rise}: a trial", "invest Fin = S S A"
    games = [dealt(*rolled, order) for order in ("pay Fin", "decline Fin")]
    promised = odds.payback_round(games[0].view(), 8 + rise - 4 - 1)
    while gm(games[0]).treasury < gm(games[1]).treasury:
        games = [played(game, "next") for game in games]
    assert games[0].round == promised == round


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
