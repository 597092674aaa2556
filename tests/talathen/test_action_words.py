"""Each action's line is read for its claims, which the referee must then bear out."""

import re
from itertools import product

import pytest

from haulage.talathen.action_words import action_words
from tests.talathen import campaigns

BENT = [
    "financing-fee by +2",
    "financing-fee to 0",
    "success by +1",
    "income to 20",
    "investment-yield by +2",
    "manufacturing of fuel to 7",
]
RULINGS = [
    {"round_up": up, "plain_symbols": plain, "lasting_overtime": plain != up, "skill_die": die}
    for up, plain, die in product((False, True), (False, True), ("proficiency", "ability"))
]


@pytest.fixture(
    params=[*((each, None) for each in RULINGS), *(({}, each) for each in BENT)], ids=str
)
def game(request):
    rulings, change = request.param
    if not change:
        return campaigns.dealt(rulings=rulings)
    asset = campaigns.card("Law", kind="asset", copies=0, effect={"does": [change]})
    return campaigns.dealt("sign Law: a test", pack={"cards": [*campaigns.CARDS, asset]})


def half_gain(line, view):
    """Of a success and an advantage, rounded as the line says."""
    return (view.rules.success + view.rules.advantage + ("rounded up" in line)) // 2


def raised(game, line, dial, subject=""):
    """The number that the line says it raises."""
    bent = game.bent(dial, subject)
    return bent.base if f"base {dial}" in line else bent.value


def test_financing(game):
    view = game.view()
    line = action_words(view)["finance"]
    fee = sum(map(int, re.findall(r"Pay (\d+)", line)))
    game.play("finance Fin = S A")
    assert game.view().treasury == view.treasury - fee + half_gain(line, view)


@pytest.mark.parametrize(
    ("action", "pay", "point"),
    [
        ("invest", "pay Mara", ["income"]),
        ("improve", "pay Mara on fuel", ["manufacturing", "fuel"]),
    ],
)
def test_a_rise(game, action, pay, point):
    line = action_words(game.view())[action]
    before = raised(game, line, *point)
    campaigns.played(game, "adjust treasury to 99: a gift", f"{action} Mara = S", pay)
    campaigns.next_round(game)
    assert raised(game, line, *point) == before + int(re.search(r"by (\d) for good", line)[1])


@pytest.mark.parametrize(
    ("changes", "start", "base"),
    [
        ([], "", 9),
        (["investment-yield to 2"], "", 10),
        (["investment-price to 2"], "2 × the new income", 18),
        (["investment-fee to 3", "investment-yield to 2"], "the new income + 3", 13),
        (["investment-price to 0", "investment-fee to 7"], "7", 7),
        (["investment-price to 2", "investment-fee to 1", "income by +100%"], "2 × 17 + 1", 35),
    ],
)
def test_where_the_price_of_investing_starts_is_said_unless_it_is_the_authors(changes, start, base):
    asset = campaigns.extra("Law", "asset", "triumph by +1", *changes)
    game = campaigns.dealt("sign Law: a test", "invest Fin = A", pack=campaigns.with_cards(asset))
    view = game.view()
    assert action_words(view)["invest"].partition(", which starts from ")[2][:-1] == start
    assert view.officers["fin"].choice.quotes[0].credits == base - 1


def test_support(game):
    line = action_words(game.view())["support"]
    game.play("support Mara = S triumph")
    boosts = ["boost"] * (2 if "also adds" in line else 1)
    skill = re.search(r"adds an? (\w+) die", line)[1]
    assert sorted(die.word for die in game.view().support.dice) == sorted([*boosts, skill])


def test_overtime(game):
    view = game.view()
    line = action_words(view)["overtime"]
    before, made = (
        raised(game, line, "manufacturing", "fuel"),
        campaigns.on_sale(game, "production"),
    )
    game.play("overtime Manu = S A")
    assert game.view().officers["manu"].choice.most == half_gain(line, view)
    game.play("produce fuel by Manu")
    assert campaigns.on_sale(game, "production")["fuel"] == made["fuel"] + 1
    assert raised(game, line, "manufacturing", "fuel") == before + ("raise their" in line)
