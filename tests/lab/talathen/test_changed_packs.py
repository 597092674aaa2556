"""Every policy plays packs with random changes to the end, and the lab reports on them."""

import json
from contextlib import suppress
from random import Random

import pytest

from haulage.core.refusal import Refusal
from haulage.lab.dials import with_settings
from haulage.lab.page import whole_page
from haulage.lab.study import Brief
from haulage.lab.talathen.study import study
from haulage.lab.tally import Ratio, Tally
from haulage.talathen import GM
from haulage.talathen.campaign import from_record
from haulage.talathen.cards import Card
from haulage.talathen.changes.change import PRONOUNS
from haulage.talathen.dials import DIALS
from haulage.talathen.pack import Pack
from haulage.talathen.setup import Character
from haulage.talathen.worlds import DespairFace
from tests.lab.talathen.playtests import playtest
from tests.talathen.campaigns import PACK, SETUP, campaign, card

NAMES = campaign().choices(GM)
SEEDS = range(8)
VALUES = {
    "count": ["by +1", "by +2", "by -1", "by -3", "to 0", "to 1", "to 4"],
    "risk": ["by +1", "by -1", "to high"],
    "yes_no": ["to yes", "to no"],
    "pool": ["by +b", "by -g", "by ^g", "to g"],
    "some_pool": ["by +b", "to none"],
    "someone": ["to Kel", "to none"],
    "some_ship": ["to Mule", "to none"],
    "some_player": ["to Ann", "to none"],
}
TURNED = [name for name, dial in DIALS.items() if dial.value in VALUES]
SHAPES = [
    {"kind": "goods", "worth": 6},
    {"kind": "immediate"},
    {"kind": "asset"},
    {"kind": "asset", "term": 2},
    {"kind": "event"},
    {"kind": "event", "term": 2},
    {"kind": "contract", "term": 2},
    {"kind": "contract", "term": 1, "asks": {"credits": 2}},
    {"kind": "contract", "term": 2, "asks": {"cards": {"Fuel": 1}}},
    {"kind": "contract", "term": 3, "upkeep": {"cards": {"Fuel": 1}}},
    {"kind": "asset", "upkeep": {"credits": 3}},
    {"kind": "immediate", "requires": ["Licence"]},
]


def change(rng, name=None):
    name = name or rng.choice(TURNED)
    kind = DIALS[name].subject
    named = ["Glory"] if kind == "counter" else list(NAMES[kind]) if kind else []
    subject = f" of {rng.choice([rng.choice(named), *PRONOUNS])}" if kind else ""
    return f"{name}{subject} {rng.choice(VALUES[DIALS[name].value])}"


def valid(model, draw):
    while True:
        with suppress(Refusal):
            model.read(data := draw())
            return data


def changed_pack(seed):
    """The small pack with more cards. Every four seeds in a row have a card for each dial."""
    rng = Random(seed)

    def new_card(dial):
        shape = rng.choice(SHAPES)
        parts = ("signing", "otherwise") if shape["kind"] == "contract" else ()
        effects = {part: {"does": [change(rng)]} for part in parts}
        effect = {"does": [change(rng, dial), change(rng)]}
        deck = rng.choice(["common", "common", "illicit", "rebel"])
        return card(f"New {dial}", deck, rng.randrange(3), effect=effect, **effects, **shape)

    cards = [valid(Card, lambda dial=dial: new_card(dial)) for dial in TURNED[seed % 4 :: 4]]
    cards.append(card("Licence", kind="asset", term=2))
    ace = {"character": {"name": "Ace", "mental": "g", "smuggling": "yyy"}}
    cards.append(card("Defector", kind="immediate", effect=ace))
    despair = [
        valid(DespairFace, lambda face=face: face | {"effect": {"does": [change(rng)]}})
        for face in PACK["despair"]
    ]
    *others, last = SETUP["characters"]
    crew = [*others, valid(Character, lambda: last | {"talents": [change(rng)]})]
    parts = {"cards": [*PACK["cards"], *cards], "despair": despair, "local": {"common": 5}}
    return Pack.read(PACK | parts | {"start": SETUP | {"characters": crew}})


@pytest.mark.parametrize("seed", SEEDS)
def test_no_policy_is_refused_and_the_record_replays(seed):
    campaigns = study(Brief(changed_pack(seed), bots=("all",), rounds=4, seed=seed))
    row, record = campaigns.play(0)
    assert from_record(record()).round > 4
    tally = Tally([row])
    json.dumps(campaigns.results(tally)["mean_income"], allow_nan=False)
    assert "Cards" in whole_page(campaigns.report(tally), "")


@pytest.mark.parametrize("seed", SEEDS[2:4])
def test_any_card_that_is_never_bought_gets_a_cause_and_sound_settings(seed):
    campaigns = study(Brief(pack := changed_pack(seed), rounds=2))
    in_vain = {("bought", key): Ratio(0, 1) for key in pack.card if key not in pack.resources}
    tally = Tally([campaigns.play(0).row | in_vain] * 70)
    dead = [each for each in campaigns.report(tally).findings if each.kind == "never-bought"]
    assert len(dead) > 1
    for remedy in (r for each in dead if each.verdict == "fault" for r in each.remedies.options):
        assert with_settings(pack, *remedy.settings) != pack


def played_by_all(cards=(), **parts):
    """The first policy's moves, once all have played the small pack with these cards and parts."""
    parts = {"cards": [*PACK["cards"], *cards], "local": {"common": 9}, "start": SETUP} | parts
    return study(Brief(Pack.read(PACK | parts), bots=("all",), rounds=2)).play(0).record()["moves"]


def test_a_despair_result_may_take_the_escort_of_another_run():
    faces = [face | {"effect": {"does": ["fighters of all to 0"]}} for face in PACK["despair"]]
    rules = {"risk": {"low": 5, "medium": 5, "high": 5}}
    pack = Pack.read(PACK | {"despair": faces, "rules": rules, "start": SETUP})
    assert playtest(pack, 10, "smuggler", rounds=1)[1].total("fighters lost") > 0


@pytest.mark.parametrize("does", ["handed of all to 0", "handed of Moth by +1"])
def test_a_card_that_is_spent_may_change_what_is_left_to_spend(does, monkeypatch):
    monkeypatch.setattr("haulage.lab.talathen.playout.MOST_CARDS", 30)
    moves = played_by_all([card("Moth", worth=50, copies=3, effect={"does": [does]})])
    assert any(move.startswith("spend 1 moth") for move in moves)


def test_a_card_is_bought_with_its_choice_unless_there_is_nothing_to_choose():
    effect = {"credits": 5, "does": ["fighters of chosen by +1"]}
    gift = card("Gift", kind="immediate", effect=effect)
    assert any("choosing" in move for move in played_by_all([gift]))
    moves = played_by_all([gift], start=SETUP | {"squadrons": []})
    assert not any(move.startswith("buy gift") for move in moves)
