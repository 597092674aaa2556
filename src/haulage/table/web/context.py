"""The context of any request that comes by a link: the one way from a page to its table."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import nullcontext
from typing import Annotated, Any, Concatenate, Generic, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.requests import HTTPConnection
from markupsafe import Markup

from haulage.table.caches import Memo
from haulage.table.play.advice_job import AdviceJob
from haulage.table.play.table import Table
from haulage.table.play.table_state import AnyState, Hosted, TableState
from haulage.table.play.tables import Tables
from haulage.table.play.waits import note_presence
from haulage.table.refusals import NoSuchTable
from haulage.table.storage.viewer import Viewer
from haulage.table.web.access import is_owner, key_holder
from haulage.table.web.rendering import render

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_locks = WeakValueDictionary[str, asyncio.Lock]()


def lock_of(token: str) -> asyncio.Lock:
    """The lock that serves a link's requests one at a time, so that no guest takes every thread."""
    return _locks.setdefault(token, asyncio.Lock())


class Context(Generic[Hosted]):
    """A token at its table. A page hands it a function of `play/`, and never gets the state."""

    def __init__(
        self, request: HTTPConnection, token: str, kind: type = object, table: Table | None = None
    ) -> None:
        self.token = token
        self.revision = 0  # of the table, when it was last read
        self._request, self._kind, self._found = request, kind, table
        self._tables = self.service(Tables)

    @property
    def owner(self) -> bool:
        return is_owner(self._request)

    @property
    def manages(self) -> bool:
        """Whether the request is the owner's, or that of the friend who started this table."""
        holder = key_holder(self._request)
        return holder is not None and holder.manages(self._tables, self._table.number)

    @property
    def memo(self) -> Memo:
        return self._table.memo

    @property
    def connected(self) -> list[str]:
        return self._tables.subscribers.connected(self._table.number)

    def service(self, kind: type[Result]) -> Result:
        return cast(Result, self._request.app.state.services[kind])

    def read(
        self,
        query: Callable[Concatenate[TableState[Hosted], Viewer, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        with self._table.reading() as state:
            self.revision = self._table.revision
            return query(state, self._viewer(state), *args, **kwargs)

    def change(
        self,
        action: Callable[Concatenate[TableState[Hosted], Viewer, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        with self._table.changing() as state:
            result = action(state, viewer := self._viewer(state), *args, **kwargs)
            note_presence(state, viewer)
            return result

    async def ask_bots(self, query: Callable[..., AdviceJob | None], *args: object) -> None:
        """Wait, on no thread, for the job that a query gives. Its route must not be `queued`."""
        async with lock_of(self.token):
            job = await run_in_threadpool(self.read, query, *args)
        if job:
            await self._tables.bot_queue.run(self._table, job)

    def picture(
        self, require: Callable[[TableState[Hosted], Viewer, str], None], digest: str
    ) -> bytes:
        """A stored picture's content, unless `require` refuses it to this viewer."""
        self.read(require, digest)
        return self._table.picture(digest)

    def part(self, template: str, /, key: object = None, **inputs: object) -> Markup:
        """A template's markup, drawn only if nobody at this table has had it for these inputs.

        A `key` tells apart a template's many uses on one page. Templates can call this too.
        """
        return self.memo.get(
            (template, key),
            inputs,
            lambda: Markup(render(template, key=key, part=self.part, **inputs)),
        )

    @property
    def _table(self) -> Table:
        self._found = self._found or self._tables.find(self.token)
        return self._found

    def _viewer(self, state: AnyState) -> Viewer:
        if not isinstance(state.hosted, self._kind):
            raise NoSuchTable
        return state.viewer(self.token)


def context_of(kind: type, *, queued: bool = True) -> Any:
    """A dependency on the `Context` of the path's token, at a table that hosts this kind."""

    async def provide(token: str, request: Request) -> AsyncIterator[Context[Any]]:
        async with lock_of(token) if queued else nullcontext():
            yield Context(request, token, kind)

    return Depends(provide, scope="function")


AT_ANY_TABLE = context_of(object)
AnyContext = Annotated[Context[Any], AT_ANY_TABLE]
