"""What the other commands need. The production pool of the small pack has 2 Fuel and 1 Food."""

import pytest

from haulage import Refusal
from haulage.talathen.agenda import agenda
from haulage.talathen.campaign import from_record
from haulage.talathen.powers import Powers
from haulage.talathen.view_json import view_json
from tests.talathen.campaigns import (
    CARDS,
    buying,
    campaign,
    card,
    counts,
    dealt,
    gm,
    next_round,
    played,
    told,
)

RAID, RELIEF = "request 2 fuel, 1 food: Raid on Fraxan", "request fuel: Relief"
SHOPPING = ("buy fuel from production",) * 2 + ("buy food from production", "next")


def missing(game):
    return {request.title: request.missing for request in game.view().requests}


def test_a_request_lacks_what_has_not_been_handed_over():
    game = buying(RAID, *SHOPPING)
    [request] = view_json(game.view("Bo"))["requests"]
    assert (request["title"], request["missing"]) == ("Raid on Fraxan", {"fuel": 2, "food": 1})
    assert missing(played(game, "hand fuel, food")) == {"Raid on Fraxan": {"fuel": 1}}
    assert "needs has been handed over" not in told(game)
    assert missing(played(game, "hand fuel")) == {"Raid on Fraxan": {}}
    assert told(game).endswith("All that “Raid on Fraxan” needs has been handed over.")


def test_one_card_meets_one_request_and_the_oldest_comes_first():
    game = buying(RAID, RELIEF, *SHOPPING, "hand 2 fuel")
    assert missing(game) == {"Raid on Fraxan": {"food": 1}, "Relief": {"fuel": 1}}


def test_a_request_can_be_met_ahead_of_an_older_one_and_spent_in_one_order():
    game = buying(RAID, RELIEF, *SHOPPING, "meet 2", "meet 1")
    assert missing(game) == {"Raid on Fraxan": {"fuel": 1}, "Relief": {}}
    game.play("use 2")
    assert counts(game.view().staff) == {"fuel": 1, "food": 1}
    assert missing(game) == {"Raid on Fraxan": {"fuel": 1}, "Relief": {}}
    assert told(game).endswith("The chief of staff spends Fuel: “Relief”.")


@pytest.mark.parametrize(
    ("order", "held", "lacks"),
    [
        ("spend fuel: relief", [1, 0], [1, 0]),
        ("spend fuel: whatever", [0, 1], [1, 0]),
        ("keep fuel", [1, 0], [1, 1]),
        ("adjust handed of fuel by -1: stolen", [1, 0], [1, 1]),
        ("drop 2", [2], [0]),
    ],
)
def test_what_is_spent_stays_handed_over_and_what_is_taken_away_does_not(order, held, lacks):
    requests = buying(RAID, RELIEF, *SHOPPING, "meet 2", "meet 1", order).view().requests
    assert [each.held.get("fuel", 0) for each in requests] == held
    assert [each.missing.get("fuel", 0) for each in requests] == lacks


@pytest.mark.parametrize(
    ("keep", "left"),
    [
        (False, {"Raid on Fraxan": {"fuel": 1}}),
        (True, {"Raid on Fraxan": {"fuel": 2, "food": 1}, "Relief": {"fuel": 1}}),
    ],
)
def test_the_deal_ends_what_was_met_unless_the_leftovers_come_back(keep, left):
    game = buying(RAID, RELIEF, *SHOPPING, "meet 2", "meet 1", rulings={"keep_leftovers": keep})
    assert missing(played(next_round(game), "deal")) == left


def test_leftovers_that_the_deal_takes_do_not_meet_a_request_for_the_new_round():
    game = played(next_round(buying(*SHOPPING, "hand fuel")), RELIEF, "deal")
    assert missing(game) == {"Relief": {"fuel": 1}}


def test_buyers_see_what_is_left_to_buy_and_only_the_offers_that_lie_face_up():
    auction = card("Auction", copies=0, kind="immediate", effect={"cards": {"Codes": 1}})
    game = dealt(
        "request 2 codes, rope: Raid",
        "request codes: Relief",
        "adjust stockpile of codes to 2: loot",
        "adjust local of auction to 1: news",
        pack={"cards": [*CARDS, auction]},
    )
    raid, relief = game.view().requests
    assert (raid.to_buy, relief.to_buy) == ({"rope": 1}, {"codes": 1})
    assert [(s.market, s.card) for s in raid.sources] == [
        (at, "rope") for at in ("local", "naboo", "varn")
    ]
    assert [(s.market, s.card) for s in relief.sources] == [("local", "auction")]


def test_a_request_follows_a_new_name_and_loses_what_the_pack_no_longer_has_as_goods():
    game = campaign("request rope, codes: Raid", 'adjust card-name of rope to "Cable": a slip')
    assert missing(game) == {"Raid": {"cable": 1, "codes": 1}}
    game.play('revise = {"cards": [{"name": "Codes", "deck": "rebel", "kind": "event"}]}')
    assert missing(game) == {"Raid": {"cable": 1}}
    assert from_record(game.record())._state == game._state


def test_the_director_is_awaited_while_the_stockpile_could_meet_a_request():
    game = buying(RAID, *SHOPPING, "hand food")
    assert [(each.player, each.text) for each in agenda(game.view())] == [
        ("ann", "The stockpile has supplies for “Raid on Fraxan”")
    ]
    assert agenda(played(game, "meet 1").view()) == []


@pytest.mark.parametrize(
    ("order", "player"), [(RELIEF, "Bo"), ("use 1", "Bo"), ("drop 1", "Bo"), ("meet 1", "Ann")]
)
def test_the_chief_of_staff_files_and_spends_and_the_director_hands_over(order, player):
    game = buying(RAID, "adjust chief to Bo: new")
    allowed = [n for n in game.names if not Powers(game.view(n)).objection(game.read(order, n))]
    assert allowed == [player]


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("request charter: Raid", "Charter cannot be handed over"),
        (f"request fuel: {'x' * 81}", "at most 80 characters"),
        ("request fuel", "TITLE is missing"),
        ("meet 1", "lacks 2 × Fuel and Food, and the stockpile has none"),
        ("use 1", "holds nothing for “Raid on Fraxan”"),
        ("drop 2", "no request 2"),
        ("use 2 choosing red", "no request 2"),
    ],
)
def test_a_refusal_names_its_cause(order, reason):
    with pytest.raises(Refusal, match=reason):
        buying(RAID, "next", order)


def test_the_requests_have_a_limit():
    with pytest.raises(Refusal, match="At most 30 requests"):
        campaign(*[RELIEF] * 31)


def test_what_is_spent_under_a_requests_title_is_spent_for_it_before_any_surplus():
    game = buying(RELIEF, *SHOPPING, "hand 2 fuel", "spend fuel: Relief")
    [relief] = game.view().requests
    assert (relief.held, relief.missing) == ({}, {})


def test_what_a_rich_player_has_bought_is_no_longer_to_buy():
    game = buying(RAID, "close", "buy fuel from production as Bo")
    [raid] = game.view().requests
    assert (raid.to_buy, raid.at_hand) == ({"fuel": 1, "food": 1}, {})


def test_a_closed_world_is_no_source():
    [raid] = dealt("request rope: Raid", "adjust open of Varn to no: blockade").view().requests
    assert [source.market for source in raid.sources] == ["local", "naboo"]


@pytest.mark.parametrize(
    ("order", "fighters", "reminders"),
    [("use 1 choosing gold, red", [4, 3], 0), ("use 1", [3, 2], 2)],
)
def test_a_request_is_spent_with_its_cards_choices_or_the_gm_is_reminded(
    order, fighters, reminders
):
    spares = card("Spares", copies=2, effect={"does": ["fighters of chosen by +1"]})
    held = "request 2 spares: Repairs", "adjust handed of spares by 2: loot"
    game = dealt(*held, order, pack={"cards": [*CARDS, spares]})
    assert [each.fighters for each in gm(game).squadrons.values()] == fighters
    assert len(gm(game).reminders) == reminders
    assert from_record(game.record())._state == game._state
