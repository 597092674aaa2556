"""Putting a sheet's rows into a pack, with each fault traced back to its cell."""

from collections.abc import Iterable, Sequence

from pydantic import ValidationError

from haulage.core.faults import Path
from haulage.core.json_files import Json
from haulage.core.schema import located
from haulage.core.words import quoted
from haulage.sheets.columns import Column, Tab, put, value_at
from haulage.sheets.faults import Report
from haulage.sheets.rows import Entry
from haulage.sheets.tabs import BOXES, CARDS, COPIES, KIND, MADE, POST
from haulage.sheets.values import spelling
from haulage.talathen.cards import Kind


def replace_list(pack: Json, tab: Tab, entries: Sequence[Entry], report: Report) -> None:
    """Put a sheet's rows in place of a list of `pack`, which is in its written form."""
    objects = {id(entry): _checked_object(tab, entry, report) for entry in entries}
    kept = _without_twins(tab, entries, objects, report)
    put(pack, tab.path, [objects[id(entry)] for entry in kept.values()])
    _replace_beside(pack, tab, kept)
    if POST in tab.columns:
        pack["start"]["posts"] = _posts(kept.values(), pack["rulings"]["several_posts"], report)


def _checked_object(tab: Tab, entry: Entry, report: Report) -> Json:
    data: Json = {"boxes": {}} if BOXES[0] in tab.columns else {}
    for column, value in entry.values.items():
        if not column.beside:
            put(data, column.path, value)
        elif value < 0:
            report.fault(entry.place(column), f"This should be 0 or more, not {value}.")
    data.pop(POST.key, None)
    if "term" in data or "asks" in data:
        data.setdefault(KIND.key, Kind.CONTRACT)
    if entry.key in tab.reserved:
        reason = f"Orders use the word {quoted(entry.key)}, so it cannot be a name here."
        report.fault(entry.place(tab.columns[0]), reason)
    try:
        if tab.model:
            tab.model.model_validate(data)
    except ValidationError as error:
        for path, reason in located(error.errors()):
            culprit = _column_at(tab, path)
            # A fault of the row as a whole may only follow from a cell that could not be read.
            if culprit not in entry.faulty and (path or not entry.faulty):
                report.fault(entry.place(culprit), reason)
                entry.faulty.add(culprit)
    return data


def _column_at(tab: Tab, path: Path) -> Column:
    found = (column for column in tab.columns if path[: len(column.path)] == column.path)
    return next(found, KIND if tab is CARDS else tab.columns[0])


def _without_twins(
    tab: Tab, entries: Sequence[Entry], objects: dict[int, Json], report: Report
) -> dict[str, Entry]:
    """The rows, with a card that stands twice alike made one card with more copies."""
    kept: dict[str, Entry] = {}
    for entry in entries:
        first = kept.setdefault(entry.key, entry) if entry.key else entry
        if first is entry:
            continue
        where = entry.row_of(first)
        twice = f"{quoted(entry.name)} is also in {where}"
        unsure = {COPIES, *entry.faulty, *first.faulty}
        differing = [
            column
            for column in tab.columns[1:]
            if column not in unsure and entry.values.get(column) != first.values.get(column)
        ]
        if spelling(entry.name) != spelling(first.name):
            reason = (
                f"{quoted(entry.name)} differs only in punctuation from {quoted(first.name)} in "
                f"{where}, so orders could not tell them apart. Put the difference into a word."
            )
            report.fault(entry.place(tab.columns[0]), reason)
        elif differing:
            column = differing[0]
            here, there = (quoted(str(each.values.get(column, ""))) for each in (entry, first))
            reason = (
                f"{twice}, where this is {there} and not {here}. Rename one, or make them agree."
            )
            report.fault(entry.place(column), reason)
        elif tab is CARDS and first.layout is entry.layout:
            card = objects[id(first)]
            card[COPIES.key] = card.get(COPIES.key, 1) + entry.values.get(COPIES, 1)
            if entry.values.get(COPIES, 1):
                report.warn(entry.place(None), f"{twice}, so their copies are added up.")
        else:
            report.fault(entry.place(tab.columns[0]), f"{twice}. Rename or remove one.")
    return kept


def _replace_beside(pack: Json, tab: Tab, kept: dict[str, Entry]) -> None:
    """Set the values kept apart from their rows. Without a column, the old ones hold."""
    homes = {
        column: column.path[: column.path.index("*")] for column in tab.columns if column.beside
    }
    for home in set(homes.values()):
        old = value_at(pack, home)
        put(pack, home, {key: old[key] for key in kept if key in old})
        for key, entry in kept.items():
            if any(homes.get(column) == home for column in entry.layout.columns):
                value_at(pack, home).pop(key, None)
    for key, entry in kept.items():
        for column in homes.keys() & entry.values.keys():
            if entry.values[column] or column is MADE or tab is not CARDS:
                put(pack, column.path_for(key), entry.values[column])


def _posts(crew: Iterable[Entry], several: bool, report: Report) -> dict[str, str]:
    holders: dict[str, Entry] = {}
    for entry in crew:
        posts = dict.fromkeys(entry.values.get(POST, ()))
        if len(posts) > 1 and not several:
            report.fault(
                entry.place(POST), 'One post each, unless the ruling "Several posts" is on.'
            )
        for post in posts:
            if (first := holders.setdefault(post, entry)) is not entry:
                report.fault(entry.place(POST), f"{quoted(first.name)} holds this post already.")
    return {post: entry.key for post, entry in holders.items()}
