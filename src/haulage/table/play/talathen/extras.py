"""What a Talathen table stores beside the record: the GM's notes, settings and undos."""

from typing import Annotated

from pydantic import BaseModel, Field

from haulage.core.schema import Model, Switch
from haulage.talathen.undone import Undone

LONGEST_NOTES = 100_000
Notes = Annotated[str, Field(max_length=LONGEST_NOTES)]


class Trust(Model):
    """What players may do on their own devices."""

    real_dice: Switch = False
    own_pools: Switch = False


class Undo(Model):
    """The notice of an undo, with the round whose report tells of it."""

    played: int
    round: int
    text: str


class Extras(BaseModel, extra="forbid"):
    notes: Notes = ""
    trust: Trust = Trust()
    undos: tuple[Undo, ...] = ()
    attempts: dict[str, int] = {}  # how often the GM has had each roll or deal made anew
    undone: Undone = Undone()
