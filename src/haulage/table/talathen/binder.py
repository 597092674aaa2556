"""What the GM keeps beside the record: private notes, table settings, and the trace of undos."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from haulage.core.event import Event, LogEntry
from haulage.core.schema import Model, Switch

LONGEST_NOTES = 100_000
Notes = Annotated[str, Field(max_length=LONGEST_NOTES)]


class Trust(Model):
    """What players may do on their own devices."""

    real_dice: Switch = False
    own_pools: Switch = False


class Undo(Model):
    played: int  # how many moves stand before it
    round: int
    text: str


@dataclass(frozen=True, slots=True)
class Remark(LogEntry):
    """A line of the log that is the table's, and no move's."""

    remark = True


class Binder(Model):
    notes: Notes = ""
    trust: Trust = Trust()
    undos: tuple[Undo, ...] = ()
    attempts: dict[str, int] = Field(default_factory=dict)

    def with_undos(self, log: Sequence[LogEntry]) -> list[LogEntry]:
        remarks = [Remark(undo.played, undo.round, (Event(undo.text),)) for undo in self.undos]
        return sorted([*remarks, *log], key=lambda entry: entry.move)
