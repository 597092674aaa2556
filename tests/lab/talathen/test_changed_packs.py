"""Every policy plays packs with random changes to the end, and the lab reports on them."""

import json
from contextlib import suppress
from random import Random

import pytest

from haulage.core.refusal import Refusal
from haulage.lab.page import whole_page
from haulage.lab.study import Brief
from haulage.lab.talathen.study import study
from haulage.lab.tally import Tally
from haulage.talathen import GM
from haulage.talathen.campaign import from_record
from haulage.talathen.cards import Card
from haulage.talathen.changes.change import PRONOUNS
from haulage.talathen.dials import DIALS
from haulage.talathen.pack import Pack
from haulage.talathen.setup import Character
from haulage.talathen.worlds import DespairFace
from tests.talathen.campaigns import PACK, SETUP, campaign, card

NAMES = campaign().choices(GM)
SEEDS = range(12)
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
