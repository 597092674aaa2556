"""What both environments render: a piece of the game's log, as text."""

from collections.abc import Iterable

from haulage.core.event import LogEntry
from haulage.core.refusal import Refusal

RENDER_MODES = ["ansi"]


def known_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise Refusal(f'The only render_mode is "ansi", not {mode!r}.')
    return mode


def log_text(entries: Iterable[LogEntry]) -> str:
    return "\n".join(event.text for entry in entries for event in entry.events)
