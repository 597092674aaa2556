"""What the GM can do at a Talathen table, besides giving orders and going back."""

from haulage.core.refusal import Refusal
from haulage.table.play.talathen.extras import Trust
from haulage.table.play.talathen.hosted import GM_ONLY, State
from haulage.table.storage.viewer import Viewer


def save_notes(state: State, viewer: Viewer, notes: str, former: str | None) -> None:
    """Replace the private notes, unless they have changed since this screen had the `former`."""
    viewer.require_host(GM_ONLY)
    if former is not None and state.hosted.extras.notes not in (former, notes):
        raise Refusal("The notes were changed on another screen. Copy yours, then reload.")
    state.hosted.extras.notes = notes


def set_trust(state: State, viewer: Viewer, trust: Trust) -> None:
    viewer.require_host(GM_ONLY)
    state.hosted.extras.trust = trust
