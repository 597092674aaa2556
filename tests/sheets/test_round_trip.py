"""Random packs with random changes come back whole from their workbooks."""

from contextlib import suppress
from random import Random

import pytest

from haulage.core.faults import Invalid
from haulage.sheets import read_sheets
from haulage.sheets.guide import guide_rows
from haulage.sheets.workbook import write_workbook
from haulage.talathen.cards import Card, Kind
from haulage.talathen.changes.change import PRONOUNS, parse_change, split_changes
from haulage.talathen.dials import DIALS
from haulage.talathen.pack import Pack
from haulage.talathen.setup import Character
from haulage.talathen.values import in_quotes
from haulage.talathen.worlds import DespairFace
from tests.talathen.campaigns import card, character

NAMES = [
    "Call to Arms",
    "A; B",
    'The "Ace"',
    "“Hi” – there",
    "x, income by 1",
    "St. É.",
    "- 1",
    "=A1",
]
NAMES += [
    "Salt and Pepper",
    "Sea of Glass",
    "`q`",
    "back\\slash",
    "A\uff1bB \u2011",
    "Long " * 15 + "one",
]
ASSETS = ["Shield, Mk 1", "2 Docks", "=Yard; East"]
VALUES = {
    "count": ["by +1", "by -2", "to 1"],
    "risk": ["by +1", "to high"],
    "yes_no": ["to yes", "to no"],
    "pool": ["by +b", "by ^g -y", "to ygg"],
    "some_pool": ["by +2b", "to none"],
}
SUBJECTS = {"post": ["director"], "priced": ["common", *NAMES], "dealt": ["local", *NAMES]}


def a_change(random):
    name, dial = random.choice(list(DIALS.items()))
    names = map(in_quotes, SUBJECTS.get(dial.subject, NAMES))
    whose = f" of {random.choice([*names, *PRONOUNS])}" if dial.subject else ""
    values = VALUES.get(dial.value, ["to none", f"to {in_quotes(random.choice(NAMES))}"])
    values = [*values, "by -50%"] if dial.is_amount else values
    return f"{name}{whose} {random.choice(values)}"


def some_of(random, **parts):
    return {part: value for part, value in parts.items() if random.random() < 0.3}


def an_effect(random):
    name = random.choice(NAMES)
    return some_of(
        random,
        credits=random.randint(-2, 2),
        cards={name: 2},
        income=-1,
        manufacturing={name: random.randint(-1, 1)},
        dice={"mental": "b", "smuggling": "bb"},
        ship={"name": name, "model": "GR-75"} | some_of(random, hold=0),
        character={"name": name, "mental": "gg", "smuggling": "yb"},
        fighters={"squadron": name, "count": random.randint(-1, 1)},
        gm=random.choice(["-", "Roll; then\npay.", "income by +1"]),
    )


def valid(model, make):
    while True:
        with suppress(Invalid):
            return model.read(make()).written()


def with_changes(random, model, item, holder):
    """The item, with those of some random changes that can work in the list that `holder` finds."""
    for _ in range(random.choice([0, 2, 6, 40])):
        holder(item).append(a_change(random))
        try:
            model.read(item)
        except Invalid:
            holder(item).pop()
    return item


def a_card(random, name):
    def make():
        effects = {part: an_effect(random) for part in ("effect", "signing", "otherwise")}
        upkeep = some_of(random, credits=2, cards={random.choice(NAMES): 1})
        more = some_of(random, term=2, asks={"credits": 1}, upkeep=upkeep) | effects
        more |= some_of(random, requires=random.sample(ASSETS, 2))
        return card(name, kind=kind) | {k: v for k, v in more.items() if random.random() < 0.7}

    kind = random.choice([*Kind, Kind.CONTRACT])
    item = valid(Card, make)
    for part in ("effect", "signing", "otherwise"):
        if item[part]:
            with_changes(random, Card, item, lambda each, part=part: each[part]["does"])
    return item


def a_pack(random):
    face = valid(
        DespairFace, lambda: {"name": "Hit", "fate": "wounded", "effect": an_effect(random)}
    )
    crew = [character(name, None, talents=[]) for name in NAMES[:3]]
    return Pack.read(
        {
            "cards": [card(n, "basic") for n in NAMES]
            + [card(n, kind="asset") for n in ASSETS]
            + [a_card(random, f"C{n}") for n in range(12)],
            "worlds": [
                {"name": name, "risk": "low", "boxes": {}} | some_of(random, open=False)
                for name in NAMES
            ],
            "diplomatic_worlds": [{"name": name, "boxes": {}} for name in NAMES],
            "despair": [
                with_changes(random, DespairFace, face, lambda f: f["effect"]["does"]),
                *({"name": name, "fate": "escaped", "weight": 0} for name in NAMES),
            ],
            "start": {
                "characters": [
                    with_changes(random, Character, c, lambda c: c["talents"]) for c in crew
                ]
            },
        }
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_random_pack_comes_back_whole(seed):
    pack = a_pack(Random(seed))
    workbook = write_workbook(pack)
    assert read_sheets(workbook, "a.xlsx").pack.written() == pack.written()
    assert read_sheets(workbook, "a.xlsx", pack, merge=True).pack.written() == pack.written()


def test_the_longest_list_of_changes_comes_back():
    does = [f"ship of {'k' * 80} to {'s' * 80}"] * 20
    data = {
        "cards": [card("Odd", effect={"does": does})],
        "despair": [{"name": "A", "fate": "escaped"}],
    }
    pack = Pack.read(data)
    assert read_sheets(write_workbook(pack), "a.xlsx").pack.written() == pack.written()


def test_every_change_that_the_guide_shows_can_be_written():
    rows = list(guide_rows())
    usages = [
        text.partition(": ")[2].partition(".")[0] for part, _, text in rows if part == "Dials"
    ]
    [examples] = [split_changes(text) for _, topic, text in rows if topic == "Examples"]
    written = {parse_change(each).dial for each in (*usages, *examples)}
    assert written == {name for name, d in DIALS.items() if d.value not in ("name", "talents")}
