"""Packs at random, whose cards hold changes at random, and a GM who edits them in mid-round."""

import json
from contextlib import suppress
from functools import cache
from random import Random

from haulage import Refusal
from haulage.talathen.cards import Card
from haulage.talathen.changes.change import parse_change
from haulage.talathen.changes.faults import TALENT, change_faults
from haulage.talathen.dials import DIALS
from haulage.talathen.worlds import DespairFace
from tests.talathen.campaigns import CARDS, PACK, SETUP, campaign, card
from tests.talathen.random_play import gm_view, offered, way_forward, wild

NAMES = {
    "character": ["Kel", "Fin", "Mara", "Stranger", "director", "Head of Finances"],
    "player": ["Ann", "Bo"],
    "ship": ["Hawk", "Mule"],
    "squadron": ["Red", "Gold"],
    "post": ["director", "the Head of Finances"],
    "card": ["Rope", "Grant"],
    "goods": ["Rope", "Fuel"],
    "resource": ["Fuel", "Ammo"],
    "priced": ["Rope", "common", "basic"],
    "world": ["Naboo", "Varn"],
    "diplomatic": ["Kronos"],
    "dealt": ["local", "Naboo"],
    "face": ["captured", "victory"],
    "counter": ["Glory", "glory", "Heat"],
}
NEW_NAMES = ['"Call to Arms"', "Slag", "Rope", "Naboo", '"All"', '"Stand by"']
TURNS = {
    "count": ["by +1", "by +1", "by +2", "by -1", "by -3", "to 0", "to 2"],
    "yes_no": ["to yes", "to no"],
    "risk": ["by +1", "by -1", "to high"],
    "pool": ["by +b", "by ^g", "by -g", "by +k", "to yy"],
    "some_pool": ["by +b", "by -b", "to g", "to none"],
    "someone": ["to Kel", "to Fin", "to none"],
    "some_player": ["to Ann", "to none"],
    "some_ship": ["to Mule", "to none"],
    "name": [f"to {name}" for name in NEW_NAMES],
    "talents": ['to "smuggling of this by +b; open of Varn to yes"', "to none"],
}
NEWCOMER = {"character": {"name": "Stranger", "mental": "g", "smuggling": "yy"}}
SHAPES = [
    {"kind": "goods"},
    {"kind": "immediate"},
    {"kind": "asset"},
    {"kind": "asset", "term": 2},
    {"kind": "event"},
    {"kind": "event", "term": 2},
    {"kind": "contract", "term": 2, "signing": None, "otherwise": None},
    {"kind": "contract", "term": 2, "asks": {"credits": 1}, "otherwise": None},
    {"kind": "contract", "upkeep": {"credits": 1, "cards": {"Fuel": 1}}},
    {"kind": "asset", "upkeep": {"credits": 5}},
    {"kind": "immediate", "requires": ["Card 2"]},
]


def any_change(chance, pronouns=("chosen", "this", "all"), dials=tuple(DIALS)):
    """A change that parses, though not every card may hold it."""
    dial = DIALS[name := chance.choice(dials)]
    subject = f" of {chance.choice([*NAMES[dial.subject], *pronouns])}" if dial.subject else ""
    turns = TURNS[dial.value] + ["by -50%", "by +100%"] * dial.is_amount
    return f"{name}{subject} {chance.choice(turns)}"


def any_effect(chance, accept, most=3):
    """An effect with changes that `accept` does not refuse."""
    does, count = [], chance.randint(1, most)
    while len(does) < count:
        with suppress(Refusal):
            accept({"does": [change := any_change(chance)]})
            does.append(change)
    effect = {"does": does}
    with suppress(Refusal):
        if chance.random() < 0.15:
            accept(effect | NEWCOMER)
            effect |= NEWCOMER
    return effect


def any_card(chance, name, shape=None, most=3):
    shape, deck = shape or chance.choice(SHAPES), chance.choice(["common", "common", "rebel"])
    plain = card(name, deck, chance.randint(0, 2), **shape)
    parts = {"effect", *shape} & {"signing", "effect", "otherwise"}
    return plain | {
        part: any_effect(chance, lambda effect, part=part: Card.read(plain | {part: effect}), most)
        for part in sorted(parts)
    }


def any_talents(chance):
    changes = [any_change(chance) for _ in range(4)]
    return [each for each in changes if not any(change_faults([parse_change(each)], TALENT, ()))]


def any_campaign(seed):
    chance = Random(seed)
    cards = [any_card(chance, f"Card {n}", shape) for n, shape in enumerate(SHAPES * 2)]
    faces = [
        face | {"effect": any_effect(chance, lambda e, f=face: DespairFace.read(f | {"effect": e}))}
        for face in PACK["despair"]
    ]
    pack = {"cards": CARDS + cards, "despair": faces, "local": {"common": 4, "rebel": 1}}
    crew = [each | {"talents": any_talents(chance)[:1]} for each in SETUP["characters"]]
    return campaign(seed=seed, pack=pack, characters=crew)


def any_edit(game, chance):
    """An order of the GM's that may well be refused."""
    view, pack = gm_view(game), game.pack
    each, world = chance.choice(pack.cards), chance.choice(pack.worlds)
    held = chance.choice([*(x.card for x in (*view.assets, *view.contracts)), *view.staff, each])
    copies, name = chance.choice(["follow", "stay"]), chance.choice(NEW_NAMES)
    if chance.random() < 0.2:
        revision = {"cards": [any_card(chance, chance.choice([held.name, each.name, "New"]))]}
        return f"revise held {copies} = {json.dumps(revision)}"
    if view.phase == "replenish" and chance.random() < 0.3:
        return f"repack held {copies} = {json.dumps(without(pack, held.key))}"
    if chance.random() < 0.05:
        revised = world.written() | {"open": not world.open}
        return f"revise = {json.dumps({'worlds': [revised]})}"
    change = chance.choice(
        [
            *[f"adjust {any_change(chance, ['all'])}"] * 3,
            f"adjust card-name of {held.key} to {name}",
            f"adjust world-name of {world.key} to {name}",
            f"adjust round by {chance.choice([-1, 1])}",
            f"adjust local of {each.key} by 1",
            f"adjust handed of {each.key} by 1",
            f"plant {each.key} on {world.key}",
            *[f"sign {each.key}"] * 2,
            f"cancel {held.key}",
            chance.choice(["remove Ann", "join Ann", "disband Red", "muster Red fighters 2"]),
        ]
    )
    return f"{change}: the war goes on"


def without(pack, key):
    return pack.written() | {"cards": [each.written() for each in pack.cards if each.key != key]}


def next_order(game, chance):
    """An order, and whether the rules must accept it."""
    view, draw = gm_view(game), chance.random()
    if draw < 0.25:
        return any_edit(game, chance), False
    if draw < 0.45:
        return wild(view, chance), False
    legal = list(offered(view))
    return chance.choice(legal) if legal and draw < 0.8 else way_forward(view), True


@cache
def played_out(seed, rounds=4):
    """A campaign on a random pack, and its steps. No refused order has changed anything."""
    game, chance = any_campaign(seed), Random(seed)
    while game.draw_round <= rounds:
        (order, legal), before = next_order(game, chance), (game._state, game.moves, game.log())
        try:
            game.play(order)
        except Refusal:
            if legal:
                raise
            assert (game._state, game.moves, game.log()) == before
    return game, list(game.steps())
