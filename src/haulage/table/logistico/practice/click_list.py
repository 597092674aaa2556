"""Every click that a draft can take, as buttons, for a screen on which the board is hard to tap.

A table's list of jobs would do the solver's work: its first row is the answer to most easy puzzles.
"""

from typing import NamedTuple

from haulage.logistico.drawing import icons
from haulage.logistico.pieces import Colour
from haulage.logistico.turn import Turn
from haulage.table.logistico.draft import Draft
from haulage.table.logistico.offers import ListedClick, listed_clicks
from haulage.table.web.rendering import render

IN_SIGHT = 4  # of each kind. The others are folded away.


class Button(NamedTuple):
    click: ListedClick
    name: str  # of a place or a vehicle
    colour: Colour | None = None
    buyers: tuple[str, ...] = ()  # the areas that want a good


def draw_clicks(draft: Draft) -> str:
    buttons = [_button(draft.turn, click) for click in listed_clicks(draft, draft.trips())]
    buttons.sort(key=lambda button: (-button.click.change, button.name))
    return render(
        "practice/click_list.html", buttons=buttons, in_sight=IN_SIGHT, turn=draft.turn, icons=icons
    )


def _button(turn: Turn, click: ListedClick) -> Button:
    name = turn.board.name
    match click.target.split():
        case ["good", area, colour]:
            buyers = tuple(buyer for buyer, wanted in turn.demands.items() if wanted == colour)
            return Button(click, name(area), Colour(colour), buyers)
        case ["demand", area]:
            return Button(click, name(area), turn.demands.get(area))
        case ["vehicle", _, vehicle]:
            return Button(click, f"Your {vehicle}")
        case words:
            return Button(click, name(words[-1]))
