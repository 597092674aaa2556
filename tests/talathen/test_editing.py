"""Editing a campaign under way: revised cards, new names, and players and squadrons that go."""

import json
import re

import pytest

from haulage import Refusal
from haulage.talathen import GM
from haulage.talathen.cards import Card
from haulage.talathen.hand_over import hand_overs
from haulage.talathen.ledger import ledger
from haulage.talathen.pack import Pack
from haulage.talathen.state import Phase
from haulage.talathen.view_json import view_json
from tests.talathen.campaigns import (
    DEAL,
    PACK,
    SETUP,
    TREASURY,
    buying,
    campaign,
    card,
    counts,
    dealt,
    extra,
    gm,
    on_sale,
    played,
    said,
    smuggling,
    told,
    with_cards,
)

MINE = extra("Mine", "asset", "income by +1", term=3)


def revise(*cards, held="follow", **parts):
    return f"revise held {held} = {json.dumps({'cards': cards} | parts)}"


def mining():
    """In the second round of a Mine."""
    return dealt("sign Mine bought 1: a gift", pack=with_cards(MINE), round=2)


def assets(game):
    return [asset.card.name for asset in gm(game).assets]


def test_a_card_is_invented_in_mid_round_and_told_of_only_when_in_sight():
    game = buying(revise(MINE), "adjust local of Mine by 1: a find", "buy Mine from local")
    assert gm(game).income == 9
    assert "is new" not in told(game)
    assert said(game, revise(MINE | {"term": 1}))[1] == (
        "The card Mine: term from 3 to 1. It now reads: “For the rest of the round: +1 income.”"
    )
    assert "term from 3 to 1" in told(game)


@pytest.mark.parametrize(
    ("held", "income", "name"), [("follow", 11, "Mine"), ("stay", 9, "Mine (old)")]
)
def test_held_copies_follow_or_stay(held, income, name):
    game = played(mining(), revise(extra("Mine", "asset", "income by +3"), held=held))
    assert (gm(game).income, assets(game)) == (income, [name])
    assert gm(played(game, "sign Mine: another")).income == income + 3


@pytest.mark.parametrize(
    "revised", [extra("Mine", "immediate"), extra("Mine", "asset", "hold of chosen by +1")]
)
def test_a_held_copy_stays_if_it_could_not_follow(revised):
    game = played(mining(), revise(revised))
    assert (gm(game).income, assets(game)) == (9, ["Mine (old)"])


def test_a_term_that_is_revised_into_the_past_ends_at_once():
    assert said(mining(), revise(MINE | {"term": 1}))[-1] == "Mine has run its term."


def test_copies_for_sale_always_follow_and_the_past_stays_as_it_was():
    game = buying("buy rope from Naboo")
    past, rope = game.log(GM), card("Rope", cost=3, copies=6, effect={"credits": 1})
    played(game, revise(rope, held="stay"), "buy rope from Naboo")
    assert counts(gm(game).stockpile) == {"rope": 1, "rope-old": 1}
    assert (gm(game).treasury, game.log(GM)[: len(past)]) == (TREASURY - 1 - 3, past)


def test_a_card_that_becomes_an_event_acts_only_where_it_lies_open():
    game = dealt(revise(extra("Guns for Hire", "event", "treasury by -1", deck="illicit")))
    assert (gm(game).treasury, on_sale(game, "varn")["guns-for-hire"]) == (TREASURY - 1, 1)


def test_closing_a_world_calls_off_the_run_to_it():
    game = smuggling("send Kel to Naboo")
    assert said(game, revise(worlds=[PACK["worlds"][0] | {"open": False}]))[1:] == [
        "The trade world Naboo: open from yes to no.",
        "The run to Naboo is called off.",
    ]


@pytest.mark.parametrize(
    ("revised", "why"),
    [
        (card("Rope", copies=6), "nothing would change"),
        (extra("Dud", "asset", "risk of Nabo by 1"), r"cards\[0\]\.effect\.does\[0\]"),
    ],
)
def test_a_revision_is_refused_with_its_own_place(revised, why):
    with pytest.raises(Refusal, match=why):
        dealt(revise(revised))


def test_a_new_pack_may_drop_an_event_that_came_and_went_before_the_deal():
    game = campaign(pack=with_cards(extra("Boom", "event", "income by +1", term=1)))
    played(game, "adjust local of Boom by 1: so", "cancel Boom: a slip")
    assert gm(played(game, f"repack = {json.dumps(PACK)}")).markets["local"].cards == ()


ROUND = [
    "sign Pact choosing Varn: a gift",
    "adjust stockpile of Rope by 1: a gift",
    DEAL,
    "overtime Manu = S",
    "produce Fuel by Manu",
    "next",
    "send Kel to Naboo",
    "run Kel = S",
    "next",
    "buy Rope from Naboo",
    "next",
    "hand Rope",
    "next",
    "next",
]
PACT = extra("Pact", "asset", "cost of Rope by +1", "risk of chosen by +1", "risk of Naboo by +1")
RENAMED = {
    "card-name": {"Rope": "Ropes", "Codes": "Codex", "Fuel": "Fuels", "Pact": "Pacts"},
    "world-name": {"Naboo": "Nabooine", "Varn": "Varnish"},
    "diplomatic-name": {"Kronos": "Kronoses"},
}


def words_of(text):
    """A sentence without the order of its list, in which a renamed card comes last."""
    return sorted(re.findall(r"\w+", text))


def with_new_names(text):
    for old, new in (pair for names in RENAMED.values() for pair in names.items()):
        text = text.replace(old, new).replace(old.lower(), new.lower())
    return text


@pytest.mark.parametrize("when", range(len(ROUND)))
def test_new_names_in_any_phase_change_nothing_but_the_names(when):
    plain = campaign(*ROUND[:when], pack=with_cards(PACT))
    renamed = plain.snapshot()
    for dial, names in RENAMED.items():
        for old, new in names.items():
            assert (
                len(played(renamed, f"adjust {dial} of {old} to {new}: so").log()[-1].events) == 1
            )
    for order in ROUND[when:]:
        expected = with_new_names(json.dumps(view_json(gm(plain))))
        assert view_json(gm(renamed)) == json.loads(expected)
        one, other = said(renamed, with_new_names(order)), map(with_new_names, said(plain, order))
        assert list(map(words_of, one)) == list(map(words_of, other))
    assert "Codex" not in told(renamed)


def test_the_round_that_is_renamed_has_every_phase():
    assert {step.before.phase for step in campaign(*ROUND, pack=with_cards(PACT)).steps()} == {
        *Phase
    }


def test_the_ledger_and_the_hand_over_follow_a_new_name():
    game = campaign(
        "adjust handed of Rope by 2: a gift", "adjust card-name of Rope to Cord: a typo"
    )
    *_, out, back = ledger(game.opening, game.steps(), secrets=False)
    assert (out.item, out.target, back.item, back.amount) == ("Rope", "the decks", "Cord", 2)
    assert out.why == back.why == "GM: A card's name goes from Rope to Cord. Reason: “a typo”."
    game.play(revise(card("Cord", effect={"credits": 1})))
    [handed] = hand_overs(game.opening, game.steps())[1]
    assert (handed.card.name, handed.does, handed.count) == ("Cord", "When spent: +1 credit.", 2)


@pytest.mark.parametrize(
    "change",
    ["card-name of Rope to Fuel", "card-name of Rope to Credits", "world-name of Varn to Local"],
)
def test_a_name_that_is_taken_is_refused(change):
    with pytest.raises(Refusal, match=r"already|cannot be a name"):
        dealt(f"adjust {change}: a slip")


def test_a_removed_player_leaves_a_seat_their_characters_and_their_cards():
    game = buying("close", "buy rope from local as Bo", "adjust credits of Bo to 2: so")
    played(game, "adjust chief to Bo: so", "join Cy: new", "remove Bo: moved away", "join Bo: back")
    view = gm(game)
    assert game.seats == ("ann", None, "cy", "bo")
    assert (view.chief, view.characters["fin"].player, view.players["bo"].credits) == (
        None,
        None,
        0,
    )
    assert (counts(view.stockpile), view.treasury) == ({"rope": 1}, TREASURY)


def test_a_disbanded_squadron_leaves_its_run():
    game = smuggling("send Kel to Naboo with 2 Red, Gold", "run Kel = F", "despair Kel = wounded")
    assert said(game, "disband Red: recalled")[1:] == ["The run to Naboo now has 1 fighter."]
    view = gm(played(game, "reroll Kel = escaped"))
    assert (view.on_escort, view.squadrons["gold"].fighters) == (("gold",), 1)


@pytest.mark.parametrize(
    ("model", "hold"), [("HWK-290", 2), ("Firespray", 2), ("gr75 transport", 5), ("YT-1300", 3)]
)
def test_a_ships_model_gives_its_hold_unless_one_is_stated(model, hold):
    ships = [{"name": "A", "model": model}, {"name": "B", "model": model, "hold": 9}]
    game = campaign(f"acquire C hold {model}: bought", ships=SETUP["ships"] + ships)
    assert [gm(game).ships[key].hold for key in "abc"] == [hold, 9, hold]


@pytest.mark.parametrize(("ship", "why"), [({"model": "Firespay"}, "Firespray"), ({}, "a hold")])
def test_a_misspelt_model_gives_no_hold(ship, why):
    with pytest.raises(Refusal, match=why):
        campaign(ships=[*SETUP["ships"], {"name": "A"} | ship])


def test_the_log_marks_a_cards_free_text():
    told = said(dealt(), revise(card("Memo", kind="immediate", effect={"gm": "+1 income"})))
    assert told[1].endswith("It reads: “At once (for the GM to apply): +1 income”")


@pytest.mark.parametrize(
    "revised", [card("Codes", kind="immediate"), card("Ammo"), card("Rope", kind="event")]
)
def test_the_packs_start_stands_in_the_way_of_no_revision(revised):
    haggler = {"name": "Zed", "mental": "g", "smuggling": "g", "talents": ["cost of Rope by -1"]}
    start = {"stockpile": {"Codes": 1}, "manufacturing": {"Ammo": 1}, "characters": [haggler]}
    game = campaign(revise(revised), pack={"start": start})
    assert game.pack.card[revised["name"].lower()] == Card.read(revised)
    start = Pack.read(game.pack.written()).start
    assert sum(map(len, (start.stockpile, start.manufacturing, start.characters[0].talents))) == 2


def test_all_means_every_card_though_a_name_starts_so():
    game = dealt("adjust cost of all by 1: x", pack=with_cards(extra("All Hands", "goods")))
    assert [game.pack.card[key].cost for key in ("rope", "all-hands")] == [2, 2]


def test_a_card_that_is_put_on_sale_is_not_said_to_be_granted():
    game = dealt()
    assert [said(game, f"adjust local of codes by {n}: x")[-1] for n in (1, -1)] == [
        "The GM puts Codes into the local supply.",
        "The GM takes Codes from the local supply.",
    ]
