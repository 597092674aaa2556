"""What the GM can do at a Talathen table, besides giving orders and going back."""

from haulage.table.play.talathen.extras import Trust
from haulage.table.play.talathen.hosted import GM_ONLY, State
from haulage.table.storage.viewer import Viewer


def set_trust(state: State, viewer: Viewer, trust: Trust) -> None:
    viewer.require_host(GM_ONLY)
    state.hosted.extras.trust = trust


def set_whole_card_list(state: State, viewer: Viewer, on: bool) -> None:
    viewer.require_host(GM_ONLY)
    state.hosted.extras.whole_card_list = on


def set_auto_advance(state: State, viewer: Viewer, on: bool) -> None:
    viewer.require_host(GM_ONLY)
    extras = state.hosted.extras
    if on != extras.auto_advance:
        extras.auto_advance, extras.just_undone = on, False
        state.announce(f"Phases {'now' if on else 'no longer'} move on by themselves.")
        state.play_standing_moves()
