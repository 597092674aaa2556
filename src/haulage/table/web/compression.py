"""Compressing answers: lightly for those sent at every move, and hard for a page and its files."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from haulage.table.web.static_files import PREFIX

LIGHT, HARD = 1, 6  # Of gzip's nine levels. Level 4 takes 1.7 times as long as 1.
WHOLE_PAGE = 50_000  # bytes, from which an update is taken for a page's first


class Compression:
    def __init__(self, app: ASGIApp) -> None:
        self._light = GZipMiddleware(app, compresslevel=LIGHT)
        # The outer one leaves alone what the inner one has compressed.
        hard_if_large = GZipMiddleware(app, minimum_size=WHOLE_PAGE, compresslevel=HARD)
        self._by_size = GZipMiddleware(hard_if_large, compresslevel=LIGHT)
        self._hard = GZipMiddleware(app, compresslevel=HARD)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not scope.get("path", "").startswith((PREFIX, "/t/")):
            await self._light(scope, receive, send)
        elif scope.get("method") == "GET":
            await self._hard(scope, receive, send)
        else:
            await self._by_size(scope, receive, send)
