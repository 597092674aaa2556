"""The SQLite file: opening it, bringing it up to date, transactions, and plain failures."""

import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from haulage.core.command import command_line
from haulage.table.refusals import Unavailable

FORMAT = 7
PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # On macOS, a plain fsync leaves a commit in the drive's cache.
    "foreign_keys = ON",
)
RESTORE = (
    "Stop Haulage, rename its data folder, start it again, and choose “Restore a backup” on the "
    f"home page. Or restore into a new folder, with `{command_line('restore')} FILE --data FOLDER`."
)
CURES = {
    sqlite3.SQLITE_FULL: "Free some space, and try again.",
    sqlite3.SQLITE_IOERR: "See whether the disk is full or failing, and try again.",
    sqlite3.SQLITE_CORRUPT: RESTORE,
    sqlite3.SQLITE_NOTADB: RESTORE,
}


class StoreFailure(Unavailable):
    """A failure to read or write the database. Players are told, so it names no folder."""


class Transaction:
    """A transaction's statements, each run on every connection. The first gives the answer."""

    def __init__(self, *connections: sqlite3.Connection) -> None:
        self._connections = connections

    def execute(self, query: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        answer, *_ = (db.execute(query, values) for db in self._connections)
        return answer

    def executemany(self, query: str, rows: Iterable[Sequence[object]]) -> None:
        for values in rows:
            self.execute(query, values)


class Database:
    """One connection, which threads take in turns."""

    CURE = "Mend that, and try again."

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        with plain_failures(path):
            self._open()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._lock, plain_failures(self.path), self._reader() as db:
            db.execute("BEGIN")
            yield Transaction(db)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """A transaction. All that the block writes is on disk at its end, or none of it."""
        with self._lock, plain_failures(self.path):
            self._require_writable()
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                with self._committing() as transaction:
                    yield transaction

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """The rows of one query, which is a transaction by itself."""
        with self._lock, plain_failures(self.path):
            return self._reader().execute(query, values).fetchall()

    def outside_edition(self) -> int:
        """A number that changes when another program commits, as `haulage restore` does."""
        return int(self.rows("PRAGMA data_version")[0][0])

    def copy_to(self, target: Path) -> None:
        with self._lock, plain_failures(self.path):
            write_copy(self._reader(), target)

    def is_permitted(self) -> bool:
        return os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)

    def _open(self) -> None:
        version = format_of(self.path) if self.path.exists() else 0
        if version > FORMAT:
            raise StoreFailure(f"{self.path} is from a newer release. Update Haulage to open it.")
        self._db = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        try:
            self._prepare(version)
        except BaseException:
            self._db.close()  # Windows can neither move nor delete a file that is open.
            raise

    def _prepare(self, version: int) -> None:
        if not self.is_permitted():  # SQLite would open it all the same, and never for writing.
            raise self._unwritable()
        for pragma in PRAGMAS:
            self._db.execute(f"PRAGMA {pragma}")
        for step in range(version + 1, FORMAT + 1):
            script = files(__package__) / "migrations" / f"{step}.sql"
            self._db.executescript(script.read_text("utf-8"))
        self._db.execute("PRAGMA user_version")  # A first read makes the log and its index.
        self._opened = identities(self.path)

    def _reader(self) -> sqlite3.Connection:
        return self._db

    @contextmanager
    def _committing(self) -> Iterator[Transaction]:
        yield Transaction(self._db)
        self._db.commit()
        self._require_writable()

    def _in_place(self) -> bool:
        """Whether the open files are still at their paths. Deleted ones go on taking writes."""
        return identities(self.path) == self._opened

    def _require_writable(self) -> None:
        if not (self._in_place() and self.is_permitted()):
            raise self._unwritable()

    def _unwritable(self) -> StoreFailure:
        return StoreFailure(
            f"The database {self.path.name} or its folder is read-only, or has been moved, deleted "
            f"or replaced. Nothing was changed. {self.CURE}"
        )


def files_of(database: Path) -> tuple[str, str, str]:
    """The database's own file, its write-ahead log, and the log's index."""
    return str(database), f"{database}-wal", f"{database}-shm"


def statuses(database: Path) -> Iterator[os.stat_result | None]:
    for file in files_of(database):
        status = None
        with suppress(OSError):
            status = os.stat(file)  # noqa: PTH116, as a Path would cost each move more than this
        yield status


def identities(database: Path) -> list[tuple[int, int] | None]:
    """Which files are at the database's paths. A new file never has an open one's number."""
    return [status and (status.st_dev, status.st_ino) for status in statuses(database)]


def format_of(path: Path) -> int:
    with closing(read_only(path)) as db:
        return int(db.execute("PRAGMA user_version").fetchone()[0])


def copy_database(source: Path, target: Path) -> None:
    """Copy it as it stands at one moment, with the commits still in its write-ahead log."""
    with closing(read_only(source)) as original:
        write_copy(original, target)


def write_copy(original: sqlite3.Connection, target: Path) -> None:
    with closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # One file, which opens in any folder.


def code_of(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def plain_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        cure = CURES.get(code_of(error), "")
        reason = f"Cannot use the database {path.name}: {error}. Nothing was changed. {cure}"
        raise StoreFailure(reason.strip()) from error


def read_only(path: Path) -> sqlite3.Connection:
    """A connection that leaves the file alone. Any other folds the log into it on closing."""
    # All of it is escaped. `as_uri` makes a network share's server the host, which SQLite refuses.
    escaped = quote(os.fsencode(path.absolute()), safe="")
    return sqlite3.connect(f"file:{escaped}?mode=ro", uri=True)
