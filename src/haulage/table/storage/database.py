"""The SQLite file: opening it, bringing it up to date, transactions, and plain failures."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from importlib.resources import files
from pathlib import Path

from haulage.table.refusals import Unavailable

FORMAT = 3
PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # On macOS, a plain fsync leaves a commit in the drive's cache.
    "foreign_keys = ON",
)
RESTORE = "Restore a backup into a new folder, with `haulage restore FILE --data FOLDER`."
CURES = {
    sqlite3.SQLITE_FULL: "Free some space, and try again.",
    sqlite3.SQLITE_IOERR: "See whether the disk is full or failing, and try again.",
    sqlite3.SQLITE_CORRUPT: RESTORE,
    sqlite3.SQLITE_NOTADB: RESTORE,
}


class StoreFailure(Unavailable):
    """A failure to read or write the database. Players are told, so it names no folder."""


class Database:
    """One connection, which threads take in turns."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        with _plain_failures(path):
            version = format_of(path) if path.exists() else 0
            if version > FORMAT:
                raise StoreFailure(f"{path} is from a newer release. Update Haulage to open it.")
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._require_writable()  # SQLite would open it all the same, and never for writing.
            for pragma in PRAGMAS:
                self._db.execute(f"PRAGMA {pragma}")
            for step in range(version + 1, FORMAT + 1):
                script = files(__package__) / "migrations" / f"{step}.sql"
                self._db.executescript(script.read_text("utf-8"))

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """A transaction. All that the block writes is on disk at its end, or none of it."""
        self._require_writable()
        return self._transaction("BEGIN IMMEDIATE")

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """The rows of one query, which is a transaction by itself."""
        with self._lock, _plain_failures(self.path):
            return self._db.execute(query, values).fetchall()

    def outside_edition(self) -> int:
        """A number that changes when another program commits, as `haulage restore` does."""
        return int(self.rows("PRAGMA data_version")[0][0])

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._lock, _plain_failures(self.path), self._db:
            self._db.execute(begin)
            yield self._db

    def _require_writable(self) -> None:
        # An open file goes on taking writes after it is deleted, and they would be lost.
        if not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)):
            raise StoreFailure(
                f"The database {self.path.name} or its folder is read-only, or has been moved. "
                "Nothing was changed. Mend that, and try again."
            )


def format_of(path: Path) -> int:
    with closing(_read_only(path)) as db:
        return int(db.execute("PRAGMA user_version").fetchone()[0])


def copy_database(source: Path, target: Path) -> None:
    """Copy it as it stands at one moment, with the commits still in its write-ahead log."""
    with closing(_read_only(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # One file, which opens in any folder.


@contextmanager
def _plain_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        cure = CURES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "")
        reason = f"Cannot use the database {path.name}: {error}. Nothing was changed. {cure}"
        raise StoreFailure(reason.strip()) from error


def _read_only(path: Path) -> sqlite3.Connection:
    """A connection that leaves the file alone. Any other folds the log into it on closing."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)
