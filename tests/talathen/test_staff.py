import pytest

from tests.refusals import refused
from tests.talathen.campaigns import (
    TREASURY,
    buying,
    counts,
    gm,
    next_round,
    on_sale,
    played,
    told,
)


def handed(**changes):
    """The chief of staff holds 2 rope and 5 credits, and the stockpile 1 fuel and 12 credits."""
    orders = "buy rope from Naboo", "buy rope from Naboo", "buy fuel from production", "next"
    return buying(*orders, "hand 2 rope, 5 credits", **changes)


def test_t27_what_is_not_handed_over_carries_over():
    view = gm(next_round(handed()))
    assert (counts(view.staff), view.staff_credits) == ({"rope": 2}, 5)
    assert (counts(view.stockpile), view.treasury) == ({"fuel": 1}, TREASURY - 3 - 5)


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("hand 2 fuel", "T27"),
        ("hand 13 credits", "T27"),
        ("hand fuel from Bo", "T28"),
        ("hand 1 credit from Bo", "T28"),
        ("spend 3 rope: a bridge", "T29"),
        ("keep fuel", "T29"),
    ],
)
def test_nobody_parts_with_what_they_do_not_hold(order, rule):
    game = handed()
    with refused(rule):
        game.play(order)


@pytest.mark.parametrize(
    ("order", "staff", "stockpile"),
    [("hand fuel from Bo", 1, 0), ("stock fuel from Bo", 0, 1), ("next", 0, 1)],
)
def test_t28_a_rich_player_keeps_no_card(order, staff, stockpile):
    view = gm(buying("close", "buy fuel from production as Bo", "next", order))
    assert (len(view.staff), len(view.stockpile), view.players["bo"].cards) == (
        staff,
        stockpile,
        (),
    )


def test_t29_he_spends_with_a_note_until_the_next_deal():
    game = played(next_round(handed()), "spend rope, 2 credits: the cliffs of Cahn")
    assert (counts(gm(game).staff), gm(game).staff_credits) == ({"rope": 1}, 3)
    assert "the cliffs of Cahn" in told(game)


@pytest.mark.parametrize(
    ("switched", "orders", "rope", "credits"),
    [
        (False, [], 0, 0),
        (False, ["keep rope, 4 credits"], 1, 4),
        (True, [], 2, 5),
        (True, ["discard rope, 4 credits"], 1, 1),
    ],
)
def test_t29_leftovers_are_cleared_at_the_deal(switched, orders, rope, credits):
    view = gm(played(next_round(handed(rulings={"keep_leftovers": switched})), *orders, "deal"))
    assert (view.staff, view.staff_credits) == ((), 0)
    assert (counts(view.stockpile).get("rope", 0), view.treasury) == (rope, 12 + credits + 8)


def test_t6_leftovers_are_in_their_deck_before_it_is_dealt():
    game = played(next_round(handed()), "deal")
    assert on_sale(game, "varn")["rope"] == 1
