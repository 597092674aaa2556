"""The menus and boxes of a row, which follow from what it changes."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from haulage.core.refusal import Refusal
from haulage.dice.faces import Die
from haulage.dice.pool import Pool, dice_words
from haulage.table.talathen.pack_editor import offers
from haulage.table.talathen.pack_editor.offers import HOWS, Menu
from haulage.table.talathen.pack_editor.rows import BY, DOWN, DOWN_PERCENT, PART, TO, UP, UP_PERCENT
from haulage.talathen import GM, Campaign
from haulage.talathen.cards import RollKind
from haulage.talathen.changes.change import ALL, CHOSEN, POOLS, PRONOUNS, THIS
from haulage.talathen.changes.faults import Use
from haulage.talathen.changes.words import HERE
from haulage.talathen.dials import DIALS, NOUNS, USUALLY_YES
from haulage.talathen.dice_changes import parse_dice_changes
from haulage.talathen.holds import HOLDS
from haulage.talathen.keys import find, key_of
from haulage.talathen.rules import Risk
from haulage.talathen.setup import Post, post_named

Names = Mapping[str, Menu]  # by kind, and then by key

VERBS = {"+": "add", "-": "remove", "^": "upgrade"}
VALUES = {"yes_no": {"yes": "yes", "no": "no"}, "risk": {risk.value: risk.value for risk in Risk}}
POOL_HINT = "2 ability 1 boost"


@dataclass(frozen=True)
class Control:
    slot: str  # of a `Row`
    label: str
    type: Literal["menu", "number", "text"]
    value: str
    options: Menu  # For text, they are suggestions.
    hint: str = ""
    clears: str = ""  # the slots whose values mean nothing once this one changes


def names_in(campaign: Campaign) -> Names:
    """What a change can name."""
    pack, names = campaign.pack, campaign.choices(GM)
    for_sale = {
        kind: {key: name for key, name in names[kind].items() if key not in pack.events}
        for kind in ("card", "priced")
    }
    counters = {name: name for name in (*pack.counters, *names["counter"])}
    return names | for_sale | {"counter": counters}


def controls(row: Mapping[str, str], use: Use | None, names: Names) -> list[Control]:
    """A row's controls. Each has the row's value, or else one to start from."""
    what = row["what"]
    if use and what in DIALS:
        return list(_of_change(row, use, names))
    return list(_of_part(row, names, signed=use is not None))


def _of_change(row: Mapping[str, str], use: Use, names: Names) -> Iterator[Control]:
    dial = DIALS[name := row["what"]]
    if dial.subject == "counter":
        yield _text(row, "subject", "Counter", "Glory", names["counter"])
    elif kind := dial.subject:
        pronouns = {CHOSEN: f"a chosen {NOUNS[kind]}", THIS: HERE.get(kind, THIS)}
        pronouns[ALL] = "every card" if kind == "priced" else f"every {NOUNS[kind]}"
        able = {p: label for p, label in pronouns.items() if offers.takes_subject(name, p, use)}
        posts = _posts(row, names[kind]) if kind == "character" else {}
        yield _named(row, "subject", "Of", names[kind], able | posts)
    how = _menu(row, "how", "How", offers.hows(name, use), HOWS)
    yield how if dial.value == "count" else replace(how, clears="value")
    if how.value == BY:
        menu = {dice: _dice_change_words(dice) for dice in offers.dice_changes(name, use)}
        labels = {row["value"]: _dice_change_words(row["value"])} if "value" in row else {}
        yield _menu({"value": "+b", **row}, "value", "Dice", menu, labels)
    elif how.value != TO or dial.value == "count":
        yield _number(row, "Percent" if how.value in (UP_PERCENT, DOWN_PERCENT) else "Amount")
    elif dial.value in POOLS:
        yield _text(row, "value", "Dice", POOL_HINT)
    elif dial.value in VALUES:
        able = {v: v for v in VALUES[dial.value] if offers.takes_value(name, v, use)}
        start = {"value": "no"} if name in USUALLY_YES else {}
        yield _menu({**start, **row}, "value", "Value", able)
    else:
        yield _named(row, "value", "Value", names.get(dial.value, {}))


def _of_part(row: Mapping[str, str], names: Names, *, signed: bool) -> Iterator[Control]:
    match part := row["what"].removeprefix(PART):
        case "dice":
            rolls = {kind.value: f"{kind} rolls" for kind in RollKind}
            pools = {die * n: dice_words(Pool((die,) * n)) for die in Die for n in (1, 2, 3)}
            yield _menu(row, "subject", "Rolls", rolls)
            yield _menu({"value": "b", **row}, "value", "Dice", pools)
            return
        case "ship":
            yield _text(row, "subject", "Ship's name")
            yield _text(row, "model", "Model", options={model: model for model in HOLDS})
            yield Control("value", "Hold", "number", row.get("value", ""), {}, "by model")
            return
        case "character":
            yield _text(row, "subject", "Character's name")
            yield _text(row, "value", "Mental pool", "Mental, such as gg")
            yield _text(row, "smuggling", "Smuggling pool", "Smuggling, such as yyg")
            return
        case "asset":
            yield _menu(row, "subject", "Asset", names.get("asset", {}))
            return
        case "cards":
            yield _menu(row, "subject", "Card", names["goods"])
        case "manufacturing":
            yield _menu(row, "subject", "Of", names["resource"])
        case "fighters":
            yield _named(row, "subject", "Of", names["squadron"])
    if signed and part != "cards":
        yield _menu(row, "how", "How", {UP: "gain", DOWN: "lose"})
    yield _number(row, "Amount")


def _menu(
    row: Mapping[str, str], slot: str, label: str, options: Menu, labels: Menu | None = None
) -> Control:
    """A menu that also holds the row's own value, which is then not lost, whatever it is."""
    value = row.get(slot, next(iter(options), ""))
    own = {} if value in options else {value: (labels or {}).get(value, value)}
    return Control(slot, label, "menu", value, {**own, **options})


def _named(
    row: Mapping[str, str], slot: str, label: str, names: Menu, pronouns: Menu | None = None
) -> Control:
    """A menu of names. The row's own stays as it was written, which may be by its first word."""
    written = {key: _written(key, name) for key, name in names.items()}
    if (own := row.get(slot)) and own not in PRONOUNS:
        with suppress(Refusal):
            written[find(own, names, "")] = own
    options = {written[key]: name for key, name in names.items()}
    return _menu(row, slot, label, {**(pronouns or {}), **options})


def _posts(row: Mapping[str, str], characters: Menu) -> dict[str, str]:
    """The posts that can stand for a character. The row's own stays as it was written."""
    written = {post: post.label for post in Post if post_named(post.label, characters)}
    if own := post_named(row.get("subject", ""), characters):
        written[own] = row["subject"]
    return {name: f"whoever is {post.label}" for post, name in written.items()}


def _written(key: str, name: str) -> str:
    if name in PRONOUNS:
        return name.title()
    return name if key_of(name) == key else key


def _number(row: Mapping[str, str], label: str) -> Control:
    return Control("value", label, "number", row.get("value", "1"), {})


def _text(
    row: Mapping[str, str], slot: str, label: str, hint: str = "", options: Menu | None = None
) -> Control:
    return Control(slot, label, "text", row.get(slot, ""), options or {}, hint)


def _dice_change_words(text: str) -> str:
    try:
        return ", ".join(f"{VERBS[c.sign]} {dice_words(c.dice)}" for c in parse_dice_changes(text))
    except Refusal:
        return text
