"""What the GM can do at a Talathen table, besides giving orders and going back."""

from haulage.core.refusal import Refusal
from haulage.table.play.talathen.extras import LONGEST_NOTES, Trust
from haulage.table.play.talathen.hosted import GM_ONLY, State
from haulage.table.storage.viewer import Viewer


def save_notes(state: State, viewer: Viewer, notes: str, former: str | None) -> str:
    """Replace the private notes, and give what was added to their end.

    That is each line which another screen has written since this one had the `former`.
    """
    viewer.require_host(GM_ONLY)
    extras, added = state.hosted.extras, ""
    if former is not None and extras.notes != former:
        known = set(former.splitlines())
        theirs = (f"\n{line}" for line in extras.notes.splitlines() if line not in known)
        # One that begins a line here is this screen's own, from a save whose answer was lost.
        added = "".join(line for line in theirs if line not in f"\n{notes}")
    if len(notes + added) > LONGEST_NOTES:
        raise Refusal(
            f"With what another screen wrote, the notes would pass {LONGEST_NOTES:,} characters. "
            "Shorten them, and they will be saved."
        )
    extras.notes = notes + added
    return added


def set_trust(state: State, viewer: Viewer, trust: Trust) -> None:
    viewer.require_host(GM_ONLY)
    state.hosted.extras.trust = trust
