"""How a dial stands before any lasting change, and the state with it set otherwise."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

from haulage.core.schema import Model
from haulage.talathen.changes.arithmetic import value_words
from haulage.talathen.changes.change import join_changes
from haulage.talathen.choices import CHOICES
from haulage.talathen.dials import DIALS, Dial, Point
from haulage.talathen.keys import CREDITS, LOCAL, NOBODY
from haulage.talathen.pack import Pack
from haulage.talathen.setup import Post
from haulage.talathen.state import STAFF, STOCKPILE, Place, State, market, purse

Edit = tuple[list[str], Any]  # the steps to a value, and the new value
LISTED_AS = {"card": "cards", "world": "worlds", "despair_face": "despair"}  # a pack's mappings


def reading(state: State, name: str, subject: str) -> Any:
    dial = DIALS[name]
    if name == "holder":
        return state.posts.get(Post(subject))
    if name == "counter":
        return state.counters.get(subject, 0)
    if name == "revealed":
        visited = subject in state.now.revealed and (name, subject) not in state.bends
        return visited or subject in state.now.exposed
    if name == "actions":
        return state.actions_of(subject)
    if not dial.path:
        place, item = holding(name, subject)
        return state.at(place).get(item, 0)
    value: Any = state.base_pack if dial.in_pack else state
    for step in _steps(name, subject):
        value = value[step] if isinstance(value, dict) else getattr(value, step)
    return value


def holding(name: str, subject: str) -> tuple[Place, str]:
    """The place and the item of a dial that counts cards or credits."""
    if name == "credits":
        return purse(subject), CREDITS
    return {"handed": STAFF, "local": market(LOCAL)}.get(name, STOCKPILE), subject or CREDITS


def readings(state: State) -> dict[str, dict[str, str]]:
    """How each dial stands, in words, by its subject; by "" if it has none."""
    return {
        name: {key: shown(state, dial, reading(state, name, key)) for key in _subjects(state, dial)}
        for name, dial in DIALS.items()
    }


def shown(state: State, dial: Dial, value: Any) -> str:
    if dial.value in CHOICES:
        return CHOICES[dial.value].names(state)[str(value or NOBODY)]
    return join_changes(value) or NOBODY if dial.value == "talents" else value_words(value)


def state_with(state: State, values: Mapping[Point, Any]) -> State:
    """The state with these values, of dials that have a path outside the pack."""
    edits = [(_steps(*at), _stored(state, at[0], value)) for at, value in values.items()]
    return state.but(_parts_with(state, edits))


def pack_with(pack: Pack, values: Mapping[Point, Any]) -> Pack:
    """The pack with these values, of dials whose path is in it."""
    parts = _parts_with(pack, [(_steps(*at), value) for at, value in values.items()])
    for by_key in LISTED_AS.keys() & parts.keys():
        parts[LISTED_AS[by_key]] = tuple(parts.pop(by_key).values())
    return pack.with_numbers(**parts) if parts else pack


def _stored(state: State, name: str, value: Any) -> Any:
    return value - state.pack.rulings.actions_each if name == "actions" else value


def _subjects(state: State, dial: Dial) -> Sequence[str]:
    kind = "card" if dial.subject == "priced" else dial.subject  # A deck has no one cost.
    return list(CHOICES[kind].names(state)) if kind else [""]


def _steps(name: str, subject: str) -> list[str]:
    path = _path(name)
    if subject == LOCAL and DIALS[name].subject == "dealt":
        return [LOCAL, path[-1]]
    return [subject if step == "*" else step for step in path]


@cache
def _path(name: str) -> list[str]:
    return DIALS[name].path.removeprefix("pack.").split(".")


def _with(whole: Any, edits: Sequence[Edit]) -> Any:
    """A copy of a mapping, a model or a named tuple, with values somewhere inside it."""
    steps, value = edits[0]
    if not steps:
        return value
    parts = _parts_with(whole, edits)
    if isinstance(whole, dict):
        return whole | parts
    return whole.model_copy(update=parts) if isinstance(whole, Model) else whole._replace(**parts)


def _parts_with(whole: Any, edits: Sequence[Edit]) -> dict[str, Any]:
    """The parts that some edits change. Each is copied once, however many lead into it."""
    by_part: dict[str, list[Edit]] = {}
    for (part, *rest), value in edits:
        by_part.setdefault(part, []).append((rest, value))
    read = whole.get if isinstance(whole, dict) else partial(getattr, whole)
    return {part: _with(read(part), inner) for part, inner in by_part.items()}
