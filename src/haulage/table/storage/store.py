"""Every table, in one database. A method that writes has committed when it returns."""

import json
import time
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from haulage.core.json_files import Json
from haulage.table.refusals import Deleted
from haulage.table.storage.database import Database, Transaction
from haulage.table.storage.friends import require_room
from haulage.table.storage.listings import Listing, all_listings
from haulage.table.storage.rows import (
    Deal,
    Entry,
    Message,
    Notice,
    Origin,
    Picture,
    Purpose,
    Stored,
    Subject,
    Summary,
    Topic,
    Unsaved,
    Wait,
)
from haulage.table.storage.viewer import Role, Viewer

SUMMARY = "title, players, pack, status, finished, bot_due, oldest_version, settings, aside"
SUMMARY_VALUES = ", ".join("?" * len(Summary._fields))


class Store:
    def __init__(self, database: Path | Database) -> None:
        self.database = Database(database) if isinstance(database, Path) else database

    def close(self) -> None:
        self.database.close()

    def create(
        self, record: Json, seed: int, origin: Origin, unsaved: Unsaved, summary: Summary
    ) -> int:
        opening, now = json.dumps(record | {"moves": []}), time.time()
        purpose, friend, deal = origin
        with self.database.writing() as db:
            if friend and purpose is not Purpose.LESSON:
                require_room(db, friend)
            table = db.execute(
                f"INSERT INTO tables (game, seed, opening, purpose, friend, changed_at, {SUMMARY})"
                f" VALUES (?, ?, ?, ?, ?, ?, {SUMMARY_VALUES})",
                (record["game"], str(seed), opening, purpose, friend, now, *_columns(summary)),
            ).lastrowid
            assert table is not None
            if deal:
                db.execute("INSERT INTO deals VALUES (?, ?, ?, NULL)", (table, *deal))
            _write(db, table, unsaved)
        return table

    def save(self, table: int, unsaved: Unsaved, summary: Summary) -> None:
        played_at = time.time() if unsaved.entries or unsaved.messages else None
        with self.database.writing() as db:
            if self._is_deleted(db, table):  # by a restore, since the table was last loaded
                raise Deleted
            _write(db, table, unsaved)
            db.execute(
                f"UPDATE tables SET ({SUMMARY}) = ({SUMMARY_VALUES}),"
                " changed_at = coalesce(?, changed_at) WHERE id = ?",
                (*_columns(summary), played_at, table),
            )

    def load(self, table: int) -> Stored:
        with self.database.reading() as db:

            def rows(columns: str, name: str, order: str = "rowid") -> list[Any]:
                query = f"SELECT {columns} FROM {name} WHERE table_id = ? ORDER BY {order}"
                return db.execute(query, [table]).fetchall()

            opening, seed, purpose, friend, settings, extras, oldest = db.execute(
                "SELECT opening, seed, purpose, friend, settings, aside, oldest_version"
                " FROM tables WHERE id = ?",
                [table],
            ).fetchone()
            journal = [
                Entry(*row) for row in rows("version, played, move, at", "journal", "version")
            ]
            viewers = rows("role, seat, bot, remote, token", "viewers", "seat")
            notices = rows("text, at, topic", "notices")
            messages = rows("version, seat, text, at, name, request_id", "messages")
            notes = rows("seat, text", "notes")
            waits = rows("seat, epoch, since, acted, due", "waits")
            pictures = rows("kind, key, digest, size", "pictures", "digest")
            deals = [Deal(day, bool(repeated)) for day, repeated in rows("day, repeated", "deals")]
        standing = _standing(journal)
        versions = [entry.version for entry in standing]
        return Stored(
            record=json.loads(opening) | {"moves": [entry.move for entry in standing]},
            times=[entry.at for entry in standing],
            seed=int(seed),
            origin=Origin(Purpose(purpose), friend, *deals),
            settings=json.loads(settings),
            extras=json.loads(extras),
            viewers=tuple(
                Viewer(Role(role), seat, bot, bool(remote), token)
                for role, seat, bot, remote, token in viewers
            ),
            version=journal[-1].version if journal else 0,
            oldest_version=oldest,
            notices=tuple(
                Notice(_place(journal, at), text, at, topic and Topic(topic))
                for text, at, topic in notices
            ),
            messages=tuple(
                Message(bisect_left(versions, version + 1), *rest) for version, *rest in messages
            ),
            notes=dict(notes),
            waits={row[0]: Wait(*row) for row in waits},
            pictures={Subject(kind, key): Picture(*rest) for kind, key, *rest in pictures},
        )

    def picture(self, table: int, digest: str) -> bytes | None:
        query = "SELECT content FROM pictures WHERE table_id = ? AND digest = ? LIMIT 1"
        rows = self.database.rows(query, table, digest)
        return rows[0][0] if rows else None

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
        return all_listings(self.database)

    def setting(self, name: str) -> str:
        rows = self.database.rows("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else ""

    def set(self, name: str, value: str) -> None:
        with self.database.writing() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def _is_deleted(self, db: Transaction, table: int) -> bool:
        return bool(db.execute("SELECT 1 FROM deleted WHERE table_id = ?", [table]).fetchone())


def mark_deleted(db: Transaction, table: int) -> None:
    db.execute("INSERT OR IGNORE INTO deleted VALUES (?, ?)", (table, time.time()))


def _write(db: Transaction, table: int, unsaved: Unsaved) -> None:
    db.executemany(
        "INSERT INTO journal (table_id, version, played, move, at, order_id)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        [(table, *entry) for entry in unsaved.entries],
    )
    db.executemany(
        "INSERT INTO viewers VALUES (?, ?, ?, ?, ?, ?)",
        [(v.token, table, v.role, v.seat, v.bot, v.remote) for v in unsaved.newcomers],
    )
    db.executemany(
        "UPDATE viewers SET token = ?, bot = ?, remote = ? WHERE token = ?",
        [(new.token, new.bot, new.remote, old) for old, new in unsaved.viewers],
    )
    now = time.time()
    db.executemany(
        "INSERT INTO notices VALUES (?, ?, ?, ?)",
        [(table, notice.text, notice.at, notice.topic) for notice in unsaved.notices],
    )
    db.executemany(
        "INSERT INTO messages VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(table, version, *said[1:]) for version, said in unsaved.messages],
    )
    db.executemany(
        "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)",
        [(table, seat, text) for seat, text in unsaved.notes.items()],
    )
    for seat, wait in unsaved.waits.items():
        db.execute("DELETE FROM waits WHERE table_id = ? AND seat IS ?", (table, seat))
        if wait:
            db.execute("INSERT INTO waits VALUES (?, ?, ?, ?, ?, ?, ?)", (table, *wait, now))
    for subject, content in unsaved.pictures.items():
        where = (table, *subject)
        db.execute("DELETE FROM pictures WHERE table_id = ? AND kind = ? AND key = ?", where)
        if content:
            row = (*where, *Picture.of(content), content)
            db.execute("INSERT INTO pictures VALUES (?, ?, ?, ?, ?, ?)", row)


def _place(journal: Sequence[Entry], when: float) -> int:
    """How many of the moves that stand were made by this time."""
    place = 0
    for entry in journal:
        place = entry.played if entry.at <= when else min(place, entry.played)
    return place


def _standing(journal: Sequence[Entry]) -> list[Entry]:
    moves: list[Entry] = []
    for entry in journal:
        moves.append(entry)
        del moves[entry.played :]
        if len(moves) != entry.played:
            raise ValueError(f"A move is missing before version {entry.version}.")
    return moves


def _columns(summary: Summary) -> tuple[object, ...]:
    *plain, settings, extras = summary
    return *plain, json.dumps(settings), json.dumps(extras)
