"""Saving an address for alerts, and what its holder is shown of it."""

import math
import time
from collections.abc import Collection, Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

from haulage.table.caches import BoundedCache
from haulage.table.play.alerts.hosts import Host, allowed_url
from haulage.table.play.alerts.schedule import Heard
from haulage.table.play.alerts.services import SERVICES, Kind
from haulage.table.play.table_state import AnyState
from haulage.table.play.tables import Tables
from haulage.table.refusals import Forbidden, TooFast
from haulage.table.storage.alerts import Address, addresses_at, put_address, remove_address
from haulage.table.storage.viewer import Viewer

MOST_SAVES, HOUR = 20, 60 * 60  # for one seat, since each sends a test
MOST_COUNTED = 10_000  # seats


class Status(NamedTuple):
    """How an address stands. It holds no part of the address."""

    service: str
    testing: bool
    trouble: str
    retrying: bool
    stopped: bool
    origin: str
    shared: bool  # with the group, so that it is not sent the seat's link


class Recipient(NamedTuple):
    """Somebody whose alerts a viewer sets up."""

    token: str
    name: str | None  # None for the group
    status: Status | None


class Addresses:
    """The server's addresses. Use it on any thread."""

    def __init__(self, tables: Tables, more_hosts: Collection[Host]) -> None:
        self._tables, self._database = tables, tables.store.database
        self.more_hosts = more_hosts
        self._saves = BoundedCache[tuple[int, int | None], list[float]](MOST_COUNTED)

    def save(self, token: str, kind: Kind, url: str, origin: str) -> None:
        """Save this link's address. The dispatcher then sends it a test."""
        table, now = self._tables.find(token), time.time()
        with table.reading() as state:
            viewer = _player(state, token)
            url = str(allowed_url(kind, url, self.more_hosts))
            self._count_save((table.number, viewer.seat), now)
            heard = Heard.at_first(state, now)
        new = Address(table.number, token, kind, url, origin, now)
        old = addresses_at(self._database, table.number).get(token)
        if old and old.url == url and (hold := old.held_until) is not None:
            heard = Heard.model_validate_json(old.heard)  # So that nothing is told twice.
            if hold > now:
                new = new._replace(held_until=hold, look_at=hold, trouble=old.trouble, failures=1)
        put_address(self._database, new._replace(heard=heard.but(owed_test=True).model_dump_json()))

    def test(self, token: str, origin: str) -> None:
        table = self._tables.find(token)
        with table.reading() as state:
            _player(state, token)
        if address := addresses_at(self._database, table.number).get(token):
            self.save(token, Kind(address.kind), address.url, origin)

    def remove(self, token: str) -> None:
        table = self._tables.find(token)
        with table.reading() as state:
            _player(state, token)
        remove_address(self._database, table.number, token)

    def recipients(self, token: str) -> list[Recipient]:
        """A seat's own. The host has the group's, and those of the seats at the host's screen."""
        table = self._tables.find(token)
        addresses = addresses_at(self._database, table.number)
        with table.reading() as state:
            viewer = _player(state, token)
            # Only a game that seats bots says who plays each seat, and where.
            at_screen = viewer.is_host and bool(state.hosted.bots)
            own: list[tuple[Viewer, str | None]] = [(viewer, None)] if viewer.is_host else []
            own += [
                (seat, name)
                for seat, name in zip(state.seats, state.hosted.seat_names, strict=False)
                if seat == viewer or (at_screen and not (seat.bot or seat.remote))
            ]
            return [
                Recipient(each.token, name, _status(state, each, addresses)) for each, name in own
            ]

    def heard(self, token: str) -> Heard | None:
        """What this link's address has been told, if it has one."""
        address = addresses_at(self._database, self._tables.find(token).number).get(token)
        return Heard.model_validate_json(address.heard) if address else None

    def _count_save(self, seat: tuple[int, int | None], now: float) -> None:
        recent = [at for at in self._saves.get(seat) or () if at > now - HOUR]
        if len(recent) >= MOST_SAVES:
            reason = f"An address can be saved or tested {MOST_SAVES} times in an hour."
            raise TooFast(f"{reason} Try again later.", math.ceil(recent[0] + HOUR - now))
        self._saves.put(seat, [*recent, now])


def reaches_group(state: AnyState, address: Address, addresses: Mapping[str, Address]) -> bool:
    """Whether this is or was the group's address, even if a seat has saved it as its own."""
    group = (addresses.get(viewer.token) for viewer in state.viewers if viewer.is_host)
    same = (each and _channel(each.url) == _channel(address.url) for each in group)
    return any(same) or Heard.model_validate_json(address.heard).shared


def _channel(url: str) -> tuple[str, str]:
    """What says where an address leads. A query only says how."""
    parts = urlsplit(url)
    return parts.netloc, parts.path.rstrip("/")


def _status(state: AnyState, viewer: Viewer, addresses: Mapping[str, Address]) -> Status | None:
    if not (address := addresses.get(viewer.token)):
        return None
    return Status(
        service=SERVICES[Kind(address.kind)].name,
        testing=Heard.model_validate_json(address.heard).owed_test,
        trouble=address.trouble,
        retrying=address.failures > 0,
        stopped=address.held_until is None,
        origin=address.origin,
        shared=not viewer.is_host and reaches_group(state, address, addresses),
    )


def _player(state: AnyState, token: str) -> Viewer:
    """The host, or a seat that has a player: a seat outlasts its player."""
    viewer = state.viewer(token)
    if not (viewer.is_host or viewer.seat in state.names):
        raise Forbidden("This link is for watching. Alerts are for the players and the host.")
    return viewer
