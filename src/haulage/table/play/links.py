"""The host's hold on a table's links: seeing them, and replacing one."""

from typing import NamedTuple

from haulage.table.play.table_state import AnyState
from haulage.table.storage.viewer import Role, Viewer


class GuestLinks(NamedTuple):
    players: list[tuple[str, Viewer]]  # each with a name
    watch: str
    bots: tuple[str, ...]  # those that could take a seat


def guest_links(state: AnyState, viewer: Viewer) -> GuestLinks:
    viewer.require_host()
    watch = next(each.token for each in state.viewers if each.role is Role.WATCH)
    players = [(name, state.seats[seat]) for seat, name in state.names.items()]
    return GuestLinks(players, watch, tuple(state.hosted.bots))


def replace_link(state: AnyState, viewer: Viewer, leaked: str) -> str:
    viewer.require_host()
    return state.relink(state.viewer(leaked)).token
