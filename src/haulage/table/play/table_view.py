"""What one viewer may know of any table, built up from nothing. Each game's view holds one."""

from dataclasses import dataclass
from typing import NamedTuple

from haulage.table.play.notes import notes_of
from haulage.table.play.table_state import AnyState
from haulage.table.storage.rows import Message, Notice, Origin, Wait
from haulage.table.storage.viewer import Viewer


class Seat(NamedTuple):
    """What everyone knows of a seat."""

    name: str  # empty if its player has left
    bot: str | None
    remote: bool


@dataclass(frozen=True)
class TableView:
    viewer: Viewer
    game: str
    title: str
    titled: bool  # whether the host gave it that title
    origin: Origin
    version: int
    played: int
    status: str
    seats: tuple[Seat, ...]
    awaited: tuple[int, ...]
    notices: tuple[Notice, ...]
    waits: tuple[Wait, ...]
    deadline: int | None  # in seconds
    paused: bool
    times: tuple[float, ...]  # of the moves that stand
    messages: tuple[Message, ...]
    notes: str  # this viewer's own
    downloadable: bool  # whether this viewer may have the record


def game_name(state: AnyState, _: Viewer) -> str:
    return str(state.hosted.name)


def table_view(state: AnyState, viewer: Viewer) -> TableView:
    hosted, seats = state.hosted, state.seats
    named = zip(hosted.seat_names, seats, strict=False)  # A seat outlasts an undone `join`.
    return TableView(
        viewer=viewer,
        game=hosted.name,
        title=state.title,
        titled=bool(state.settings.title),
        origin=state.origin,
        version=state.version,
        played=state.played,
        status=hosted.status,
        seats=tuple(Seat(name or "", seat.bot, seat.remote) for name, seat in named),
        awaited=tuple(hosted.awaited(seats)),
        notices=state.notices,
        waits=tuple(state.waits.values()),
        deadline=state.settings.deadline,
        paused=state.paused,
        times=tuple(state.times),
        messages=state.messages,
        notes=notes_of(state, viewer),
        downloadable=not hosted.why_withhold_record(viewer),
    )
