"""From a spreadsheet to a Talathen pack. What its sheets do not cover comes from another pack."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath

from pydantic import ValidationError

from haulage.core.decoding import encoding_warnings
from haulage.core.json_files import Json, format_json, parse_json
from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_NAME, located
from haulage.core.words import listed, quoted, suggestion
from haulage.sheets.columns import Column, Tab, put
from haulage.sheets.faults import MOST_SHOWN, Place, Report
from haulage.sheets.formats import is_json, read_grids
from haulage.sheets.grid import Grid
from haulage.sheets.headings import TABS, Layout, find_layout, is_heading, review
from haulage.sheets.lists import replace_list
from haulage.sheets.references import check_references
from haulage.sheets.rows import Entry, read_cell, read_rows
from haulage.sheets.settings import ROWS
from haulage.sheets.tabs import CARDS, DESPAIR, LISTS
from haulage.sheets.values import folded
from haulage.talathen.campaign import load_pack, read_pack
from haulage.talathen.keys import key_of
from haulage.talathen.pack import MOST_CARDS, Pack
from haulage.talathen.setup import MOST_OF_A_KIND

GUIDE = "Guide"
LARGEST_PACK = 4_000_000  # A record holds its pack, and must still be small enough to open.
NO_HEADINGS = (
    'No row has the headings of a card sheet, which are at least "Name", "Deck" and "Cost".'
)
SETTINGS = {row.headings[0]: row for rows in ROWS.values() for row in rows}


@dataclass(frozen=True)
class Reading:
    pack: Pack
    covers: tuple[str, ...] = ()  # the kinds of sheet that were read; none, for a pack file
    warnings: tuple[str, ...] = ()

    def scope(self, base: str) -> str:
        if not self.covers:
            return ""
        if len(self.covers) == len(TABS):
            return "The whole pack is from your workbook."
        return (
            f"Your sheet sets the {listed(map(str.lower, self.covers))}; all else is as in {base}."
        )


def read_cards(content: bytes, file_name: str, base: Pack | None = None) -> Reading:
    """Read whatever a GM brings: a spreadsheet, pasted cells, a pack or a record."""
    if is_json(content):
        return Reading(read_pack(parse_json(content)), warnings=tuple(encoding_warnings(content)))
    return read_sheets(content, file_name, base)


def read_sheets(content: bytes, file_name: str, base: Pack | None = None) -> Reading:
    """Read a spreadsheet over `base`, or over the built-in pack under the file's name."""
    report = Report()
    found: dict[Tab, list[Entry]] = defaultdict(list)
    layouts = _layouts(read_grids(content, file_name, is_heading, report), report)
    for layout in layouts:
        review(layout, report)
        _add_rows(found[layout.tab], layout, report)
    for layout in layouts:
        if layout.tab in (CARDS, DESPAIR) and not found[layout.tab] and not report.faults:
            report.fault(Place(layout.grid.name), "There is nothing under the headings.")
    pack = base.written() if base else load_pack().written() | _label(file_name)
    _apply_settings(pack, (entry for tab in ROWS for entry in found.get(tab, ())), report)
    lists = [tab for tab in LISTS if tab in found]
    for tab in lists:
        replace_list(pack, tab, found[tab], report)
    check_references(pack, (entry for tab in lists for entry in found[tab]), report)
    report.require_no_fault()
    warnings = [*map(str, report.warnings[:MOST_SHOWN])]
    if unshown := report.warnings[MOST_SHOWN:]:
        warnings.append(f"And {len(unshown)} more.")
    return Reading(_whole(pack), tuple(tab.title for tab in found), tuple(warnings))


def _layouts(grids: list[Grid], report: Report) -> list[Layout]:
    """The layouts of the sheets to read. Other sheets are passed over with a warning."""
    found = [(grid, find_layout(grid)) for grid in grids if grid.rows]
    found = [
        (g, layout) for g, layout in found if g.name != GUIDE or (layout and not layout.missing)
    ]
    if not found:
        raise Refusal("This is empty.")
    some_whole = any(layout and not layout.missing for _, layout in found)
    layouts = []
    for grid, layout in found:
        if layout and (not layout.missing or not some_whole or _meant_to_be_read(layout)):
            layouts.append(layout)
        elif layout:
            wanted = listed((quoted(column.heading) for column in layout.missing), "or")
            report.warn(Place(grid.name), f"This sheet is not read: no column is headed {wanted}.")
        elif any(layout for _, layout in found) and not CARDS.goes_by(grid.name):
            report.warn(
                Place(grid.name), "This sheet is not read: it has no headings that are known."
            )
        else:
            report.fault(Place(grid.name, min(grid.rows)), NO_HEADINGS)
    return layouts


def _meant_to_be_read(layout: Layout) -> bool:
    return layout.tab.goes_by(layout.grid.name) or bool(layout.implied)


def _add_rows(entries: list[Entry], layout: Layout, report: Report) -> None:
    tab, place = layout.tab, Place(layout.grid.name)
    most = MOST_CARDS if tab is CARDS else MOST_OF_A_KIND
    entries += islice(read_rows(layout, report), most + 1)
    if len(entries) > most:
        raise Refusal(f"{place} has more rows than the limit of {most:,}.")


def _whole(pack: Json) -> Pack:
    """The validated pack, where the sheets may still clash with the parts they do not cover."""
    try:
        whole = Pack.read(pack)
    except Refusal as refusal:
        raise Refusal(f"With these sheets, the pack does not hold together.\n{refusal}") from None
    if len(format_json(whole.written()).encode()) > LARGEST_PACK:
        raise Refusal(f"This makes a pack larger than the limit of {LARGEST_PACK // 10**6} MB.")
    return whole


def _label(file_name: str) -> Json:
    stem = "".join(filter(str.isprintable, PurePath(file_name).stem))[:LONGEST_NAME].strip()
    return {"name": stem or "Your cards", "about": ""}


def _apply_settings(pack: Json, entries: Iterable[Entry], report: Report) -> None:
    seen: dict[Column, int] = {}
    for entry in entries:
        name, value = entry.layout.tab.required
        setting = SETTINGS.get(folded(entry.name))
        if setting is None:
            advice = suggestion(folded(entry.name), SETTINGS, lambda key: SETTINGS[key].heading)
            if key_of(entry.name):
                report.fault(
                    entry.place(name), f"There is no setting {quoted(entry.name)}.{advice}"
                )
        elif seen.setdefault(setting, entry.row) != entry.row:
            report.fault(entry.place(name), f"This is also set in row {seen[setting]}.")
        elif value in entry.values:
            try:
                put(pack, setting.path, _checked(setting, entry.values[value]))
            except Refusal as refusal:
                report.fault(entry.place(value), refusal.reason)


def _checked(setting: Column, text: str) -> object:
    value, alone = read_cell(setting, text), Json()
    put(alone, setting.path, value)
    try:
        Pack.model_validate(alone)
    except ValidationError as error:
        for path, reason in located(error.errors()):
            if path == setting.path:
                raise Refusal(reason) from None
    return value
