"""Every table, in one SQLite file. A method that writes has committed when it returns."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from haulage.core.files import Json
from haulage.core.refusal import Refusal
from haulage.table.viewer import Role, Viewer

FORMAT = 1


class StoreFailure(Refusal):
    """The database could not be read or written."""


class Summary(NamedTuple):
    title: str
    status: str
    bot_due: bool
    oldest_version: int


class Entry(NamedTuple):
    version: int
    played: int
    move: str | None  # None for an undo
    order_id: str | None = None


class Stored(NamedTuple):
    record: Json
    seed: int
    viewers: tuple[Viewer, ...]
    version: int
    oldest_version: int
    notices: tuple[str, ...]


class Listing(NamedTuple):
    game: str
    title: str
    status: str
    changed_at: float
    host: str


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        with self._plain_failures():
            self._db = sqlite3.connect(path, check_same_thread=False)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                self._db.close()
                raise StoreFailure(f"{path} is from a newer release. Update Haulage to open it.")
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                self._db.execute(f"PRAGMA {pragma}")
            if version == 0:
                self._db.executescript(files(__package__).joinpath("schema.sql").read_text("utf-8"))

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def create(self, record: Json, seed: int, viewers: Sequence[Viewer], summary: Summary) -> int:
        opening = json.dumps(record | {"moves": []})
        with self._transaction() as db:
            table = db.execute(
                "INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                (record["game"], str(seed), opening, *summary, time.time()),
            ).lastrowid
            assert table is not None
            db.executemany(
                "INSERT INTO viewers VALUES (?, ?, ?, ?, ?)",
                [(viewer.token, table, viewer.role, viewer.seat, viewer.bot) for viewer in viewers],
            )
            for number, move in enumerate(record["moves"], 1):
                self._write(db, table, Entry(number, number, move))
        return table

    def append(self, table: int, entry: Entry, summary: Summary) -> None:
        with self._transaction() as db:
            self._write(db, table, entry)
            db.execute(
                "UPDATE tables SET title = ?, status = ?, bot_due = ?, oldest_version = ?,"
                " changed_at = ? WHERE id = ?",
                (*summary, time.time(), table),
            )

    def announce(self, table: int, text: str) -> None:
        with self._transaction() as db:
            db.execute("INSERT INTO notices VALUES (?, ?, ?)", (table, text, time.time()))

    def load(self, table: int) -> Stored:
        [(opening, seed, oldest)] = self._rows(
            "SELECT opening, seed, oldest_version FROM tables WHERE id = ?", table
        )
        journal = self._rows(
            "SELECT version, played, move FROM journal WHERE table_id = ? ORDER BY version", table
        )
        moves: list[str] = []
        for _, played, move in journal:
            moves.append(move)
            del moves[played:]
        viewers = self._rows(
            "SELECT role, seat, bot, token FROM viewers WHERE table_id = ? ORDER BY seat", table
        )
        notices = self._rows("SELECT text FROM notices WHERE table_id = ? ORDER BY rowid", table)
        return Stored(
            record=json.loads(opening) | {"moves": moves},
            seed=int(seed),
            viewers=tuple(Viewer(Role(role), *rest) for role, *rest in viewers),
            version=journal[-1][0] if journal else 0,
            oldest_version=oldest,
            notices=tuple(text for (text,) in notices),
        )

    def table_of(self, token: str) -> int | None:
        rows = self._rows("SELECT table_id FROM viewers WHERE token = ?", token)
        return rows[0][0] if rows else None

    def has_order(self, table: int, order_id: str) -> bool:
        query = "SELECT 1 FROM journal WHERE table_id = ? AND order_id = ?"
        return bool(self._rows(query, table, order_id))

    def waiting_for_bots(self) -> list[int]:
        return [table for (table,) in self._rows("SELECT id FROM tables WHERE bot_due")]

    def listings(self) -> list[Listing]:
        rows = self._rows(
            "SELECT game, title, status, changed_at, token FROM tables"
            " JOIN viewers ON table_id = id AND role = ? ORDER BY changed_at DESC",
            Role.HOST,
        )
        return [Listing(*row) for row in rows]

    def _write(self, db: sqlite3.Connection, table: int, entry: Entry) -> None:
        db.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?)", (table, *entry, time.time()))

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._transaction() as db:
            return db.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._plain_failures(), self._db:
            yield self._db

    @contextmanager
    def _plain_failures(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            reason = f"Cannot use the database {self._path.name}: {error}. Nothing was changed."
            raise StoreFailure(reason) from error
