"""Messages: who may write one into a table's log, and how many."""

import math
import time
import unicodedata

from haulage.core.refusal import Refusal
from haulage.core.words import counted
from haulage.table.play.table_state import AnyState
from haulage.table.refusals import Forbidden, TooFast
from haulage.table.storage.rows import Message
from haulage.table.storage.viewer import Viewer

MINUTE = 60
MOST_IN_A_MINUTE = 30  # from one link
MOST_MESSAGES = 10_000  # at one table


def messages(state: AnyState, _: Viewer) -> tuple[Message, ...]:
    return state.messages


def say(state: AnyState, viewer: Viewer, text: str, id: str | None = None) -> Message:
    """Write a message into the log. One that is sent again with its id stands once."""
    if not (viewer.is_host or viewer.seat in state.names):
        raise Forbidden("This link is for watching. It can read messages, but not send them.")
    text = text.strip()
    if all(unicodedata.category(char)[0] in "CZ" for char in text):
        raise Refusal("A message cannot be blank.")
    own = [message for message in state.messages if message.seat == viewer.seat]
    if id and (repeat := next((m for m in own if (m.id, m.text) == (id, text)), None)):
        return repeat
    if len(state.messages) >= MOST_MESSAGES:
        raise Refusal(f"This table holds {MOST_MESSAGES:,} messages, and has no room for more.")
    _require_pace(own)
    return state.say(viewer, text, id)


def _require_pace(own: list[Message]) -> None:
    if len(own) < MOST_IN_A_MINUTE:
        return
    age = time.time() - own[-MOST_IN_A_MINUTE].at
    if 0 <= age < MINUTE:  # A clock that is set back must silence nobody.
        wait = math.ceil(MINUTE - age)
        raise TooFast(
            f"You have sent {MOST_IN_A_MINUTE} messages in a minute. "
            f"Send this one again in {counted(wait, 'second')}.",
            wait,
        )
