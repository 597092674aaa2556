"""Which pages are open at which table, and waking them when it changes."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from haulage.core.refusal import Refusal

MOST_PAGES = 100  # for one link


class Crowded(Refusal):
    def __init__(self) -> None:
        super().__init__(f"This link is open in {MOST_PAGES} pages, which is the limit.")


class News:
    """For the event loop, except `connected`."""

    def __init__(self) -> None:
        self._pages: defaultdict[int, dict[asyncio.Event, str]] = defaultdict(dict)

    def connected(self, table: int) -> list[str]:
        """The token of each open page."""
        return list(self._pages[table].copy().values())

    def tell(self, table: int) -> None:
        for news in self._pages[table]:
            news.set()

    @contextmanager
    def listening(self, table: int, token: str) -> Iterator[asyncio.Event]:
        """The others are told as a page comes and goes, since the host sees who is there."""
        if self.connected(table).count(token) >= MOST_PAGES:
            raise Crowded
        self.tell(table)
        self._pages[table][news := asyncio.Event()] = token
        try:
            yield news
        finally:
            del self._pages[table][news]
            self.tell(table)
