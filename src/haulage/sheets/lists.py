"""Putting a sheet's rows into a pack, with each fault traced back to its cell."""

from collections.abc import Iterable, Sequence

from pydantic import ValidationError

from haulage.core.json_files import Json
from haulage.core.schema import located
from haulage.core.words import quoted
from haulage.sheets.columns import CHANGES, Tab, put, value_at
from haulage.sheets.faults import Report
from haulage.sheets.origins import Origins, column_at, remark_in
from haulage.sheets.overlay import overlaid, review_overlay
from haulage.sheets.rows import Entry
from haulage.sheets.tabs import BOXES, CARDS, COPIES, DOES, KIND, MADE, POST
from haulage.sheets.values import spelling
from haulage.talathen.cards import Card, Kind
from haulage.talathen.dials import DIALS
from haulage.talathen.keys import key_of

OF_A_CONTRACT = {"term", "asks", "upkeep", "signing", "otherwise"}


def replace_list(pack: Json, tab: Tab, entries: Sequence[Entry], report: Report) -> Origins:
    """Put a sheet's rows in place of a list of `pack`, which is in its written form."""
    objects = {id(entry): _checked_object(tab, entry, {}, report) for entry in entries}
    kept = _without_twins(tab, entries, objects, report)
    put(pack, tab.path, [objects[id(entry)] for entry in kept.values()])
    _replace_beside(pack, tab, kept)
    if POST in tab.columns:
        pack["start"]["posts"] = _posts(kept.values(), pack["rulings"]["several_posts"], report)
    return {(*tab.path, index): entry for index, entry in enumerate(kept.values())}


def merge_list(pack: Json, tab: Tab, entries: Sequence[Entry], report: Report) -> Origins:
    """Lay a sheet's rows over the items of their names in a list of `pack`, and add the others."""
    items = {key_of(item["name"]): item for item in value_at(pack, tab.path)}
    review_overlay(entries, items, report)
    objects = {
        id(entry): _checked_object(tab, entry, overlaid(items.get(entry.key), entry), report)
        for entry in entries
    }
    kept = _without_twins(tab, entries, objects, report)
    items |= {key: objects[id(entry)] for key, entry in kept.items()}
    put(pack, tab.path, list(items.values()))
    for entry in kept.values():
        _merge_beside(pack, entry)
    return {(*tab.path, index): kept[key] for index, key in enumerate(items) if key in kept}


def _checked_object(tab: Tab, entry: Entry, start: Json, report: Report) -> Json:
    data: Json = ({"boxes": {}} if BOXES[0] in tab.columns else {}) | start
    for column, value in entry.values.items():
        if not column.beside:
            put(data, column.path, value)
        elif value < 0:
            report.fault(entry.place(column), f"This should be 0 or more, not {value}.")
    data.pop(POST.key, None)
    guessed = KIND.key not in data and bool(data.keys() & OF_A_CONTRACT)
    if guessed:
        data[KIND.key] = Kind.CONTRACT
    if entry.key in tab.reserved:
        reason = f"Orders use the word {quoted(entry.key)}, so it cannot be a name here."
        report.fault(entry.place(tab.columns[0]), reason)
    try:
        item = tab.model.model_validate(data) if tab.model else None
    except ValidationError as error:
        unread = set(entry.faulty)
        for fault in located(error.errors()):
            culprit = column_at(entry, fault.path)
            reported = unread if culprit.form is CHANGES else entry.faulty
            # A fault of the row as a whole may only follow from a cell that could not be read.
            if culprit not in reported and (fault.path or not entry.faulty):
                report.faults.append(remark_in(entry, fault))
                entry.faulty.add(culprit)
    else:
        if guessed and isinstance(item, Card) and _may_be_an_asset(item):
            report.warn(
                entry.place(DOES),
                f"{quoted(entry.name)} has {'a term' if item.term else 'an upkeep'} and no kind, "
                "so it is a contract, which does this anew every round, and for good. "
                'To have it only last, write "asset" as Kind.',
            )
    return data


def _may_be_an_asset(card: Card) -> bool:
    does = card.effect.does if card.effect and len(card.effects) == 1 and not card.asks else ()
    return bool(does) and all(DIALS[change.dial].lasts for change in does)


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


def _merge_beside(pack: Json, entry: Entry) -> None:
    layout = entry.layout
    for column in (column for column in layout.columns if column.beside):
        path, value = column.path_for(entry.key), entry.values.get(column)
        if value or (column is MADE and value == 0):
            put(pack, path, value)
        elif value is not None or column in entry.cleared or layout.is_whole:
            (value_at(pack, path[:-1]) or {}).pop(path[-1], None)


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
