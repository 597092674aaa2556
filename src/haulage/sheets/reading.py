"""From a spreadsheet to a Talathen pack. What its sheets do not cover comes from another pack."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath

from pydantic import ValidationError

from haulage.core.decoding import encoding_warnings
from haulage.core.faults import Invalid, Path
from haulage.core.json_files import Json, format_json, parse_json
from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_NAME, located
from haulage.core.words import listed, quoted, slip_suggestion
from haulage.sheets.choosing import choose_sheets
from haulage.sheets.columns import Column, Tab, put
from haulage.sheets.faults import MOST_SHOWN, FaultySheet, Place, Remark, Report
from haulage.sheets.formats import is_json, read_grids
from haulage.sheets.headings import TABS, Layout, is_heading, review
from haulage.sheets.lists import merge_list, replace_list
from haulage.sheets.origins import Origins, remark, remarks
from haulage.sheets.references import check_kept, check_references, check_subjects
from haulage.sheets.rows import Entry, read_cell, read_rows
from haulage.sheets.settings import BY_NAME, ROWS
from haulage.sheets.tabs import CARDS, DESPAIR, LISTS, MERGED
from haulage.sheets.values import folded
from haulage.talathen.campaign import load_pack, read_pack
from haulage.talathen.change_checks import Crew, change_warnings
from haulage.talathen.keys import key_of
from haulage.talathen.pack import MOST_CARDS, Pack
from haulage.talathen.revision import Revision
from haulage.talathen.setup import MOST_OF_A_KIND

CAUSES: dict[Path, Path] = {("start", "posts"): ("rulings", "several_posts")}  # of a fault there
LARGEST_PACK = 4_000_000  # A record holds its pack, and must still be small enough to open.


@dataclass(frozen=True)
class Reading:
    pack: Pack
    covers: tuple[str, ...] = ()  # the kinds of sheet that were read; none, for a pack file
    warnings: tuple[str, ...] = ()
    used: tuple[str, ...] = ()  # the titles of a workbook's sheets that were read
    left_out: tuple[str, ...] = ()  # and of its others that hold anything
    merged: bool = False
    named: frozenset[tuple[str, str]] = frozenset()  # its own rows, each as a list and a key

    def scope(self, base: str) -> str:
        """What was read, and what stays as it is in `base`."""
        if not self.covers:
            return ""
        parts = listed(map(str.lower, self.covers))
        if self.merged:
            return f"Your rows are merged into its {parts}. {self.sources}".strip()
        whole = len(self.covers) == len(TABS)
        sets = f"Your sheet sets the {parts}; all else is as in {base}."
        return (
            f"{'The whole pack is from your workbook.' if whole else sets} {self.sources}".strip()
        )

    @property
    def sources(self) -> str:
        """Which of a workbook's sheets were read, and which were not."""
        lists = (("Sheets read", self.used), ("Left out", self.left_out))
        return " ".join(f"{what}: {listed(map(quoted, all))}." for what, all in lists if all)


def read_cards(
    content: bytes,
    file_name: str,
    base: Pack | None = None,
    *,
    merge: bool = False,
    crew: Crew | None = None,
) -> Reading:
    """Read whatever a GM brings: a spreadsheet, pasted cells, a pack or a record."""
    if not is_json(content):
        return read_sheets(content, file_name, base, merge=merge, crew=crew)
    pack = read_pack(parse_json(content))
    warnings = (*encoding_warnings(content), *map(str, change_warnings(pack, crew)))
    parts = {part: getattr(pack, part) for part in Revision.model_fields}
    named = frozenset((part, each.key) for part, rows in parts.items() for each in rows)
    if merge:
        pack = Revision(**parts).merged_into(base or load_pack())
    return Reading(pack, warnings=_first(warnings), named=named)


def read_sheets(
    content: bytes,
    file_name: str,
    base: Pack | None = None,
    *,
    merge: bool = False,
    crew: Crew | None = None,
) -> Reading:
    """Read a spreadsheet over `base`, or over the built-in pack under the file's name.

    A sheet replaces its part of the pack. With `merge`, cards, worlds and despair results are
    merged by their names instead. `crew` holds the names of a campaign's, which changes may use.
    """
    report, old = Report(), base or load_pack()
    found: dict[Tab, list[Entry]] = defaultdict(list)
    grids = [grid for grid in read_grids(content, file_name, is_heading, report) if grid.rows]
    existing = {tab: {each.key for each in getattr(old, tab.key)} for tab in MERGED if merge}
    layouts = choose_sheets(grids, report, existing)
    for layout in layouts:
        review(layout, report)
        _add_rows(found[layout.tab], layout, report)
    for layout in layouts:
        if layout.tab in (CARDS, DESPAIR) and not found[layout.tab] and not report.faults:
            skipped = max(layout.grid.rows) > layout.row
            but = " but hidden or struck-out rows, totals or notes" if skipped else ""
            report.fault(Place(layout.grid.name), f"There is nothing under the headings{but}.")
    pack = old.written() | ({} if base else _label(file_name))
    places = _apply_settings(pack, (entry for tab in ROWS for entry in found.get(tab, ())), report)
    lists = {tab: found[tab] for tab in LISTS if tab in found}
    sheets = {layout.tab: layout.grid.name for layout in reversed(layouts)}
    origins: dict[Path, Entry] = {}
    for tab, entries in lists.items():
        origins |= (merge_list if tab in existing else replace_list)(pack, tab, entries, report)
        places[tab.path] = Place(sheets[tab])
    if not any(layout.missing for layout in layouts):  # or sound names would seem to be unknown
        check_references(pack, lists, report)
        check_subjects(pack, lists, report)
    if not report.faults:  # A row that could not be read would count as dropped.
        check_kept(pack, old.written(), sheets, report)
    report.require_no_fault()
    whole = _whole(pack, origins, places, Place(layouts[0].grid.name))
    report.warnings += remarks(origins, change_warnings(whole, crew))
    used = tuple(layout.grid.name for layout in layouts if not layout.grid.widths)
    return Reading(
        whole,
        tuple(tab.title for tab in found),
        _first([*map(str, report.warnings)]),
        used,
        left_out=tuple(grid.name for grid in grids if used and grid.name not in used),
        merged=merge,
        named=frozenset((tab.key, entry.key) for tab, rows in lists.items() for entry in rows),
    )


def _first(warnings: Sequence[str]) -> tuple[str, ...]:
    unshown = len(warnings[MOST_SHOWN:])
    return (*warnings[:MOST_SHOWN], *([f"And {unshown} more."] if unshown else []))


def _add_rows(entries: list[Entry], layout: Layout, report: Report) -> None:
    tab, place = layout.tab, Place(layout.grid.name)
    most = MOST_CARDS if tab is CARDS else MOST_OF_A_KIND
    entries += islice(read_rows(layout, report), most + 1)
    if len(entries) > most:
        raise Refusal(f"{place} has more rows than the limit of {most:,}.")


def _whole(pack: Json, origins: Origins, places: Mapping[Path, Place], otherwise: Place) -> Pack:
    """The validated pack. A fault of several cells is put at the place that set their part."""
    try:
        whole = Pack.read(pack)
    except Invalid as refusal:
        raise FaultySheet(
            [
                remark(origins, fault)
                or Remark(places.get(CAUSES.get(fault.path, fault.path), otherwise), fault.reason)
                for fault in refusal.faults
            ]
        ) from None
    if len(format_json(whole.written()).encode()) > LARGEST_PACK:
        raise Refusal(f"This makes a pack larger than the limit of {LARGEST_PACK // 10**6} MB.")
    return whole


def name_from_file(file_name: str) -> str:
    """What a pack is called that has no name but its file's."""
    stem = "".join(filter(str.isprintable, PurePath(file_name).stem))[:LONGEST_NAME].strip()
    return stem or "Your cards"


def _label(file_name: str) -> Json:
    return {"name": name_from_file(file_name), "about": ""}


def _apply_settings(pack: Json, entries: Iterable[Entry], report: Report) -> dict[Path, Place]:
    """Put the settings into the pack, and give the cell that set each."""
    seen: dict[Column, Entry] = {}
    for entry in entries:
        name, value = entry.layout.tab.required
        setting = BY_NAME.get(folded(entry.name))
        if setting is None:
            advice = slip_suggestion(folded(entry.name), BY_NAME, lambda key: BY_NAME[key].heading)
            if key_of(entry.name):
                report.fault(
                    entry.place(name), f"There is no setting {quoted(entry.name)}.{advice}"
                )
        elif (first := seen.setdefault(setting, entry)) is not entry:
            report.fault(entry.place(name), f"This is also set in {entry.row_of(first)}.")
        elif value in entry.values:
            try:
                put(pack, setting.path, _checked(setting, entry.values[value]))
            except Refusal as refusal:
                report.fault(entry.place(value), refusal.reason)
    return {key.path: entry.place(entry.layout.tab.required[1]) for key, entry in seen.items()}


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
