import pytest

from tests.refusals import refused
from tests.talathen.campaigns import (
    TREASURY,
    campaign,
    dealt,
    gm,
    next_round,
    on_sale,
    played,
    told,
)

ALONE = dict.fromkeys(["director", "finances"], "Mara")
LASTING = {"lasting_overtime": True}


def rolled(game):
    """The dice of the last roll."""
    return "".join(face[0] for face in game.moves[-1].partition("= ")[2].split())


def test_t10_each_post_has_its_own_actions():
    assert {key: list(officer.actions) for key, officer in gm(dealt()).officers.items()} == {
        "mara": ["invest", "finance", "support", "improve", "overtime"],
        "fin": ["invest", "finance"],
        "manu": ["improve", "overtime"],
    }


@pytest.mark.parametrize("order", ["support Fin", "invest Manu", "overtime Fin", "invest Kel"])
def test_t10_an_action_needs_its_post(order):
    with refused("T10"):
        dealt(order)


@pytest.mark.parametrize("each", [1, 2])
def test_t10_actions_are_counted(each):
    game = dealt(*["finance Fin"] * each, rulings={"actions_each": each})
    with refused("T10"):
        game.play("finance Fin")
    played(next_round(game), "deal", "finance Fin")


def test_t10_several_posts_are_a_switch_and_each_has_its_action():
    with refused(saying="more than one post"):
        dealt(posts=ALONE)
    game = dealt("finance Mara", "support Mara", posts=ALONE, rulings={"several_posts": True})
    with refused("T10"):
        game.play("finance Mara")


def test_t10_changing_posts_gives_no_second_action():
    game = dealt("finance Fin", "adjust holder of finances to none: moved")
    game.play("adjust holder of director to Fin: promoted")
    with refused("T10"):
        game.play("support Fin")


@pytest.mark.parametrize(
    ("order", "rulings", "dice"),
    [
        ("invest Mara", {}, "yggpp"),
        ("support Mara", {}, "yggppp"),
        ("invest Mara", {"mental_difficulty": 4}, "yggpppp"),
        ("support Mara", {"mental_difficulty": 0}, "yggppp"),
        ("invest Mara with +2b -p ^g ^p", {}, "yygbbr"),
        ("invest Mara with add 1 setback, remove ability, upgrade 3 difficulty", {}, "ygrrpk"),
    ],
)
def test_t3_the_pool(order, rulings, dice):
    assert rolled(dealt(order, rulings=rulings)) == dice


@pytest.mark.parametrize(
    "order",
    [
        "invest Mara with -b",
        "invest Mara = y:S g:S",
        "invest Mara with -yggpp",
        "invest Mara with +40b +40g +40y",
    ],
)
def test_t3_the_dice_must_be_there(order):
    with refused("T3"):
        dealt(order)


def test_t4_switched_a_despair_counts_only_as_itself():
    game = dealt("invest Fin = despair S", "pay Fin", rulings={"plain_symbols": True})
    assert gm(game).treasury == TREASURY - (9 - 2 + 5)


def test_t12_the_credit_must_be_there():
    with refused("T12"):
        dealt("finance Fin = S S S", treasury=0, income=0)


def test_t13_the_skill_die_is_a_switch():
    game = dealt("support Mara = triumph F F", rulings={"skill_die": "ability"})
    assert str(gm(game).support) == "g"


def test_t15_overtime_lasts_one_round_and_its_limit_covers_every_officer():
    game = dealt("overtime Manu = S", "produce Ammo by Manu", "overtime Mara = S")
    with refused("T15"):
        game.play("produce Ammo by Mara")
    played(next_round(played(game, "decline Mara")), "deal")
    assert "ammo" not in on_sale(game, "production")


def test_t15_does_not_limit_t14():
    game = dealt(
        "overtime Manu = S", "produce Ammo by Manu", "improve Mara = S", "pay Mara on Ammo"
    )
    assert gm(game).manufacturing["ammo"] == 1


def test_t15_switched_overtime_lasts_and_shares_its_limit_with_t14():
    game = dealt("overtime Manu = S", "produce Ammo by Manu", "improve Mara = S", rulings=LASTING)
    assert (gm(game).manufacturing["ammo"], on_sale(game, "production")["ammo"]) == (1, 1)
    with refused("T15"):
        game.play("pay Mara on Ammo")
    game = dealt("improve Mara = S", "pay Mara on Ammo", "overtime Manu = S", rulings=LASTING)
    with refused("T15"):
        game.play("produce Ammo by Manu")


def test_t11_investment_has_a_price_a_fee_and_a_yield_and_declining_costs_nothing():
    rules = {"investment_price": 3, "investment_fee": 4, "investment_yield": 2}
    game = dealt("adjust treasury to 40: a gift", "invest Fin = S", pack={"rules": rules})
    [quote] = gm(game).officers["fin"].choice.quotes
    assert (quote.credits, quote.raises_to) == (3 * 10 + 4 - 2, 10)
    paid, declined = (gm(played(game.snapshot(), f"{verb} Fin")) for verb in ("pay", "decline"))
    assert (paid.income, paid.treasury, declined.income, declined.treasury) == (10, 8, 8, 40)


def test_t16_the_price_is_seen_with_its_sum():
    [quote] = gm(dealt("invest Fin = S S T")).officers["fin"].choice.quotes
    assert (quote.credits, quote.sum) == (6, "9 − 4 for two successes + 1 for a threat = 6")


def test_t16_declining_uses_the_action():
    game = dealt("invest Fin = F")
    with refused("T16"):
        game.play("next")
    game.play("decline Fin")
    assert (gm(game).treasury, gm(game).income, gm(game).officers["fin"].actions) == (20, 8, {})


def test_t16_a_price_that_has_moved_is_not_charged():
    game = dealt("invest Fin = S", "invest Mara = S", "pay Mara for 7")
    with refused("T16", "The price is now 8, not 7"):
        game.play("pay Fin for 7")


def test_t16_what_was_raised_first_pays_next_round():
    game = dealt("invest Fin = 4S", "pay Fin", "improve Manu = 4S", "pay Manu on Ammo")
    assert "ammo" not in on_sale(game, "production")
    played(next_round(game), "deal")
    assert (gm(game).treasury, on_sale(game, "production")["ammo"]) == (TREASURY - 1 - 1 + 9, 1)


def test_the_treasury_must_cover_the_price():
    with refused("T22", "That takes 9 credits, and the treasury has 8"):
        dealt("invest Fin = -", "pay Fin", treasury=0)


def test_the_log_says_which_dice_were_typed():
    assert "typed in" in told(dealt("finance Fin = S"))
    assert "typed in" not in told(dealt("finance Fin"))


@pytest.mark.parametrize(
    ("symbols", "doubted"),
    [("6S 4T", False), ("7S", True), ("2 triumphs", True), ("despair", True)],
)
def test_the_log_remarks_on_symbols_that_the_pool_cannot_show(symbols, doubted):
    assert ("those dice cannot show" in told(dealt(f"finance Fin = {symbols}"))) == doubted


@pytest.mark.parametrize(
    ("roll", "price"),
    [
        ("with +S +2 advantages = T", 9 - 2 - 1),
        ("with +b +triumph = y:- g:- g:- b:- p:F p:-", 9 - 5),
        ("with +T = net triumph S", 9 - 5 - 2 + 1),
    ],
)
def test_fixed_symbols_count_like_rolled_ones_and_are_recorded(roll, price):
    game = dealt(f"invest Fin {roll}")
    assert [quote.credits for quote in gm(game).officers["fin"].choice.quotes] == [price]
    assert gm(campaign(*game.moves)) == gm(game)
    assert "cannot show" not in told(game)


def test_a_symbol_cannot_be_removed():
    with refused("T3"):
        dealt("invest Fin with -S")
