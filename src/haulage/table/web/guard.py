"""What every request passes first: the Host and Origin checks, the limits and the headers."""

import socket
from collections.abc import Callable, Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from haulage.core.files import LARGEST_FILE, TOO_LARGE
from haulage.table.web.static_files import PREFIX

MOST_SOCKETS = 2000
BODY_LIMIT = "haulage.body_limit"  # a key of the scope
NO_SNIFFING = {"X-Content-Type-Options": "nosniff"}
HEADERS = NO_SNIFFING | {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
}
KEEP, ASK_AGAIN = "public, max-age=31536000, immutable", "private, no-cache"
UNKNOWN_NAME = (
    "The table does not go by this name. Its owner can paste this address into a table's Invite "
    "panel, or give it to Haulage with --public-url."
)


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        names: Iterable[str],
        public_url: Callable[[], str | None],
        admitted: Callable[[Headers], None] = lambda _: None,
    ) -> None:
        self._app = app
        self._sockets = 0
        self._public_url = public_url  # Asked each time, since a Funnel or a tunnel comes and goes.
        self._admitted = admitted  # Told of each request that passes.
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine}.local", *map(str.lower, names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _set_headers(message, scope["path"])
            await send(message)

        if not (objection := self._objection(headers := Headers(scope=scope))):
            self._admitted(headers)
        if scope["type"] == "websocket":
            await self._socket(scope, receive, send, welcome=objection is None)
        elif objection:
            status, reason = objection
            await JSONResponse({"error": reason}, status)(scope, receive, send_with_headers)
        else:
            await self._app(scope, _limited(scope, receive), send_with_headers)

    async def _socket(self, scope: Scope, receive: Receive, send: Send, *, welcome: bool) -> None:
        if not welcome or self._sockets >= MOST_SOCKETS:
            await send({"type": "websocket.close"})  # Before it is accepted, this is a 403.
            return
        self._sockets += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._sockets -= 1

    def _objection(self, headers: Headers) -> tuple[int, str] | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin", "").lower()
        public = urlsplit((self._public_url() or "").lower())
        if not self._is_ours(host, public.hostname):
            return 400, UNKNOWN_NAME
        ours = (host, public.netloc) if public.netloc else (host,)
        if origin and origin.partition("://")[2] not in ours:
            return 403, "Another site's page cannot act on this table."
        return None

    def _is_ours(self, host: str, public_name: str | None) -> bool:
        """Whether we go by this. Any address will do: only a name can be another site's."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or name == public_name or bool(ip_address(name))
        except ValueError:
            return False


def _set_headers(start: Message, path: str) -> None:
    headers, static = MutableHeaders(scope=start), path.startswith(f"{PREFIX}/")
    if not (static and start["status"] == 200):
        headers.update(HEADERS)
        headers.setdefault("Cache-Control", ASK_AGAIN)
        return
    # A page has some forty files, which never change, so their headers are worth keeping short.
    for needless in ("etag", "last-modified", "accept-ranges"):
        del headers[needless]
    headers.update(
        (NO_SNIFFING if path.endswith((".css", ".js")) else HEADERS) | {"Cache-Control": KEEP}
    )


def allow_body(request: Request, largest: int, refusal: str) -> None:
    """Give this request a limit of its own. One that declares more is refused before it is read."""
    request.scope[BODY_LIMIT] = largest, refusal
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > largest:
        raise HTTPException(413, refusal)


def _limited(scope: Scope, receive: Receive) -> Receive:
    received = 0

    async def limited_receive() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        largest, refusal = scope.get(BODY_LIMIT, (LARGEST_FILE, TOO_LARGE))
        if received > largest:
            raise HTTPException(413, refusal)
        return message

    return limited_receive
