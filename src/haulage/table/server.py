"""Starting the table: the data folder, the port, and uvicorn."""

import mimetypes
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote, urlsplit

import uvicorn
from platformdirs import user_data_path

from haulage.core.files import make_folder
from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.table.app import make_app
from haulage.table.network import Network, configured, listen, url_of
from haulage.table.owner import find_owner
from haulage.table.store import Store

DATABASE = "haulage.sqlite"


class Server:
    """It listens as soon as it is made, so its link works before `run` is called."""

    def __init__(self, host: str, port: int, folder: Path | None, public_url: str | None) -> None:
        public_url = public_url and _origin(public_url)
        self.folder = folder or user_data_path("haulage", appauthor=False)
        make_folder(self.folder, mode=0o700)
        owner = find_owner(self.folder)
        self._socket = listen(host, port)
        self._claim = _claim(self.folder)
        self._store = Store(self.folder / DATABASE)
        self._app = make_app(
            self._store, owner, host, Network(self._socket, public_url, self._store)
        )
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        path = f"/?key={quote(owner.key, safe='')}"
        self.link = url_of(name, self._socket.getsockname()[1]) + path
        self.public_link = public_url and public_url + path

    def run(self) -> None:
        # Windows may have scripts registered as plain text, which browsers refuse as modules.
        mimetypes.add_type("text/javascript", ".js")
        with closing(self._claim), closing(self._store), suppress(KeyboardInterrupt):
            uvicorn.Server(configured(self._app, "on")).run([self._socket])


def _claim(folder: Path) -> sqlite3.Connection:
    """Two servers would each play on from their own memory of a table.

    SQLite's lock works on every system, and goes with the process however that ends.
    """
    try:
        claim = sqlite3.connect(folder / "in-use", timeout=0)
        claim.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise Refusal(f"Cannot use the folder {folder}: {error}.") from None
        reason = "Use its link, or choose another folder with --data."
        raise Refusal(f"Another Haulage is using {folder}. {reason}") from None
    return claim


def _origin(url: str) -> str:
    with suppress(ValueError):
        scheme, host, path, query, fragment = urlsplit(url.strip())
        if scheme in ("http", "https") and host and not (path.strip("/") or query or fragment):
            return f"{scheme}://{host}"
    raise Refusal(
        f'--public-url is an address with no path, like "https://games.example", not {quoted(url)}.'
    )
