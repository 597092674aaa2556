from haulage.talathen.card_words import card_words
from tests.refusals import refused
from tests.talathen.campaigns import (
    CARDS,
    campaign,
    card,
    character,
    counts,
    gm,
    next_round,
    played,
    said,
)

ACE = {"name": "Vex", "mental": "gg", "smuggling": "yyg"}
TREASURY = 12 + 8 - 1  # once the card is bought


def bought(**fields):
    """The local supply's only card, bought in round 1."""
    cards = [*CARDS[:3], card("Prize", **fields)]
    return campaign("deal", "next", "next", "buy prize from local", pack={"cards": cards})


def at_once(**effect):
    return bought(kind="immediate", effect=effect)


def test_credits_cards_income_and_manufacturing():
    view = gm(at_once(credits=2, cards={"Ammo": 3}, income=1, manufacturing={"Fuel": 2}))
    assert (view.treasury, counts(view.stockpile)) == (TREASURY + 2, {"ammo": 3})
    assert (view.income, view.manufacturing["fuel"]) == (9, 4)


def test_a_loss_stops_at_nothing():
    fighters = {"squadron": "Red", "count": -9}
    view = gm(at_once(credits=-99, income=-99, manufacturing={"Fuel": -9}, fighters=fighters))
    left = view.treasury, view.income, view.manufacturing["fuel"], view.squadrons["red"].fighters
    assert left == (0, 0, 0, 0)


def test_a_ship_takes_a_free_name():
    ships = gm(at_once(ship={"name": "Hawk", "hold": 5})).ships
    assert (ships["hawk"].hold, ships["hawk-2"].hold) == (2, 5)


def test_a_character_joins_with_the_ship_that_came_too_and_can_be_sent():
    game = at_once(character=ACE, ship={"name": "Hawk", "hold": 5}, does=["player of Vex to Bo"])
    vex = gm(game).characters["vex"]
    assert (str(vex.mental), vex.ship, vex.player) == ("gg", "hawk-2", "bo")
    played(next_round(game), "deal", "next", "send Vex to Naboo")
    assert str(gm(game).runs["vex"].pool) == "yygp"


def test_a_character_is_named_on_the_card():
    pack = at_once(character=ACE).pack
    words = "At once: the character Vex (mental gg and smuggling yyg)."
    assert card_words(pack, pack.card["prize"]) == words


def test_a_character_takes_a_free_name_that_is_not_too_long():
    game = bought(kind="contract", term=2, effect={"character": ACE | {"name": "V" * 80}})
    played(next_round(played(next_round(game), "deal")), "deal")
    assert [*gm(game).characters][-2:] == ["v" * 80, "v" * 78 + "-2"]


def test_no_character_joins_a_full_crew():
    crew = [character(f"Hand {number}", None) for number in range(200)]
    cards = [*CARDS[:3], card("Prize", kind="immediate", effect={"character": ACE})]
    game = campaign("deal", "next", "next", pack={"cards": cards}, characters=crew, posts={})
    full = "Prize cannot bring Vex. A campaign has at most 200 characters."
    assert full in said(game, "buy prize from local")
    assert "vex" not in gm(game).characters


def test_fighters_join_a_squadron_or_found_one():
    assert gm(at_once(fighters={"squadron": "red", "count": 2})).squadrons["red"].fighters == 5
    assert gm(at_once(fighters={"squadron": "Blue", "count": 2})).squadrons["blue"].fighters == 2


def test_dice_that_are_bought_join_the_next_rounds_rolls_only():
    game, pools = at_once(dice={"mental": "b", "smuggling": "k"}), []
    for _ in range(2):
        mental = gm(played(next_round(game), "deal")).officers["fin"].actions["invest"]
        run = gm(played(game, "next", "send Kel to Naboo")).runs["kel"]
        game.play("run Kel = S")
        pools.append((str(mental), str(run.pool)))
    assert pools == [("yggbpp", "yggpk"), ("yggpp", "yggp")]


def test_a_contracts_dice_join_the_round_in_which_it_acts():
    game = played(
        next_round(bought(kind="contract", term=1, effect={"dice": {"mental": "b"}})), "deal"
    )
    assert str(gm(game).officers["fin"].actions["invest"]) == "yggbpp"


def test_free_text_waits_for_the_gm():
    game = next_round(at_once(gm="A spy joins."))
    assert (gm(game).reminders, game.view().reminders) == ({1: "Prize: A spy joins."}, {})
    assert gm(played(game, "done 1")).reminders == {}


def test_goods_act_when_they_are_spent():
    game = played(bought(effect={"income": 1}), "next", "hand prize")
    assert gm(game).income == 8
    assert gm(played(game, "spend prize: a stall")).income == 9


def asking(**more):
    asks = {"credits": 3, "cards": {"Fuel": 2}}
    return bought(kind="contract", asks=asks, effect={"income": 2}, **more)


def test_t25_a_contract_that_asks_is_the_commands_choice_from_the_next_round():
    game = played(asking(), "buy fuel from production", "buy fuel from production")
    with refused("T25", "first acts in the round after"):
        game.play("fulfil prize")
    played(next_round(game), "deal", "next", "next")
    assert (gm(game).income, gm(game).contracts[0].can_fulfil) == (8, True)
    view = gm(played(game, "fulfil prize"))
    assert (view.income, view.treasury) == (10, TREASURY - 2 + 8 - 3)
    assert (view.stockpile, view.contracts) == ((), ())


def test_t25_a_contract_needs_all_that_it_asks_and_lapses_with_its_term():
    game = played(next_round(asking(term=1)), "deal", "next", "next")
    with refused("T25", "2 × Fuel"):
        game.play("fulfil prize")
    assert gm(next_round(game)).contracts == ()


def test_a_card_says_what_its_data_does():
    [contract] = gm(asking(term=3)).contracts
    words = "Within 3 rounds, pay 3 credits and 2 × Fuel to get: +2 income for good."
    assert contract.card.does == words
