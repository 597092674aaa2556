"""Help with typing an order: what could come next, and what a short name means."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from haulage.talathen.choices import Names
from haulage.talathen.dials import DIALS
from haulage.talathen.keys import CREDITS, NOBODY, key_of
from haulage.talathen.notation import (
    LONGEST_ORDER,
    ORDERS,
    TOKEN,
    Part,
    parse_order,
    parts_of,
    usage,
)
from haulage.talathen.orders import HeldCopies, Order
from haulage.talathen.rules import Risk, Rulings
from haulage.talathen.state import State

MOST_OFFERED = 12
NAMED_BY = {
    "officer": "character",
    "smuggler": "character",
    "resources": "resource",
    "escort": "squadron",
    "offered": "squadron",
    "items": "card",
    "result": "face",
}


class Prompt(NamedTuple):
    usage: str
    lines: dict[str, str]  # each word on offer, and the line as it would be with that word


def prompt(line: str, choices: Mapping[str, Names]) -> Prompt:
    """What could come next. `choices` holds the names that the typist may know, by kind."""
    words = TOKEN.findall(line.lower())
    begun = "" if not words or line[-1] in " ,:=" else words.pop().rpartition(",")[2]
    verb = words[0] if words else ""
    if verb and verb not in ORDERS:
        return Prompt("", {})
    options = _options(verb, words[1:], choices) if verb else ORDERS
    start = key_of(begun)
    fitting = [word for word in options if f"-{start}" in f"-{word}" and word != begun]
    fitting.sort(key=lambda word: not word.startswith(start))
    head = line[: len(line) - len(begun)]
    lines = {word: f"{head}{word} " for word in fitting[:MOST_OFFERED]}
    return Prompt(usage(verb) if verb else "", lines)


def parse_in_sight(line: str, state: State, seen: Collection[str]) -> Order:
    """Read a player's order, so that no completed name or "did you mean" tells of another card."""
    pack, typed = state.pack, f"-{key_of(line[:LONGEST_ORDER])}-"
    known = {*seen, *pack.resources}
    cards = tuple(card for key, card in pack.card.items() if key in known or f"-{key}-" in typed)
    return parse_order(line, state.but(dict.fromkeys(("pack", "base_pack"), pack.but(cards=cards))))


def _options(verb: str, words: list[str], choices: Mapping[str, Names]) -> Iterable[str]:
    ahead = list(parts_of(verb))
    part = ahead.pop(0) if ahead and not ahead[0].keyword else None
    filled = part is None
    for word in words:
        keywords = [each.keyword for each in ahead]
        if filled and word in keywords:
            index = keywords.index(word)
            part, ahead, filled = ahead[index], ahead[index + 1 :], False
        else:
            listing = part is not None and part.field in ("items", "escort", "offered")
            filled = not (word.endswith(",") or (listing and word.isdecimal()))
    if part and not filled:
        return _values(part, words[0] if words else "", choices)
    required = next((i for i, each in enumerate(ahead) if not each.optional), len(ahead))
    return [each.keyword for each in ahead[: required + 1]]


def _values(part: Part, dial: str, choices: Mapping[str, Names]) -> Iterable[str]:
    kind = NAMED_BY.get(part.field, part.field)
    if kind in ("subject", "value") and dial in DIALS:
        kind = getattr(DIALS[dial], kind)
    others: dict[str, Iterable[str]] = {
        "dial": DIALS,
        "ruling": map(key_of, Rulings.model_fields),
        "some_pool": (NOBODY,),
        "risk": Risk,
        "copies": HeldCopies,
        "yes_no": ("yes", "no"),
        "setting": ("yes", "no"),
    }
    names = choices.get(kind) or others.get(kind, ())
    return [*names, CREDITS] if part.field == "items" else names
