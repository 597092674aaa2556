"""The open pages of each table, and waking them when it changes."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from haulage.core.refusal import Refusal
from haulage.table.storage.viewer import Viewer

MOST_PAGES = 100  # for one link


class Subscribers:
    """The open pages of each table. Use it on the event loop only, except `connected`."""

    def __init__(self) -> None:
        self._pages: dict[int, dict[asyncio.Event, Viewer]] = {}

    def connected(self, table: int) -> list[str]:
        """The token of each open page."""
        return [viewer.token for viewer in self._pages.get(table, {}).copy().values()]

    def publish(self, table: int) -> None:
        for changed in self._pages.get(table, ()):
            changed.set()

    @contextmanager
    def subscribed(self, table: int, viewer: Viewer) -> Iterator[asyncio.Event]:
        """An event that is set whenever this viewer's page has something to learn."""
        if self.connected(table).count(viewer.token) >= MOST_PAGES:
            raise Refusal(f"This link is open in {MOST_PAGES} pages, which is the limit.")
        self._tell_host(table, viewer)
        pages = self._pages.setdefault(table, {})
        pages[changed := asyncio.Event()] = viewer
        try:
            yield changed
        finally:
            del pages[changed]
            if not pages:
                del self._pages[table]
            self._tell_host(table, viewer)

    def _tell_host(self, table: int, mover: Viewer) -> None:
        """Wake the host's pages as a seat's first page comes, or its last one goes."""
        if mover.seat is not None and mover.token not in self.connected(table):
            for changed, viewer in self._pages.get(table, {}).items():
                if viewer.is_host:
                    changed.set()
