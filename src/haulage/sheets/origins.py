"""Which cell a value of the pack came from, so that a fault in it can be put there."""

from collections.abc import Iterable, Iterator, Mapping

from haulage.core.faults import Fault, Path
from haulage.sheets.columns import CHANGES, Column
from haulage.sheets.faults import Remark
from haulage.sheets.rows import Entry
from haulage.sheets.tabs import CARDS, KIND

Origins = Mapping[Path, Entry]  # the row of each item, by a path such as ("cards", 3)


def remarks(origins: Origins, faults: Iterable[Fault]) -> Iterator[Remark]:
    """The faults that lie in the rows, each at its cell."""
    return filter(None, (remark(origins, fault) for fault in faults))


def remark(origins: Origins, fault: Fault) -> Remark | None:
    path, reason = fault
    for depth in range(len(path) + 1):
        if entry := origins.get(path[:depth]):
            return remark_in(entry, Fault(path[depth:], reason))
    return None


def remark_in(entry: Entry, fault: Fault) -> Remark:
    """A fault of one row's object. In a list of changes, it says which one is meant."""
    column, (path, reason) = column_at(entry, fault.path), fault
    listed = entry.values.get(column, ()) if column.form is CHANGES else ()
    if len(listed) > 1 and isinstance(index := path[-1], int):
        reason = f"Change {index + 1} of {len(listed)}: {reason}"
    return Remark(entry.place(column), reason)


def column_at(entry: Entry, path: Path) -> Column:
    """The column of a value. For an object, it is the likeliest of the columns that make it up."""
    tab = entry.layout.tab
    for column in tab.columns:
        if path[: len(column.path)] == column.path:
            return column
    inner = [column for column in entry.values if column.path[: len(path)] == path]
    for column in inner:
        if column.path[len(path) :] == ("model",):  # All that can be wrong with a ship as a whole.
            return column
    if path and inner:
        return inner[0]
    return KIND if tab is CARDS else tab.columns[0]
