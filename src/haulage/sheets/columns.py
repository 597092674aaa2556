"""A column: the headings that it goes by, how its cells read, and where in a pack they belong."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, partial
from typing import Any

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.schema import Model
from haulage.sheets import change_lists, values

Path = tuple[str, ...]


@dataclass(frozen=True)
class Form:
    """How a value is typed."""

    read: Callable[[str], Any]
    width: int  # in the template, in characters
    choices: tuple[str, ...] = ()

    def reads(self, cell: object) -> bool:
        """Whether a cell holds a value of this form."""
        with suppress(Refusal):
            return isinstance(cell, str) and self.read(cell) is not None
        return False


TEXT = Form(str, 56)
NAME = Form(values.one_line, 24)
DICE = Form(values.one_line, 11)
NUMBER = Form(values.whole_number, 9)
SWITCH = Form(values.yes_or_no, 10, ("yes", "no"))
OPENNESS = Form(values.open_or_closed, 10, SWITCH.choices)
AMOUNTS = Form(values.amounts, 26)
NAMES = Form(values.items, 26)
CHANGES = Form(change_lists.changes, 40)


def one_of(what: str, choices: Iterable[str], **synonyms: str) -> Form:
    """The form of a choice. `rebel="rebels, green"` lets those words stand for that one."""
    meanings = {str(each): str(each) for each in choices}
    for meant, words in synonyms.items():
        meanings |= dict.fromkeys(words.split(", "), meant)
    read = partial(values.choice, what=what, meanings=meanings)
    return Form(read, 13, tuple(dict.fromkeys(meanings.values())))


class Refers(Enum):
    """What the names in a cell must be names of."""

    GOODS = "card of goods"
    RESOURCE = "resource"
    PLAYER = "player"
    SHIP = "ship"
    ASSET = "asset"

    @property
    def one(self) -> str:
        return f"{'an' if self is Refers.ASSET else 'a'} {self.value}"


@dataclass(frozen=True)
class Column:
    """A column. `key` is a dotted path in its row's object; with a `*`, in the whole pack,
    where the star stands for the row's name."""

    heading: str
    key: str
    form: Form
    meaning: str
    also: str = ""  # other headings, the likeliest first
    required: bool = False
    refers: Refers | None = None
    hide_zero: bool = False
    rare: bool = False  # A workbook has it only if some row needs it.

    @cached_property
    def path(self) -> Path:
        return tuple(self.key.split("."))

    @property
    def beside(self) -> bool:
        """Whether its values are kept apart from their rows."""
        return "*" in self.path

    @cached_property
    def headings(self) -> tuple[str, ...]:
        return tuple(map(values.folded, filter(None, [self.heading, *self.also.split(", ")])))

    def path_for(self, key: str) -> Path:
        return tuple(key if part == "*" else part for part in self.path)


@dataclass(frozen=True)
class Tab:
    """A kind of sheet, whose rows are the list at `key` in a pack."""

    title: str
    key: str
    model: type[Model] | None
    columns: tuple[Column, ...]
    also: str = ""  # other titles
    reserved: tuple[str, ...] = ()

    @property
    def path(self) -> Path:
        return tuple(self.key.split("."))

    @cached_property
    def required(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.required)

    def goes_by(self, title: str) -> bool:
        return bool(title) and values.folded(title) in (self.title.lower(), *self.also.split(", "))


def value_at(data: Mapping[str, Any], path: Path) -> Any:
    found: Any = data
    for key in path:
        found = found.get(key) if found else None
    return found


def put(data: Json, path: Path, value: object) -> None:
    for key in path[:-1]:
        data = data.setdefault(key, {})
    data[path[-1]] = value
