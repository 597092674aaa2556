"""A copy of a table's campaign, on which the GM's orders can be tried before they are given."""

from typing import NamedTuple

from haulage.table.play.talathen.hosted import GM_ONLY, State
from haulage.table.storage.viewer import Viewer
from haulage.talathen import Campaign


class Trial(NamedTuple):
    campaign: Campaign
    version: int  # of the table, when it was copied


def trial_of(state: State, viewer: Viewer) -> Trial:
    viewer.require_host(GM_ONLY)
    return Trial(state.hosted.game.snapshot(), state.version)
