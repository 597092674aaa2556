"""Which of a workbook's sheets are read. A GM's notes may have our titles or our headings."""

from haulage.core.refusal import Refusal
from haulage.core.words import listed, quoted, slip_for
from haulage.sheets.columns import CHANGES, OPENNESS
from haulage.sheets.faults import Place, Report
from haulage.sheets.grid import Grid
from haulage.sheets.headings import Existing, Layout, find_layout
from haulage.sheets.settings import BY_NAME, ROWS
from haulage.sheets.tabs import CARDS, CREW, DECK, PLAYERS
from haulage.sheets.values import folded

GUIDE = "Guide"  # the template's own, which is left out without a warning
NO_HEADINGS = (
    'No row has the headings of a card sheet, which are at least "Name", "Deck" and "Cost".'
)


def choose_sheets(
    grids: list[Grid], report: Report, existing: Existing | None = None
) -> list[Layout]:
    """The layouts of the sheets to read. Each other sheet gets a warning that says why not."""
    found = [(grid, find_layout(grid, existing, alone=len(grids) == 1)) for grid in grids]
    found = [(g, each) for g, each in found if g.name != GUIDE or (each and not each.missing)]
    if not found:
        raise Refusal("This is empty.")
    layouts = [layout for _, layout in found if layout]
    shown = [layout for layout in layouts if not layout.grid.hidden]
    crew = any(layout.tab is CREW and not _doubt(layout, crew=False) for layout in shown)
    chosen = [layout for layout in shown if not _doubt(layout, crew)]
    # With nothing better to read, the likeliest sheets are read for their faults.
    chosen = chosen or [layout for layout in shown if layout.tab is CARDS or len(layouts) == 1]
    say = report.warn if chosen else report.fault
    for grid, layout in found:
        place = Place(grid.name)
        if grid.hidden:
            say(place, "This sheet is not read: it is hidden.")
        elif layout is None and (not layouts or _is_called_cards(grid)):
            report.fault(Place(grid.name, min(grid.rows)), NO_HEADINGS)
        elif layout is None:
            say(place, "This sheet is not read: it has no headings that are known.")
        elif not any(layout is each for each in chosen):
            say(place, f"This sheet is not read: {_doubt(layout, crew)}.")
        elif len(chosen) > 1 and not _is_titled(layout):
            read = f"This sheet is read as {layout.tab.title.lower()}, by its headings."
            report.warn(place, f"{read} If it is something else, hide it.")
    return chosen


def _is_called_cards(grid: Grid) -> bool:
    return folded(grid.name) == CARDS.title.lower()


def _is_titled(layout: Layout) -> bool:
    return layout.tab.goes_by(layout.grid.name) or bool(layout.implied)


def _doubt(layout: Layout, crew: bool) -> str | None:
    """Why a sheet may be something else than its layout says. `crew` is whether a crew is read."""
    tab, titled = layout.tab, _is_titled(layout)
    if layout.missing:
        wanted = listed((quoted(column.heading) for column in layout.missing), "or")
        return None if titled and _is_attempt(layout) else f"no column is headed {wanted}"
    if tab in ROWS:
        names = map(folded, layout.sample(layout.columns[tab.columns[0]]))
        known = [slip_for(name, BY_NAME) for name in names]
        return "it has no setting that is known" if known and not any(known) else None
    if tab is PLAYERS and layout.spare and len(layout.columns) == 1 and not crew:
        return 'it has no column "Clout" or "Own credits", and no Crew sheet goes with it'
    if titled or layout.existing is not None:
        return None
    for column in (column for column in tab.required if column.form.choices):
        heading = layout.headings[layout.columns[column]]
        # Only cards have a "Deck", but anything may have a "Type", a "Risk" or a "Fate".
        if heading.word != DECK.headings[0] and not layout.holds(column, heading.at):
            return f"its column {quoted(heading.text)} holds no known {column.heading.lower()}"
    # A list of missions may well say what each does, or whether it is open.
    telling = [column for column in layout.columns if column.form not in (CHANGES, OPENNESS)]
    if tab is not CARDS and len(telling) == len(tab.required):
        return f"if it holds the pack's {tab.title.lower()}, name it {quoted(tab.title)}"
    return None


def _is_attempt(layout: Layout) -> bool:
    """Whether a sheet that lacks a column was meant for us, so that the lack is a fault."""
    had = {*layout.columns, *map(layout.misspelt, layout.spare)}
    return _is_called_cards(layout.grid) or len(had & {*layout.tab.required}) > 1
