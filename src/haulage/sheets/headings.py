"""Finding what a sheet is: its row of headings, and which column each one names."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_NAME
from haulage.core.words import listed, quoted, slip_for
from haulage.sheets.change_lists import are_changes
from haulage.sheets.columns import CHANGES, NAME, OPENNESS, TEXT, Column, Tab
from haulage.sheets.faults import Place, Report
from haulage.sheets.grid import Cell, Grid
from haulage.sheets.settings import ROWS
from haulage.sheets.tabs import CARDS, COST, DECK, DOES, HOLD, KIND, LISTS, MODEL, REQUIRES
from haulage.sheets.values import UNIT, folded, items
from haulage.talathen.cards import Kind
from haulage.talathen.keys import key_of

Existing = Mapping[Tab, Collection[str]]  # the keys of the items that rows are merged into

ROWS_SEARCHED = 50
MOST_HEADINGS = 200

TABS = (*LISTS, *ROWS)
KNOWN = {heading for tab in TABS for column in tab.columns for heading in column.headings}
BRACKETS = re.compile(r"\(.*\)|\[.*\]")
HARMLESS = re.compile(rf"[(\[] *(?:(?:in )?{UNIT}|optional|required) *[)\]]", re.IGNORECASE)
KINDS_WITH_CHANGES = (Kind.ASSET, Kind.EVENT)


class Heading(NamedTuple):
    at: int
    text: str
    word: str  # folded, and without what it has in brackets

    @property
    def near(self) -> bool:
        """Whether its brackets may change its meaning, as in `Cost (old)`, and not `Cost (cr)`."""
        return bool(BRACKETS.search(HARMLESS.sub("", self.text)))


@dataclass
class Layout:
    tab: Tab
    grid: Grid
    row: int
    headings: dict[int, Heading]
    columns: dict[Column, int] = field(default_factory=dict)
    implied: dict[Column, str] = field(default_factory=dict)  # by the sheet's title
    existing: Collection[str] | None = None  # keys, if a row needs no more than a name

    @property
    def missing(self) -> list[Column]:
        had = {*self.columns, *self.implied}
        return [c for c in self.tab.required if c not in had and not self._does_without(c)]

    @cached_property
    def is_whole(self) -> bool:
        """Whether it has all the template's columns, so that a row says all there is to say."""
        return all(column.rare or column in self.columns for column in self.tab.columns)

    @cached_property
    def has_changes(self) -> bool:
        """Whether it is written with changes. A GM's own "Does" or "Talents" may hold prose."""
        words = {word for c in self.tab.columns if c.form is CHANGES for word in c.headings}
        return any(
            are_changes(self.sample(at))
            if heading.word in words
            else heading.word == KIND.headings[0] and self.kinds(at) & {*KINDS_WITH_CHANGES}
            for at, heading in self.headings.items()
        )

    @property
    def spare(self) -> list[Heading]:
        """The headings that name no column."""
        used = set(self.columns.values())
        return [heading for at, heading in self.headings.items() if at not in used]

    def place(self, row: int, column: Column | None) -> Place:
        if column is None:
            return Place(self.grid.name, row)
        return Place(self.grid.name, row, self.columns.get(column), column.heading)

    def sample(self, at: int) -> Iterator[str]:
        """The first texts in a column."""
        cells = (cells.get(at) for row, cells in self.grid.rows.items() if row > self.row)
        texts = (cell if isinstance(cell, str) else cell.text for cell in cells if cell)
        return islice(filter(None, texts), 2 * ROWS_SEARCHED)

    def kinds(self, at: int) -> set[str | None]:
        """The kinds of card in a column, with None for any other text."""
        return {KIND.form.read(cell) if KIND.form.reads(cell) else None for cell in self.sample(at)}

    def holds(self, column: Column, at: int) -> bool:
        """Whether any of the first cells at `at` reads as a value of the column."""
        return any(map(column.form.reads, self.sample(at)))

    def is_sure(self, column: Column, heading: Heading) -> bool:
        """Whether a heading means this column: a GM's "Type" may be weapons, and not decks."""
        own = heading.word == column.headings[0]
        if column is KIND and not (own or self.has_changes):
            return bool(self.kinds(heading.at) - {None, *KINDS_WITH_CHANGES})
        return own or not column.form.choices or self.holds(column, heading.at)

    def is_notes(self, column: Column, heading: Heading) -> bool:
        """Whether a column with one of our headings holds the GM's own notes."""
        if column.form is CHANGES:
            return not self.has_changes and any(map(CHANGES.read, self.sample(heading.at)))
        if column.form is OPENNESS:
            return any(self.sample(heading.at)) and not self.holds(column, heading.at)
        if column is REQUIRES and heading.word != column.headings[0]:
            named = (key_of(name) for cell in self.sample(heading.at) for name in items(cell))
            return not (self.has_changes or any(key in (self.existing or ()) for key in named))
        return column is KIND and not self.is_sure(column, heading)

    def misspelt(self, heading: Heading) -> Column | None:
        """The absent column that a spare heading is a slip for, if its cells agree."""
        absent = {h: c for c in self.tab.columns if c not in self.columns for h in c.headings}
        meant = absent.get(slip_for(heading.word, absent) or "")
        if meant is None or heading.word in absent:
            return None
        blank = not any(self.sample(heading.at))
        holds = (
            are_changes(self.sample(heading.at))
            if meant.form is CHANGES
            else self.holds(meant, heading.at)
        )
        return meant if meant.required or blank or holds else None

    def _does_without(self, column: Column) -> bool:
        if self.existing is not None:
            return column is not self.tab.columns[0]
        if column is COST:
            return KIND in self.columns and self.kinds(self.columns[KIND]) == {Kind.EVENT}
        if column is HOLD:  # With other columns, it is more likely the GM's notes on some ships.
            return MODEL in self.columns and self.tab.goes_by(self.grid.name) and not self.spare
        return False


def is_heading(cell: Cell) -> bool:
    return isinstance(cell, str) and _word(cell) in KNOWN


def find_layout(grid: Grid, existing: Existing | None = None, alone: bool = False) -> Layout | None:
    """The best fit among the first rows, even if it lacks a column.

    A sheet that is merged into `existing` items may lack some, if it has its title or is `alone`.
    """
    titled = [tab for tab in TABS if tab.goes_by(grid.name)]
    partial = {tab: keys for tab, keys in (existing or {}).items() if alone or tab in titled}
    # A list of names alone could be anything, so only a title can say that it is players.
    tabs = titled + [tab for tab in TABS if len(tab.required) > 1 or tab in partial]
    rows = {row: _headings(grid, row) for row in islice(grid.rows, ROWS_SEARCHED)}
    layouts = [
        _fit(Layout(tab, grid, row, rows[row], existing=partial.get(tab)))
        for row in rows
        for tab in tabs
    ]
    likely = [each for each in layouts if len(each.columns) > (each.tab not in titled)]
    return max(likely, key=_merit, default=None)


def _merit(layout: Layout) -> tuple[int, ...]:
    names = layout.sample(layout.columns.get(layout.tab.columns[0], 0)) if layout.existing else ()
    known = sum(key_of(name) in (layout.existing or ()) for name in names)
    shown = layout.row not in layout.grid.hidden_rows
    return not layout.missing, shown, len(layout.columns), known


def review(layout: Layout, report: Report) -> None:
    """Report the headings that are missing, doubled or not understood, and the rows above them."""
    sheet = layout.grid.name
    if above := [row for row in layout.grid.rows if row < layout.row]:
        rows = f"rows {above[0]} to {above[-1]} are" if above[1:] else f"row {above[0]} is"
        report.warn(Place(sheet), f"The headings are in row {layout.row}, so {rows} not read.")
    for column, at in layout.columns.items():
        place, heading = Place(sheet, layout.row, at), layout.headings[at]
        if at in layout.grid.hidden_columns:
            report.warn(place, f"The column {quoted(heading.text)} is hidden, but is read.")
        if heading.near:
            text = f"The column {quoted(heading.text)} is read as {quoted(column.heading)}."
            report.warn(place, text)
    explained = [_review_spare(layout, heading, report) for heading in layout.spare]
    if unexplained := [column for column in layout.missing if column not in explained]:
        wanted = listed((quoted(column.heading) for column in unexplained), "or")
        report.fault(Place(sheet, layout.row), f"No column is headed {wanted}.")


def _review_spare(layout: Layout, heading: Heading, report: Report) -> Column | None:
    """Report a heading whose column is not read, and give the column that it is a slip for."""
    place, text = Place(layout.grid.name, layout.row, heading.at), quoted(heading.text)
    if why := _why_notes(layout, heading):
        report.warn(place, f"The column {text} is not read{why}")
        return None
    if column := next((each for each in layout.columns if heading.word in each.headings), None):
        chosen = layout.headings[layout.columns[column]]
        letter, name = layout.place(layout.row, column).letter, column.heading.lower()
        tied = _rank(layout, column, heading) == _rank(layout, column, chosen)
        if tied and folded(heading.text) == folded(chosen.text):
            report.fault(place, f"Column {letter} is headed {text} too. Rename one.")
        elif tied and column.form not in (NAME, TEXT):
            both = f"{text} and {quoted(chosen.text)} could both be the {name}"
            report.fault(place, f"{both}. Head the right one {quoted(column.heading)}.")
        else:
            report.warn(place, f"The column {text} is not read: column {letter} gives the {name}.")
        return None
    meant = layout.misspelt(heading)
    advice = f" Did you mean {quoted(meant.heading)}?" if meant else ""
    if meant in layout.missing:
        report.fault(place, f"There is no column {text}.{advice}")
    else:
        report.warn(place, f"The column {text} is not read.{advice}")
    return meant


def _why_notes(layout: Layout, heading: Heading) -> str | None:
    """The end of a sentence that says why a column was taken for notes, and how to have it read."""
    absent = [column for column in layout.tab.columns if column not in layout.columns]
    for column in (column for column in absent if heading.word in column.headings):
        if column.form is CHANGES:
            free = ' To have the GM reminded of it, head it "Effect".' if column is DOES else ""
            return f': it holds free text, and no changes such as "income by +1".{free}'
        if column.form is OPENNESS:
            return ': it holds no "yes" or "no".'
        if column is KIND and layout.holds(KIND, heading.at):
            return '. If it gives the kinds of the cards, head it "Kind".'
    if parts := [quoted(column.heading) for column in absent if _is_part(column, heading)]:
        return f". To have it read, head it {listed(parts, 'or')}."
    return None


def _is_part(column: Column, heading: Heading) -> bool:
    """Whether a heading is the start of a column's, and its key too: `Upkeep` of `Upkeep cards`."""
    return heading.word == column.path[0] and column.headings[0].startswith(f"{heading.word} ")


def _headings(grid: Grid, row: int) -> dict[int, Heading]:
    cells = sorted(islice(grid.rows[row].items(), MOST_HEADINGS))
    return {at: Heading(at, cell, _word(cell)) for at, cell in cells if isinstance(cell, str)}


def _fit(layout: Layout) -> Layout:
    free = [heading for heading in layout.headings.values() if heading.word in KNOWN]
    if layout.tab is CARDS and all(heading.word != DECK.headings[0] for heading in free):
        with suppress(Refusal):
            layout.implied[DECK] = DECK.form.read(layout.grid.name)
    for column in layout.tab.columns:
        rivals = [heading for heading in free if heading.word in column.headings]
        if rivals and column not in layout.implied:
            best = min(rivals, key=lambda heading: _rank(layout, column, heading))
            if not layout.is_notes(column, best):
                layout.columns[column] = best.at
                free.remove(best)
    return layout


def _rank(layout: Layout, column: Column, heading: Heading) -> tuple[int, ...]:
    """How well a heading names a column: the least is the best."""
    grid = layout.grid
    return (
        not layout.is_sure(column, heading),
        heading.at in grid.hidden_columns or (layout.row, heading.at) in grid.struck,
        heading.near,
        column.headings.index(heading.word),
        heading.text.casefold() != heading.word,
    )


def _word(cell: str) -> str:
    """A heading without what it has in brackets: `Cost (cr)` is `cost`."""
    return folded(BRACKETS.sub("", cell[:LONGEST_NAME]))
