"""A form's fields read as data, in such a way that each fault finds its field again."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from haulage.core.faults import Fault, Path
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.schema import plain_name
from haulage.table.talathen.pack_editor.rows import row_at, row_change, row_names, row_part
from haulage.talathen.dials import DIALS
from haulage.talathen.keys import usable_key
from haulage.talathen.values import whole_number

WHOLE_FORM = ""  # in place of a field's name
UNNAMED = "Unnamed"


class Reader:
    """A reader of fields. It notes one that cannot be read, and goes on with the others."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        self.fields = fields
        self.faults: dict[str, str] = {}  # by the name of a field or a row
        self._places: dict[Path, str] = {}

    def text(self, name: str) -> str:
        self._places[tuple(name.split("."))] = name
        return self.fields.get(name, "")

    def name(self) -> str:
        with self._noting("name"):
            usable_key(name := plain_name(self.text("name")))
            return name
        return UNNAMED

    def number(self, name: str, *, optional: bool = False) -> int | None:
        with self._noting(name):
            if typed := self.text(name):
                return whole_number(typed, 0)
            if not optional:
                raise Refusal("This needs a number.")
        return None if optional else 0

    def changes(self, list_name: str, path: Path) -> list[str]:
        changes: list[str] = []
        self._places[path] = list_name
        for name in row_names(self.fields, list_name):
            if (row := row_at(self.fields, name)).what in DIALS:
                with self._noting(name):
                    changes.append(str(row_change(row)))
                    self._places[*path, len(changes) - 1] = name
        return changes

    def parts(self, list_name: str) -> Json:
        """The rows of a list that are no changes."""
        data: Json = {}
        self._places[list_name,] = list_name
        for name in row_names(self.fields, list_name):
            if (row := row_at(self.fields, name)).what not in DIALS:
                with self._noting(name):
                    path, value = row_part(row)
                    owner = data.setdefault(str(path[0]), {}) if path[1:] else data
                    if path[-1] in owner:
                        raise Refusal("A row above has this already. Change that one instead.")
                    owner[str(path[-1])] = value
                    self._places[list_name, *path] = name
                    self._places.setdefault((list_name, path[0]), name)
        return data

    def assets(self, list_name: str) -> list[str]:
        """The assets that the rows of a list name."""
        keys: list[str] = []
        self._places[list_name,] = list_name
        for name in row_names(self.fields, list_name):
            with self._noting(name):
                if not (key := row_at(self.fields, name).subject):
                    raise Refusal("The pack has no other asset yet. Make that card first.")
                self._places[list_name, len(keys)] = name
                keys.append(key)
        return keys

    def note(self, faults: Iterable[Fault]) -> None:
        """Note the faults of the data, each at the nearest field that it was read from."""
        for path, reason in faults:
            nearest = (path[:length] for length in range(len(path), 0, -1))
            name = next((self._places[at] for at in nearest if at in self._places), WHOLE_FORM)
            self.faults.setdefault(name, reason)

    @contextmanager
    def _noting(self, name: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.faults.setdefault(name, str(refusal))
