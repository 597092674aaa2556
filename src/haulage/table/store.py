"""Every table, in one SQLite file. A method that writes has committed when it returns."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from haulage.core.files import Json
from haulage.core.refusal import Refusal
from haulage.table.viewer import Role, Viewer

FORMAT = 2


class StoreFailure(Refusal):
    """The database could not be read or written."""


class Summary(NamedTuple):
    title: str
    status: str
    bot_due: bool
    oldest_version: int
    aside: Json


class Entry(NamedTuple):
    version: int
    played: int
    move: str | None  # None for an undo
    order_id: str | None = None


@dataclass
class Unsaved:
    entries: list[Entry] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    viewers: list[tuple[str, Viewer]] = field(default_factory=list)  # each with its old token
    newcomers: list[Viewer] = field(default_factory=list)


class Stored(NamedTuple):
    record: Json
    seed: int
    aside: Json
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
            for step in range(version + 1, FORMAT + 1):
                script = files(__package__) / "migrations" / f"{step}.sql"
                self._db.executescript(script.read_text("utf-8"))

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def create(self, record: Json, seed: int, viewers: Sequence[Viewer], summary: Summary) -> int:
        opening = json.dumps(record | {"moves": []})
        with self._transaction() as db:
            table = db.execute(
                "INSERT INTO tables (game, seed, opening, title, status, bot_due, oldest_version,"
                " aside, changed_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (record["game"], str(seed), opening, *_columns(summary)),
            ).lastrowid
            assert table is not None
            self._admit(db, table, viewers)
            for number, move in enumerate(record["moves"], 1):
                self._write(db, table, Entry(number, number, move))
        return table

    def save(self, table: int, unsaved: Unsaved, summary: Summary) -> None:
        with self._transaction() as db:
            for entry in unsaved.entries:
                self._write(db, table, entry)
            self._admit(db, table, unsaved.newcomers)
            db.executemany(
                "INSERT INTO notices VALUES (?, ?, ?)",
                [(table, text, time.time()) for text in unsaved.notices],
            )
            db.executemany(
                "UPDATE viewers SET token = ?, bot = ?, remote = ? WHERE token = ?",
                [(new.token, new.bot, new.remote, old) for old, new in unsaved.viewers],
            )
            db.execute(
                "UPDATE tables SET title = ?, status = ?, bot_due = ?, oldest_version = ?,"
                " aside = ?, changed_at = ? WHERE id = ?",
                (*_columns(summary), table),
            )

    def load(self, table: int) -> Stored:
        [(opening, seed, aside, oldest)] = self._rows(
            "SELECT opening, seed, aside, oldest_version FROM tables WHERE id = ?", table
        )
        journal = self._rows(
            "SELECT version, played, move FROM journal WHERE table_id = ? ORDER BY version", table
        )
        moves: list[str] = []
        for _, played, move in journal:
            moves.append(move)
            del moves[played:]
        viewers = self._rows(
            "SELECT role, seat, bot, remote, token FROM viewers WHERE table_id = ? ORDER BY seat",
            table,
        )
        notices = self._rows("SELECT text FROM notices WHERE table_id = ? ORDER BY rowid", table)
        return Stored(
            record=json.loads(opening) | {"moves": moves},
            seed=int(seed),
            aside=json.loads(aside),
            viewers=tuple(
                Viewer(Role(role), seat, bot, bool(remote), token)
                for role, seat, bot, remote, token in viewers
            ),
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

    def setting(self, name: str) -> str:
        rows = self._rows("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else ""

    def set(self, name: str, value: str) -> None:
        self._rows("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)

    def _admit(self, db: sqlite3.Connection, table: int, viewers: Sequence[Viewer]) -> None:
        db.executemany(
            "INSERT INTO viewers VALUES (?, ?, ?, ?, ?, ?)",
            [(v.token, table, v.role, v.seat, v.bot, v.remote) for v in viewers],
        )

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


def _columns(summary: Summary) -> tuple[object, ...]:
    *plain, aside = summary
    return *plain, json.dumps(aside), time.time()
