"""What alerts say. All of it is what a spectator knows, so only the link is ever a secret."""

from collections.abc import Sequence
from math import inf, nextafter
from typing import NamedTuple

from haulage.core.chat import bullets, fits, plain
from haulage.core.words import counted, rough_duration, some_of
from haulage.table.play.alerts.services import Alert
from haulage.table.play.deadlines import MISSED
from haulage.table.play.table_state import AnyState
from haulage.table.storage.rows import Wait
from haulage.table.storage.viewer import Viewer

LONGEST_TITLE, LONGEST_HEADLINE, LONGEST_LINE = 100, 200, 300  # characters
MOST_LINES, MOST_NAMES = 12, 8


class Line(NamedTuple):
    """A line of the log."""

    at: float
    text: str


def alert(state: AnyState, headlines: Sequence[str], recap: Sequence[str], link: str) -> Alert:
    """An alert with as much of the recap's end as one message holds."""
    title = _shortened(f"{state.hosted.name.title()}: {state.title}", LONGEST_TITLE)
    top = [plain(_shortened(headline, LONGEST_HEADLINE)) for headline in headlines]
    lines = [_shortened(line, LONGEST_LINE) for line in recap if line not in headlines]
    for count in range(min(len(lines), MOST_LINES), 0, -1):
        left_out = len(lines) - count
        earlier = [f"… {counted(left_out, 'earlier line')}"] if left_out else []
        body = [*top, "", *bullets([*earlier, *lines[-count:]]), ""]
        if fits((whole := Alert("\n".join(body), title, link)).markdown):
            return whole
    return Alert("\n".join(top), title, link)


def test(state: AnyState, viewer: Viewer) -> str:
    if viewer.is_host:
        return "This is a test. This channel will hear whom the table waits for."
    return f"This is a test. Alerts for {_name(state, viewer.seat)} will come here."


def ending(state: AnyState) -> str:
    return f"The game is over. {state.hosted.status}."


def call(
    state: AnyState, viewer: Viewer, waits: Sequence[Wait], now: float, *, reminder: bool
) -> list[str]:
    names = some_of([_name(state, wait.seat) for wait in waits], MOST_NAMES)
    whom = names if viewer.is_host else f"you, {names}"
    if reminder:
        waited = rough_duration(now - max(wait.since for wait in waits))
        lines = [f"A reminder: the table has waited {waited} for {whom}."]
    else:
        lines = [f"The table is waiting for {whom}."]
    lines.append(state.hosted.asked_of([wait.seat for wait in waits]))
    if dues := [wait.due for wait in waits if wait.due and wait.due > now]:
        lines.append(f"The deadline is in {rough_duration(min(dues) - now)}.")
    return lines


def lapses(state: AnyState, viewer: Viewer, after: float) -> list[Line]:
    """The notices, after this time, that this viewer's seat missed the deadline."""
    if viewer.seat is None:
        return []
    opening = MISSED.format(name=_name(state, viewer.seat))
    return [line for line in _notices(state) if line.at > after and line.text.startswith(opening)]


def recap(state: AnyState, after: float) -> list[str]:
    """The log after this time: moves, notices and messages."""
    moves = [
        Line(at, " ".join(event.text for event in entry.events))
        for at, entry in zip(state.times, state.hosted.game.log(), strict=True)
        if at > after and entry.events
    ]
    said = [Line(each.at, f"{each.name}: “{each.text}”") for each in state.messages]
    lines = sorted([*moves, *_notices(state), *said], key=lambda line: line.at)
    return [line.text for line in lines if line.at > after]


def _notices(state: AnyState) -> list[Line]:
    """The table's notices. One with no time, as of an undo, goes just after the move before it."""
    times = [nextafter(at, inf) for at in (0, *state.times)]
    return [Line(notice.at or times[notice.played], notice.text) for notice in state.notices]


def _name(state: AnyState, seat: int | None) -> str:
    return "the GM" if seat is None else state.names[seat]


def _shortened(text: str, longest: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
