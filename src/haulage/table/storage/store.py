"""Every table, in one database. A method that writes has committed when it returns."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from haulage.core.json_files import Json
from haulage.table.refusals import Deleted
from haulage.table.storage.database import Database, StoreFailure, Transaction
from haulage.table.storage.viewer import Role, Viewer

Journal = Sequence[tuple[int, int, str, float]]  # each row's version, played, move and time


class Summary(NamedTuple):
    """What is stored of a table's state besides its journal, and rewritten at every change."""

    title: str
    status: str
    bot_due: bool
    oldest_version: int
    extras: Json  # in the column `aside`


class Notice(NamedTuple):
    """A line of the log that is the table's, and no move's."""

    played: int  # how many moves stand before it
    text: str

    def rewound(self, played: int) -> "Notice":
        return Notice(min(self.played, played), self.text)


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
    extras: Json
    viewers: tuple[Viewer, ...]
    version: int
    oldest_version: int
    notices: tuple[Notice, ...]


class Listing(NamedTuple):
    """A table as the home page lists it, which takes no replay."""

    number: int
    host: str
    deleted: bool
    game: str = ""
    title: str = "A damaged table"
    status: str = ""
    bot_due: bool = False
    changed: datetime | None = None

    def __str__(self) -> str:
        when = f", {self.changed:%d %b %Y}" if self.changed else ""
        return f"{self.title} ({self.game.title()}{when})" if self.game else self.title


class Store:
    def __init__(self, database: Path | Database) -> None:
        self.database = Database(database) if isinstance(database, Path) else database

    def close(self) -> None:
        self.database.close()

    def create(self, record: Json, seed: int, viewers: Sequence[Viewer], summary: Summary) -> int:
        opening = json.dumps(record | {"moves": []})
        with self.database.writing() as db:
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
        with self.database.writing() as db:
            if self._is_deleted(db, table):  # by a restore, since the table was last loaded
                raise Deleted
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
        with self.database.reading() as db:
            opening, seed, extras, oldest = db.execute(
                "SELECT opening, seed, aside, oldest_version FROM tables WHERE id = ?", [table]
            ).fetchone()
            journal = db.execute(
                "SELECT version, played, move, at FROM journal WHERE table_id = ? ORDER BY version",
                [table],
            ).fetchall()
            viewers = db.execute(
                "SELECT role, seat, bot, remote, token FROM viewers WHERE table_id = ?"
                " ORDER BY seat",
                [table],
            ).fetchall()
            notices = db.execute(
                "SELECT text, at FROM notices WHERE table_id = ? ORDER BY rowid", [table]
            ).fetchall()
        return Stored(
            record=json.loads(opening) | {"moves": _standing(journal)},
            seed=int(seed),
            extras=json.loads(extras),
            viewers=tuple(
                Viewer(Role(role), seat, bot, bool(remote), token)
                for role, seat, bot, remote, token in viewers
            ),
            version=journal[-1][0] if journal else 0,
            oldest_version=oldest,
            notices=tuple(Notice(_place(journal, at), text) for text, at in notices),
        )

    def table_of(self, token: str) -> int | None:
        rows = self.database.rows("SELECT table_id FROM viewers WHERE token = ?", token)
        return rows[0][0] if rows else None

    def has_order(self, table: int, order_id: str) -> bool:
        query = "SELECT 1 FROM journal WHERE table_id = ? AND order_id = ?"
        return bool(self.database.rows(query, table, order_id))

    def is_deleted(self, table: int) -> bool:
        with self.database.reading() as db:
            return self._is_deleted(db, table)

    def delete(self, table: int) -> None:
        with self.database.writing() as db:
            mark_deleted(db, table)

    def bring_back(self, table: int) -> None:
        with self.database.writing() as db:
            db.execute("DELETE FROM deleted WHERE table_id = ?", [table])

    def listings(self) -> list[Listing]:
        """Every table, the latest first. Each is read alone, so a damaged one hides no other."""
        hosts = self.database.rows("SELECT table_id, token FROM viewers WHERE role = ?", Role.HOST)
        found = [self._listing(table, host) for table, host in hosts]
        return sorted(found, key=lambda table: table.changed or datetime.min, reverse=True)

    def setting(self, name: str) -> str:
        rows = self.database.rows("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else ""

    def set(self, name: str, value: str) -> None:
        with self.database.writing() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def _listing(self, table: int, host: str) -> Listing:
        known = table, host, self.is_deleted(table)
        with suppress(StoreFailure, ValueError, TypeError, OverflowError, OSError):
            [(game, title, status, bot_due, changed)] = self.database.rows(
                "SELECT game, title, status, bot_due, changed_at FROM tables WHERE id = ?", table
            )
            return Listing(*known, game, title, status, bot_due, datetime.fromtimestamp(changed))
        return Listing(*known)

    def _is_deleted(self, db: Transaction, table: int) -> bool:
        return bool(db.execute("SELECT 1 FROM deleted WHERE table_id = ?", [table]).fetchone())

    def _admit(self, db: Transaction, table: int, viewers: Sequence[Viewer]) -> None:
        db.executemany(
            "INSERT INTO viewers VALUES (?, ?, ?, ?, ?, ?)",
            [(v.token, table, v.role, v.seat, v.bot, v.remote) for v in viewers],
        )

    def _write(self, db: Transaction, table: int, entry: Entry) -> None:
        db.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?)", (table, *entry, time.time()))


def mark_deleted(db: Transaction, table: int) -> None:
    db.execute("INSERT OR IGNORE INTO deleted VALUES (?, ?)", (table, time.time()))


def _place(journal: Journal, when: float) -> int:
    """How many of the moves that stand were made by this time."""
    place = 0
    for _, played, _, at in journal:
        place = played if at <= when else min(place, played)
    return place


def _standing(journal: Journal) -> list[str]:
    moves: list[str] = []
    for version, played, move, _ in journal:
        moves.append(move)
        del moves[played:]
        if len(moves) != played:
            raise ValueError(f"A move is missing before version {version}.")
    return moves


def _columns(summary: Summary) -> tuple[object, ...]:
    *plain, extras = summary
    return *plain, json.dumps(extras), time.time()
