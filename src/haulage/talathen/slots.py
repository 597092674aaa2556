"""How each part of an order is read, and written back."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, NamedTuple

from haulage.core.json_files import parse_json_text
from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_TEXT, Model, plain_text
from haulage.core.words import YES_NO, counted, quoted, spoken
from haulage.dice.pool import Pool
from haulage.dice.reading import parse_roll
from haulage.talathen.changes.change import (
    ALL,
    PRONOUNS,
    READERS,
    Difference,
    deck_or_name,
    parse_difference,
    parse_talents,
    write_difference,
    write_talents,
)
from haulage.talathen.changes.subjects import counter_name, picks, subject_named
from haulage.talathen.choices import CHOICES
from haulage.talathen.dials import DIALS
from haulage.talathen.dice_changes import parse_dice_changes, write_dice_changes
from haulage.talathen.keys import CREDITS, NOBODY, PRODUCTION, find, key_of, usable_key
from haulage.talathen.orders import DespairResult, Hands, HeldCopies
from haulage.talathen.pack import Pack
from haulage.talathen.requests import numbered
from haulage.talathen.revision import Revision
from haulage.talathen.rules import Rulings
from haulage.talathen.state import Action, Items, State
from haulage.talathen.values import in_quotes, new_name, whole_number

ROLLED = "die:"  # marks a despair die that the table rolled
AMOUNT = re.compile(r"(?:([0-9]+)\s+(?:[x×]\s+)?)?(\S.*)", re.DOTALL)


class Slot(NamedTuple):
    read: Callable[[str, State], Any]
    write: Callable[[Any], str] = str


def _named(kind: str) -> Slot:
    noun, names = CHOICES[kind]
    return Slot(lambda text, state: find(text, names(state), noun))


def _plain(read: Callable[[str], Any], write: Callable[[Any], str] = str) -> Slot:
    """A slot that is read without a campaign."""
    return Slot(lambda text, _: read(text), write)


def _whole(lowest: int) -> Slot:
    return Slot(lambda text, _: whole_number(text, lowest))


def _setting(text: str, _: State) -> int | bool | str:
    if text.isdecimal():
        return whole_number(text, 0)
    return YES_NO.get(text.lower(), text.lower())


def _free_text(text: str, _: State) -> str:
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"A note, a title or a reason has at most {LONGEST_TEXT} characters.")
    return plain_text(text)


def comma_parts(text: str) -> list[str]:
    parts = [part.strip() for part in text.split(",")]
    if not all(parts):
        raise Refusal(f"{quoted(text)} has a comma too many.")
    return parts


def _amounts(text: str, known: Collection[str], noun: str) -> Items:
    """Read counts, such as `2 fuel, bacta`."""
    amounts = Counter[str]()
    for part in comma_parts(text):
        amount = AMOUNT.fullmatch(part)
        count, name = amount.groups("1") if amount else ("1", part)
        name = CREDITS if key_of(name) == "credit" and CREDITS in known else name
        amounts[find(name, known, noun)] += whole_number(count, 1)
    return dict(amounts)


def _offered(text: str, state: State) -> Items:
    return {} if key_of(text) == NOBODY else _amounts(text, state.squadrons, "squadron")


def _write_amounts(amounts: Items) -> str:
    return ", ".join(f"{count} {key}" for key, count in amounts.items())


def _result(text: str, state: State) -> DespairResult:
    """Read a despair result: a face's name, or its fate if no other face has that one."""
    typed, faces = text.removeprefix(ROLLED), state.pack.despair_face
    by_fate = [key for key, face in faces.items() if face.fate == key_of(typed)]
    if len(by_fate) == 1 and key_of(typed) not in faces:
        typed = by_fate[0]
    return DespairResult(SLOTS["face"].read(typed, state), typed=not text.startswith(ROLLED))


def _hands(text: str, state: State) -> Hands:
    """Read a deal, such as `local: fuel, bacta; naboo: spice`."""
    longest = max(re.split("[,:;]", text), key=len).strip()
    if len(longest) > LONGEST_TEXT:  # `key_of` would keep it in its cache.
        raise Refusal(f"{quoted(longest)} is longer than any name: put commas between cards.")
    hands: Hands = {}
    for part in [] if text == "-" else text.split(";"):
        place, _, cards = part.partition(":")
        key = SLOTS["market"].read(place.strip(), state)
        if key in hands or key == PRODUCTION or not cards.strip():
            raise Refusal(
                f"{quoted(part.strip())} is not a hand. Name the local supply and each world "
                'once, as in "local: CARD, CARD; WORLD: CARD, CARD".',
                "T7",
            )
        hands[key] = tuple(find(card, state.pack.card, "card") for card in comma_parts(cards))
    return hands


def _write_hands(hands: Hands) -> str:
    return "; ".join(f"{key}: {', '.join(cards)}" for key, cards in hands.items()) or "-"


def _market(text: str, state: State) -> str:
    """Read a market's name, also as the log says it: "the local supply"."""
    markets = CHOICES["market"].names(state)
    spoken_names = {key_of(name).removeprefix("the-"): key for key, name in markets.items()}
    typed = key_of(text)
    if typed not in markets and typed.removeprefix("the-") in spoken_names:
        return spoken_names[typed.removeprefix("the-")]
    return find(text, markets, "market")


def _hold(text: str) -> int | str:
    """Read a hold, or the model of ship that gives it."""
    return new_name(text) if re.search("[^-+−.,0-9]", text.split()[0]) else whole_number(text, 0)


def _subject(kind: str) -> Slot:
    """The subject of an adjustment, which may be "all" unless something has that name."""
    if kind == "counter":
        return Slot(lambda text, state: counter_name(state, _counter(text)), in_quotes)

    def read(text: str, state: State) -> str:
        typed = deck_or_name(text) if kind == "priced" else text
        return ALL if key_of(text) == ALL else subject_named(state, kind, typed)

    return Slot(read)


def _counter(text: str) -> str:
    name = new_name(text)
    if usable_key(name) in PRONOUNS:
        raise Refusal(f"{quoted(name)} cannot be a counter. Name one counter at a time.")
    return name


def _targets(fields: Mapping[str, Any]) -> Slot:
    """What an order chooses for its cards, one copy after another."""

    def read(text: str, state: State) -> tuple[str, ...]:
        parts, at_world = comma_parts(text), fields.get("market") in state.pack.world
        kinds = [
            need.kind
            for key, count in _cards_of(fields, state).items()
            if key != CREDITS
            for need in picks(state.pack.card[key], at_world=at_world) * min(count, len(parts))
        ]
        if len(parts) > len(kinds):
            raise Refusal(
                f"That leaves {counted(len(kinds), 'thing')} to choose, not {len(parts)}."
            )
        return tuple(
            SLOTS[kind].read(part, state) for part, kind in zip(parts, kinds, strict=False)
        )

    return Slot(read, ", ".join)


def _cards_of(fields: Mapping[str, Any], state: State) -> Items:
    if "request" in fields:
        return numbered(state, fields["request"]).held
    return fields.get("items") or {fields["card"]: 1}


def _document(model: type[Model], place: str) -> Slot:
    return _plain(
        lambda text: model.read(parse_json_text(text), place),
        lambda value: json.dumps(value.written(), ensure_ascii=False),
    )


def _ruling(text: str, _: State) -> str:
    rulings = {key_of(name): name for name in Rulings.model_fields}
    return rulings[find(text, rulings, "ruling")]


SLOTS: dict[str, Slot] = {kind: _named(kind) for kind in CHOICES} | {
    "officer": _named("character"),
    "smuggler": _named("character"),
    "market": Slot(_market),
    "action": Slot(lambda text, _: Action(text.lower())),
    "amount": _whole(1),
    "copy": _whole(1),
    "hold": _plain(_hold, lambda hold: in_quotes(hold) if isinstance(hold, str) else str(hold)),
    **dict.fromkeys(("price", "fighters", "reminder", "request", "round"), _whole(0)),
    **{kind: _plain(read, spoken) for kind, read in READERS.items()},
    "talents": _plain(parse_talents, write_talents),
    **dict.fromkeys(("mental", "smuggling"), _plain(Pool.parse)),
    **dict.fromkeys(("note", "reason", "title"), Slot(_free_text)),
    "name": _plain(new_name, in_quotes),
    "resources": Slot(
        lambda text, state: tuple(
            SLOTS["resource"].read(part, state) for part in comma_parts(text)
        ),
        ", ".join,
    ),
    "items": Slot(
        lambda text, state: _amounts(text, {CREDITS, *state.pack.card}, "card"),
        _write_amounts,
    ),
    "escort": Slot(lambda text, state: _amounts(text, state.squadrons, "squadron"), _write_amounts),
    "offered": Slot(_offered, lambda offered: _write_amounts(offered) or NOBODY),
    "changes": _plain(parse_dice_changes, write_dice_changes),
    "roll": _plain(parse_roll),
    "result": Slot(_result, lambda result: result.face if result.typed else ROLLED + result.face),
    "hands": Slot(_hands, _write_hands),
    "pack": _document(Pack, "pack"),
    "revision": _document(Revision, ""),
    "copies": _plain(lambda text: HeldCopies(find(text, list(HeldCopies), "choice"))),
    "dial": _plain(lambda text: find(text, DIALS, "adjustment")),
    "ruling": Slot(_ruling, key_of),
    "setting": Slot(_setting, spoken),
}


def slot_for(name: str, fields: Mapping[str, Any]) -> Slot:
    """The slot of an order's part, which may depend on the `fields` before it."""
    if name == "targets":
        return _targets(fields)
    if name not in ("subject", "value", "difference"):
        return SLOTS[name]
    dial = DIALS[fields["dial"]]
    if name == "value":
        return SLOTS[dial.value]
    if name == "difference":
        return _plain(partial(parse_difference, dial), _write_difference)
    if dial.subject is None:
        raise Refusal(f'"adjust {fields["dial"]}" takes no "of".')
    return _subject(dial.subject)


def _write_difference(difference: Difference) -> str:
    return str(difference) if isinstance(difference, int) else write_difference(difference)
