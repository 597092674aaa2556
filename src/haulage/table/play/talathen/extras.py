"""What a Talathen table stores beside the record: settings, undos, passes, left orders.

Passes, left orders, attendance and the GM's words go by `Campaign.draw_round`, so renumbering a
round keeps them.
"""

from typing import Annotated

from pydantic import BaseModel, Field

from haulage.core.schema import Model, Switch
from haulage.table.storage.rows import Notice
from haulage.talathen.limits import Limit, limit_words
from haulage.talathen.phases.commanders import TITLES
from haulage.talathen.state import Action, Phase
from haulage.talathen.undone import Undone
from haulage.talathen.view import View

Fraction = Annotated[float, Field(ge=0, le=1)]
Place = tuple[Fraction, Fraction]  # of the map's width and height, from its top left corner


class Trust(Model):
    """What players may do on their own devices."""

    real_dice: Switch = False
    own_pools: Switch = False


class Undo(Model):
    """The notice of an undo, with the round that it went back to."""

    played: int
    round: int
    text: str
    at: float | None = None


class Pass(Model):
    """All that a seat has given up in a phase. With no `matters`, it has taken that up again."""

    played: int
    round: int
    phase: Phase
    seat: int
    matters: tuple[str, ...]


class LeftOrder(Model):
    """An officer's action, left for a round whose commanders' phase had yet to open."""

    round: int
    officer: str
    action: Action
    limit: Limit | None
    tried: bool = False

    def words(self, view: View) -> str:
        title = TITLES[self.action]
        return f"{title}, and {limit_words(self.limit, view)}" if self.limit else title


class Buying(Model):
    """One person's latest orders in a row, from a purchase on, which they may take back."""

    seat: int | None  # None is the GM
    round: int
    moves: tuple[int, ...]  # their numbers, the oldest first


class Extras(BaseModel, extra="forbid"):
    trust: Trust = Trust()
    undos: tuple[Undo, ...] = ()
    attempts: dict[str, int] = {}  # how often the GM has had each roll or deal made anew
    undone: Undone = Undone()
    passes: tuple[Pass, ...] = ()  # oldest first. Past ones are kept for an undo.
    left_orders: tuple[LeftOrder, ...] = ()
    notices: tuple[Notice, ...] = ()  # those that an undo takes back with their moves
    gm_words: dict[int, str] = {}  # for each round's dispatch. An undo keeps them.
    places: dict[str, Place] = {}  # of the trade worlds, by their first keys
    buying: Buying | None = None
    whole_card_list: Switch = False  # Players may read the cards that have never been face up.
    auto_advance: Switch = False
    just_undone: bool = False  # Play has not gone on since, so no phase moves on by itself.
    attended: int = 0  # the last round in which somebody played a player's part
