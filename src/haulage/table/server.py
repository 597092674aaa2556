"""Starting the table: the data folder, the port, and uvicorn."""

import errno
import mimetypes
import socket
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote, urlsplit

import uvicorn
from platformdirs import user_data_path

from haulage.core.files import make_folder
from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.table.app import make_app
from haulage.table.owner import find_owner
from haulage.table.store import Store

DATABASE = "haulage.sqlite"
LARGEST_MESSAGE = 1024  # A page sends nothing over its socket but its token.
SHUTDOWN_WAIT = 3  # seconds


class Server:
    """It listens as soon as it is made, so its link works before `run` is called."""

    def __init__(self, host: str, port: int, folder: Path | None, public_url: str | None) -> None:
        public_url = public_url and _origin(public_url)
        self.folder = folder or user_data_path("haulage", appauthor=False)
        make_folder(self.folder, mode=0o700)
        owner = find_owner(self.folder)
        self._socket = _listen(host, port)
        self._store = Store(self.folder / DATABASE)
        self._app = make_app(self._store, owner, host, public_url)
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"[{name}]" if ":" in name else name
        path = f"/?key={quote(owner.key, safe='')}"
        self.link = f"http://{address}:{self._socket.getsockname()[1]}{path}"
        self.public_link = public_url and public_url + path

    def run(self) -> None:
        # Windows may have scripts registered as plain text, which browsers refuse as modules.
        mimetypes.add_type("text/javascript", ".js")
        config = uvicorn.Config(
            self._app,
            log_level="warning",
            access_log=False,  # Paths hold tokens.
            ws="websockets-sansio",
            ws_max_size=LARGEST_MESSAGE,
            timeout_graceful_shutdown=SHUTDOWN_WAIT,
        )
        with closing(self._store), suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([self._socket])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            reason = "Is Haulage running already? If not, choose another with --port."
            raise Refusal(f"Port {port} is in use. {reason}") from None
        raise Refusal(f"Cannot listen on {quoted(host)}, port {port}: {error}.") from None
    # Inherited by connections. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _origin(url: str) -> str:
    with suppress(ValueError):
        scheme, host, path, query, fragment = urlsplit(url.strip())
        if scheme in ("http", "https") and host and not (path.strip("/") or query or fragment):
            return f"{scheme}://{host}"
    raise Refusal(
        f'--public-url is an address with no path, like "https://games.example", not {quoted(url)}.'
    )
