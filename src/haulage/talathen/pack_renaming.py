"""A pack in which something has a new name, wherever its cards mention it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from haulage.core.faults import Invalid
from haulage.core.refusal import Refusal
from haulage.talathen.changes.change import Change, parse_change
from haulage.talathen.keys import key_of
from haulage.talathen.pack import Pack

Written = dict[str, Any]  # a part of a pack, in its JSON form
Follow = Callable[[Change], Change]
LISTS = {"card": "cards", "world": "worlds", "diplomatic": "diplomatic_worlds"}


def renamed_pack(pack: Pack, kind: str, key: str, name: str, follow: Follow) -> Pack:
    """`follow` gives a change with the new name. The crew's names stand in changes alone."""
    if kind not in LISTS and all(follow(change) == change for change in pack.changes):
        return pack
    data = pack.written()
    for each in data[LISTS[kind]] if kind in LISTS else ():
        if key_of(each["name"]) == key:
            each["name"] = name
    for effect in _effects(data):
        effect["does"] = _followed(effect["does"], follow)
    for character in data["start"]["characters"] if kind in LISTS else ():
        character["talents"] = _followed(character["talents"], follow)
    for card in data["cards"] if kind == "card" else ():
        card["requires"] = [name if each == key else each for each in card["requires"]]
    for owner, part in _keyed_by(kind, data):
        owner[part] = {name if each == key else each: n for each, n in owner[part].items()}
    try:
        return Pack.read(data)
    except Invalid as refusal:
        raise Refusal(refusal.worded(lambda _: "")) from None  # The paths are of no file.


def _effects(data: Written) -> list[Written]:
    owners = (*data["cards"], *data["despair"])
    parts = (each.get(part) for each in owners for part in ("signing", "effect", "otherwise"))
    return [effect for effect in parts if effect]


def _followed(changes: Iterable[str], follow: Follow) -> list[str]:
    return [str(follow(parse_change(change))) for change in changes]


def _keyed_by(kind: str, data: Written) -> Iterator[tuple[Written, str]]:
    """The mappings whose keys are of that kind, each as its owner and its key there."""
    if kind == "diplomatic":
        yield data["start"], "diplomacy"
    elif kind == "card":
        yield from ((data["start"], part) for part in ("manufacturing", "stockpile"))
        yield from ((each, part) for each in _effects(data) for part in ("manufacturing", "cards"))
        for part in ("asks", "upkeep"):
            yield from ((card[part], "cards") for card in data["cards"] if card[part])
