"""What assets and contracts take at each deal, and what happens when it cannot be paid."""

import json

import pytest

from haulage.core.faults import Invalid
from haulage.talathen.card_words import card_words
from haulage.talathen.change_checks import change_warnings
from haulage.talathen.pack import Pack
from tests.talathen.campaigns import (
    CARDS,
    PACK,
    campaign,
    card,
    counts,
    does,
    gm,
    next_round,
    on_sale,
    played,
    said,
)

FUEL = {"cards": {"Fuel": 1}}
PLANT = card("Plant", copies=0, kind="contract", upkeep=FUEL, effect={"cards": {"Ammo": 2}})
MINE = card("Mine", copies=0, kind="asset", upkeep=FUEL, effect={"income": 3})


def holding(*cards, **setup):
    """Before the deal of round 2, with these cards in play, the oldest first."""
    signed = (f"sign {each['name']}: a gift" for each in cards)
    return campaign(*signed, pack={"cards": [*CARDS, *cards]}, round=2, **setup)


def pack(*cards):
    return Pack.read(PACK | {"cards": [*cards, *CARDS]})


def assets(game):
    return [asset.card.key for asset in gm(game).assets]


def test_a_contract_acts_only_in_the_rounds_whose_upkeep_is_paid():
    game = holding(PLANT, stockpile={"Fuel": 1})
    assert "Plant takes its upkeep of Fuel." in said(game, "deal")
    unpaid = "Plant does nothing this round, since its upkeep of Fuel cannot be paid."
    assert unpaid in said(next_round(game), "deal")
    assert counts(gm(game).stockpile) == {"ammo": 2}
    played(next_round(game), "adjust stockpile of Fuel by 1: found", "deal")
    assert counts(gm(game).stockpile) == {"ammo": 4}


def test_an_upkeep_is_paid_in_full_or_not_at_all():
    view = gm(played(holding(PLANT | {"upkeep": FUEL | {"credits": 2}}), "deal"))
    assert (view.treasury, view.stockpile) == (12 + 8, ())


def test_an_unpaid_asset_ends_before_it_counts_for_the_income():
    game = played(holding(MINE, stockpile={"Fuel": 1}), "deal")
    assert (gm(game).treasury, gm(game).stockpile, assets(game)) == (12 + 11, (), ["mine"])
    assert "Mine ends, since its upkeep of Fuel cannot be paid." in said(next_round(game), "deal")
    assert (gm(game).treasury, assets(game)) == (12 + 11 + 8, [])


def test_an_unpaid_asset_adds_no_box_and_is_back_in_the_deck_for_that_deal():
    stall = MINE | {"deck": "illicit", "copies": 1, "effect": does("common-boxes of local by +1")}
    cards = {"cards": [*CARDS[:4], stall], "local": {"common": 1, "illicit": 1}}
    game = campaign("sign Mine: a gift", "deal", pack=cards)
    assert on_sale(game, "local") == {"rope": 1, "mine": 1}


def test_the_income_pays_the_oldest_assets_first_and_the_contracts_last():
    def hired(name, credits, kind="asset"):
        return card(name, copies=0, kind=kind, upkeep={"credits": credits})

    cards = hired("Lease", 2, "contract"), hired("A", 5), hired("B", 4), hired("C", 2)
    game = played(holding(*cards, treasury=0), "deal")
    assert (assets(game), gm(game).treasury) == (["a", "c"], 8 - 5 - 2)


def test_an_asset_is_not_paid_from_the_income_of_one_that_ends():
    guards = card("Guards", copies=0, kind="asset", upkeep={"credits": 10})
    assert assets(played(holding(guards, MINE, treasury=0), "deal")) == []


def test_an_upkeep_follows_its_goods_through_a_new_name():
    game = holding(PLANT, stockpile={"Fuel": 1})
    game.play('adjust card-name of Fuel to "Gas": shorter')
    assert "Plant takes its upkeep of Gas." in said(game, "deal")


@pytest.mark.parametrize(("copies", "left"), [("follow", 1), ("stay", 2)])
def test_held_copies_may_keep_their_upkeep(copies, left):
    dearer = json.dumps({"cards": [MINE | {"upkeep": {"cards": {"Fuel": 2}}}]})
    game = played(holding(MINE, stockpile={"Fuel": 3}), f"revise held {copies} = {dearer}", "deal")
    assert counts(gm(game).stockpile) == {"fuel": left}


def test_the_words():
    both = pack(PLANT, MINE)
    assert [card_words(both, each) for each in both.cards[:2]] == [
        "Every round: 2 × Ammo. Upkeep: Fuel at each deal, or it does nothing in that round.",
        "For good: +3 income. Upkeep: Fuel at each deal, or it ends.",
    ]


@pytest.mark.parametrize(
    ("faulty", "reason"),
    [
        (MINE | {"kind": "immediate"}, "Only a contract or an asset has an upkeep"),
        (MINE | {"kind": "event", "term": 2}, "Only a contract or an asset has an upkeep"),
        (PLANT | {"asks": {"credits": 1}}, "only one of the two"),
        (PLANT | {"upkeep": {"cards": {"Grant": 1}}}, 'no card of goods "grant"'),
    ],
)
def test_an_upkeep_that_cannot_work_is_refused(faulty, reason):
    with pytest.raises(Invalid, match=reason):
        pack(faulty)


@pytest.mark.parametrize(
    ("effect", "place"),
    [
        (does("stockpile of Ammo by +2", "stockpile of Fuel by -1"), ("does", 1)),
        ({"credits": 3} | does("stockpile of Fuel by -1"), ("does", 0)),
        ({"credits": -3, "cards": {"Fuel": 1}}, ("credits",)),
        ({"credits": -3} | does("stockpile of Fuel by -1"), None),
        ({"credits": 3, "income": -1}, None),
    ],
)
def test_an_effect_that_both_takes_and_gives_gets_a_warning(effect, place):
    found = list(change_warnings(pack(card("Swap", kind="contract", term=2, effect=effect))))
    assert [path[3:] for path, _ in found] == ([place] if place else [])
    assert all("Upkeep" in text and "Asks" in text for _, text in found)


def test_an_upkeep_that_no_deal_would_take_gets_a_warning():
    brief = MINE | {"term": 1, "effect": does("cost of Rope by -1")}
    assert [path for path, _ in change_warnings(pack(brief))] == [("cards", 0, "upkeep")]


def test_mercenaries_escort_only_while_they_are_paid():
    hired = MINE | {"effect": does("free of Blades to yes")}
    blades = [{"name": "Blades", "fighters": 3, "free": False}]
    game = played(holding(hired, squadrons=blades, stockpile={"Fuel": 1}), "deal")
    assert gm(game).squadrons["blades"].free
    assert not gm(played(next_round(game), "deal")).squadrons["blades"].free
