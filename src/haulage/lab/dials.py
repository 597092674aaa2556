"""Naming any number or switch of a pack, and changing it: `rules.storage=2`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.schema import Model
from haulage.core.words import YES_NO, quoted, some_of, spoken, suggestion, with_minus
from haulage.lab.label import Label, Route
from haulage.lab.logistico import labels as logistico_labels
from haulage.lab.talathen import labels as talathen_labels
from haulage.logistico.pack import Pack as LogisticoPack
from haulage.talathen.cards import Deck
from haulage.talathen.keys import key_of
from haulage.talathen.pack import Pack as TalathenPack

Pack = TypeVar("Pack", bound=Model)

MOST_VALUES = 40
WHOLE = r"-?[0-9]{1,9}"
CHANGES = ("does", "talents")
SIZED = re.compile(r"(?P<head>.* (?:by|to) )(?P<size>[-+]?[0-9]+)")
NOT_PLAYED = ("name", "about", "drawing", "map")


class Dial(NamedTuple):
    name: str  # an item of a list goes by its own name, or else by its place from 0
    route: Route
    value: object

    @property
    def typed(self) -> str:
        """Its value, as a setting gives it."""
        return str(int(sized["size"])) if (sized := _sized(self)) else spoken(self.value)


def with_settings(pack: Pack, *settings: str) -> Pack:
    """The pack after each `NAME=VALUE` in turn."""
    if not settings:
        return pack
    written = pack.written()
    every = _by_name(written)
    for typed in settings:
        _, dials, [value, *others] = _parsed(every, typed)
        if others:
            raise Refusal(f"{quoted(typed)} gives several values, where one belongs.")
        for dial in dials:
            holder: Any = written
            for step in dial.route[:-1]:
                holder = holder[step]
            holder[dial.route[-1]] = new = _read(dial, value)
            every[dial.name] = dial._replace(value=new)
    return type(pack).read(written)


def variations(pack: Model, typed: str) -> dict[str, str]:
    """A setting for each value of `NAME=A,B,LOW..HIGH,+MORE`, by its label."""
    name, dials, values = _parsed(_by_name(pack.written()), typed)
    shown = name if "*" in name else dials[0].name
    return {f"{shown} = {value}": f"{name}={value}" for value in values}


def dials_of(written: Json) -> list[Dial]:
    """Every number and switch of a pack, as it is written."""
    if "start" in written:  # A Talathen pack need not list a resource that it does not make.
        start, cards = written["start"], written["cards"]
        unmade = {key_of(card["name"]): 0 for card in cards if card["deck"] == Deck.BASIC}
        written = written | {"start": start | {"manufacturing": unmade | start["manufacturing"]}}
    return [d for key in written if key not in NOT_PLAYED for d in _dials(written[key], key, key)]


def label_of(pack: Model, dial: Dial, running: bool = False) -> Label | None:
    """A dial's label, if it has one. `running` says that the pack is a running campaign's."""
    if isinstance(pack, LogisticoPack):
        return logistico_labels.label(pack, dial.route)
    assert isinstance(pack, TalathenPack)
    if dial.route[-2] in CHANGES and not _sized(dial):
        return None
    return talathen_labels.label(pack, dial.route, running)


def settings_words(pack: Model, settings: Sequence[str], running: bool = False) -> list[str]:
    """Each setting, to follow "with": `the cost of Rope at 3`. One with no label stays as typed."""
    every = _by_name(pack.written()) if settings else {}
    return [_words(pack, every, typed, running) for typed in settings]


def _words(pack: Model, every: dict[str, Dial], typed: str, running: bool) -> str:
    try:
        _, dials, [value, *_] = _parsed(every, typed)
    except Refusal:  # Whoever makes the setting says what is wrong with it.
        return typed
    if not (label := next(filter(None, (label_of(pack, d, running) for d in dials)), None)):
        return typed
    alike = f" and {len(dials) - 1} more like it" if dials[1:] else ""
    if isinstance(dials[0].value, bool):
        switch = re.sub("^whether (.*)", r"“\1”", label.words)
        return f"{switch}{alike} switched {'on' if YES_NO.get(value.lower()) else 'off'}"
    if value.startswith("+"):
        verb = "lowered" if value.startswith("+-") else "raised"
        return f"{label.words}{alike} {verb} by {value.lstrip('+-')}"
    return f"{label.words}{alike} at {with_minus(value)}"


def _by_name(written: Json) -> dict[str, Dial]:
    return {dial.name: dial for dial in dials_of(written)}


def _parsed(every: dict[str, Dial], typed: str) -> tuple[str, list[Dial], list[str]]:
    """A setting's name, its dials and its values. A bare switch is flipped."""
    name, given, values = typed.rpartition("=") if "=" in typed else (typed, "", "")
    dials = _find(every, name.strip())
    if not given:
        if not isinstance(dials[0].value, bool):
            now = spoken(dials[0].value)
            raise Refusal(f"{dials[0].name} is {now}. Say what to try, as {name}=VALUE.")
        values = spoken(not dials[0].value)
    return name, dials, _values(values)


def _find(every: dict[str, Dial], typed: str) -> list[Dial]:
    """The dial whose name ends so, the outermost if several do. `*` stands for every item."""
    if typed in every:
        return [every[typed]]  # whatever signs a card has in its name
    dials = every.values()
    plain = re.sub(r"\[([^][]*)\]", r".\1", typed)
    parts = (".+" if part == "*" else re.escape(part) for part in plain.split(".", 8))
    pattern = re.compile(r"(?:.*\.)?" + r"\.".join(parts), re.IGNORECASE)
    found = [
        dial
        for dial in dials
        if pattern.fullmatch(dial.name) or pattern.fullmatch(".".join(map(str, dial.route)))
    ]
    if not found:
        names = [dial.name.casefold() for dial in dials]
        advice = suggestion(typed, {*names, *(name.rpartition(".")[2] for name in names)})
        raise Refusal(f"This pack has no number or switch {quoted(typed)}.{advice}")
    depth = min(len(dial.route) for dial in found)
    found = [dial for dial in found if len(dial.route) == depth]
    if len(found) > 1 and "*" not in typed:
        some = some_of([quoted(dial.name) for dial in found], 3, "or")
        raise Refusal(f"{quoted(typed)} could be {some}.")
    return found


def _dials(value: object, name: str, *route: str | int) -> Iterator[Dial]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _dials(inner, f"{name}.{key}", *route, key)
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            called = inner.get("name", index) if isinstance(inner, dict) else index
            yield from _dials(inner, f"{name}.{called}", *route, index)
    else:
        yield Dial(name, route, value)


def _values(typed: str) -> list[str]:
    values: list[str] = []
    for part in map(str.strip, typed.split(",")):
        if span := re.fullmatch(rf"({WHOLE})\.\.({WHOLE})", part):
            low, high = sorted(map(int, span.groups()))
            values += map(str, range(low, high + 1)[: MOST_VALUES + 1])
        else:
            values.append(part)
    if len(values) > MOST_VALUES:
        raise Refusal(f"{quoted(typed)} is more than the limit of {MOST_VALUES} values.")
    return list(dict.fromkeys(values))


def _sized(dial: Dial) -> re.Match[str] | None:
    """The parts of a card's change or a talent, if it ends in a number that can be set alone."""
    listed_in = dial.route[-2] if len(dial.route) > 1 else None
    return SIZED.fullmatch(str(dial.value)) if listed_in in CHANGES else None


def _read(dial: Dial, typed: str) -> object:
    """A typed value. The pack's own validation refuses one of the wrong kind."""
    if isinstance(dial.value, bool):
        if typed.lower() not in YES_NO:
            raise Refusal(f"{dial.name} is a switch: yes or no, not {quoted(typed)}.")
        return YES_NO[typed.lower()]
    if (sized := _sized(dial)) and re.fullmatch(rf"\+?{WHOLE}", typed):
        size = int(typed.removeprefix("+")) + (int(sized["size"]) if typed[0] == "+" else 0)
        return f"{sized['head']}{size}"
    if isinstance(dial.value, str) or not re.fullmatch(rf"\+?{WHOLE}(\.[0-9]{{1,9}})?", typed):
        return typed
    bare = typed.removeprefix("+")
    number = float(bare) if "." in bare else int(bare)
    if typed == bare:
        return number
    if not isinstance(dial.value, int | float):
        raise Refusal(f"{dial.name} has no number to add to. Give the value itself.")
    return dial.value + number
