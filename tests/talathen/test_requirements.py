"""The assets that the command must hold to buy a card."""

import json

import pytest

from haulage import Refusal
from haulage.core.faults import Invalid
from haulage.talathen.card_words import card_words
from haulage.talathen.checks import pack_warnings
from haulage.talathen.pack import Pack
from tests.talathen.campaigns import CARDS, PACK, buying, card, gm, next_round, played


def asset(name, *requires, **more):
    return card(name, copies=0, kind="asset", requires=requires) | more


TECH = [asset("Yard"), asset("Shield I"), asset("Shield II", "Shield I", "Yard")]
BUY = "buy Shield II from local"


def for_sale(*held):
    signed = (f"sign {name}: a gift" for name in held)
    return buying("adjust local of Shield II by 1: new", *signed, pack={"cards": CARDS + TECH})


def offered(game):
    return any(each.buyers for each in gm(game).markets["local"].cards if each.key == "shield-ii")


def pack(*cards):
    return Pack.read(PACK | {"cards": [*cards, *CARDS]})


def test_a_card_is_offered_and_sold_only_once_all_its_assets_are_held():
    game = for_sale("Yard")
    assert not offered(game)
    with pytest.raises(Refusal, match="Shield II requires Shield I, which the command does not"):
        game.play(BUY)
    assert offered(played(game, "sign Shield I: a gift"))
    played(game, BUY, "cancel Yard: bombed")
    assert [each.card.name for each in gm(game).assets] == ["Shield I", "Shield II"]


def test_a_rich_player_needs_the_commands_assets_too():
    assert not offered(played(for_sale(), "close"))
    assert offered(played(for_sale("Yard", "Shield I"), "close"))


def test_a_requirement_follows_its_asset_through_a_new_name():
    game = played(for_sale("Yard", "Shield I"), 'adjust card-name of Yard to "Dock": shorter')
    assert offered(game)
    words = card_words(game.pack, game.pack.card["shield-ii"])
    assert words == "Requires Shield I and Dock to buy."


def test_a_held_card_outlives_a_pack_that_had_what_it_required():
    game = played(next_round(for_sale("Shield II")), f"repack = {json.dumps(PACK)}")
    assert [each.card.name for each in gm(game).assets] == ["Shield II"]


def test_an_asset_that_only_unlocks_others_is_not_called_idle():
    idle = [each for each in pack_warnings(pack(*TECH)) if "has no effect" in each]
    assert idle == ["Shield II has no effect, so buying it does nothing."]


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ([asset("A", "Rope")], "A requires Rope, which is not an asset."),
        ([asset("A", "Yrad"), asset("Yard")], 'There is no asset "yrad". Did you mean "yard"?'),
        ([asset("A", "A")], "A requires itself, so"),
        (
            [asset("A", "B"), asset("B", "C"), asset("C", "A")],
            "A requires itself by way of B and C",
        ),
        ([asset("A", "B", kind="event"), asset("B")], "Nobody buys an event"),
    ],
)
def test_a_requirement_that_could_never_be_met_is_refused(cards, reason):
    with pytest.raises(Invalid) as refusal:
        pack(*cards)
    [(path, text)] = refusal.value.faults
    assert (path[:3], reason in text) == (("cards", 0, "requires"), True)
