"""A row laid over the item of its name, which keeps whatever the row does not mention."""

from collections.abc import Iterable, Iterator, Mapping

from haulage.core.json_files import Json
from haulage.core.words import quoted, slip_suggestion, some_of
from haulage.sheets.columns import Column, put, value_at
from haulage.sheets.faults import Report
from haulage.sheets.references import MOST_SUGGESTIONS, MOST_USERS_NAMED
from haulage.sheets.rows import Entry
from haulage.sheets.values import spelling

# A ship or a character goes with its name, and fighters with their number or their squadron.
TAKES_ITS_OBJECT = ("name", "count", "squadron")


def overlaid(old: Json | None, entry: Entry) -> Json:
    """What a row leaves standing of the item. A dash clears a value."""
    if old is None or entry.layout.is_whole:
        return {}
    kept: Json = {}
    cleared = [c.path[:-1] if c.path[-1] in TAKES_ITS_OBJECT else c.path for c in entry.cleared]
    for column in entry.layout.tab.columns:
        gone = any(column.path[: len(path)] == path for path in cleared)
        if not gone and (value := value_at(old, column.path)) is not None:
            put(kept, column.path, value)
    for part, *inner in cleared:
        if inner and not any(kept.get(part, {}).values()):
            kept.pop(part, None)
    return kept


def review_overlay(entries: Iterable[Entry], old: Mapping[str, Json], report: Report) -> None:
    """Report the rows that may not mean the item they seem to, and blanks that keep a value."""
    keeping: dict[Column, list[Entry]] = {}
    searches = iter(range(MOST_SUGGESTIONS))
    for entry in entries:
        place, name = entry.place(entry.layout.tab.columns[0]), quoted(entry.name)
        if entry.key in old:
            _take_name(entry, old[entry.key]["name"], report)
            for column in _kept_by_blanks(entry, old[entry.key]):
                keeping.setdefault(column, []).append(entry)
        elif entry.key:
            searched = old if next(searches, None) is not None else ()
            advice = slip_suggestion(entry.key, searched, lambda key: old[key]["name"])
            if lacking := entry.lacking:
                needs = some_of([column.heading.lower() for column in lacking], len(lacking))
                report.fault(place, f"{name} is new, so it needs its {needs}.{advice}")
                entry.faulty.update(lacking)
            elif advice:
                report.warn(place, f"{name} is added as new.{advice}")
    for column, rows in keeping.items():
        whose = some_of([quoted(entry.name) for entry in rows], MOST_USERS_NAMED)
        text = f"A blank leaves this as it was for {whose}. To clear it, type a dash."
        report.warn(rows[0].place(column), text)


def _take_name(entry: Entry, name: str, report: Report) -> None:
    """A row that only points at an item leaves its name as it is spelt."""
    column = entry.layout.tab.columns[0]
    if spelling(entry.name) != spelling(name):
        report.fault(
            entry.place(column),
            f"{quoted(entry.name)} differs only in punctuation from {quoted(name)} in the pack. "
            "Spell it the same, or put the difference into a word.",
        )
    elif not entry.layout.is_whole:
        entry.values[column] = name


def _kept_by_blanks(entry: Entry, old: Json) -> Iterator[Column]:
    if not entry.layout.is_whole:
        blank = entry.layout.columns.keys() - {*entry.values, *entry.cleared, *entry.faulty}
        clearable = (c for c in entry.layout.columns if c in blank and not c.required)
        yield from (column for column in clearable if _says_something(entry, column, old))


def _says_something(entry: Entry, column: Column, old: Json) -> bool:
    """Whether an item's value is other than a blank cell would give a new one."""
    model, value = entry.layout.tab.model, value_at(old, column.path)
    field = model.model_fields.get(column.key) if model else None
    return bool(value) and not (field and field.default == value)
