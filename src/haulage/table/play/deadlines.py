"""What a deadline does to one table."""

import time

from haulage.table.play.table import Table
from haulage.table.play.table_state import AnyState
from haulage.table.play.waits import put_wait
from haulage.table.storage.rows import Topic, Wait

MISSED = "{name} missed the deadline"  # Alerts know the notice by these first words.
PAUSED = "The table is paused, since nobody is playing. The deadline runs again when anyone acts."


def postpone(table: Table, seconds: float) -> None:
    """Give back time in which nobody could play. No wait gets more than a whole deadline."""
    with table.changing() as state:
        latest = time.time() + (state.settings.deadline or 0)
        for wait in list(state.waits.values()):
            if wait.due:
                put_wait(state, wait._replace(due=min(wait.due + seconds, latest)))


def enforce(table: Table, now: float) -> None:
    """Act for one person whose deadline had passed by `now`, if there is one."""
    with table.changing() as state:
        wait = next((each for each in state.waits.values() if each.due and each.due <= now), None)
        if not wait or wait.seat is None:
            return
        if done := state.hosted.lapse(wait.seat, state.play):
            _note_lapse(state, wait, done)
            state.play_standing_moves()
            _note_pause(state)
            return
        think = state.hosted.bot_turn(state.seats[wait.seat], state.bots_seed)
    move, _ = think()  # Unlocked, so that its player can still come first.
    with table.changing() as state:
        if state.waits.get(wait.seat) == wait:
            _note_lapse(state, wait, "a bot plays this turn", Topic.STAND_IN)
            state.play(move)
            _note_pause(state)


def needs_bot(table: Table) -> bool:
    with table.reading() as state:
        return bool(state.hosted.bots)


def _note_lapse(state: AnyState, wait: Wait, done: str, topic: Topic | None = None) -> None:
    assert wait.seat is not None
    state.announce(f"{MISSED.format(name=state.names[wait.seat])}, so {done}.", topic)
    state.configure(lapsed=(*state.settings.lapsed, wait.seat))
    put_wait(state, wait._replace(due=None))  # If it is awaited still, it has a whole deadline.


def _note_pause(state: AnyState) -> None:
    if state.paused:
        state.announce(PAUSED)
