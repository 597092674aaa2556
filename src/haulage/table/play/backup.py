"""Backups of a data folder. Making one and restoring one are both safe while a server runs."""

import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from haulage.core.files import read_file
from haulage.core.refusal import Refusal
from haulage.table.play.games import load_state
from haulage.table.play.table_state import AnyState
from haulage.table.refusals import Damaged
from haulage.table.storage.alerts import move_addresses
from haulage.table.storage.database import (
    FORMAT,
    StoreFailure,
    Transaction,
    code_of,
    copy_database,
    format_of,
)
from haulage.table.storage.decks import add_missing_decks, deck_rows
from haulage.table.storage.friends import all_friends, copy_friends
from haulage.table.storage.listings import Listing
from haulage.table.storage.purging import parts_of_a_table
from haulage.table.storage.store import Store, mark_deleted
from haulage.table.storage.tokens import new_token

SQLITE = b"SQLite format 3\0"
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
Row = dict[str, object]


class Fate(StrEnum):
    ADDED = "added"
    REPLACED = "replaced"
    BROUGHT_BACK = "brought-back"
    SAME = "same"
    KEPT = "kept"
    DELETED = "deleted"
    DAMAGED = "damaged"


OUTCOMES = {
    Fate.ADDED: "added, with its old links",
    Fate.REPLACED: "put back; what it replaced is under Deleted tables on the home page",
    Fate.BROUGHT_BACK: "brought back from the deleted tables",
    Fate.SAME: "here already",
    Fate.KEPT: "has changed since, and was kept; {replace} puts it back",
    Fate.DELETED: "was a deleted table, so no table in play was changed",
    Fate.DAMAGED: "damaged in the backup, and left out",
}
NO_TABLES = "This backup holds no tables."
DAMAGED_DECKS = "The decks are damaged in the backup, and were left out."


class Restored(NamedTuple):
    table: Listing
    fate: Fate

    def in_words(self, replace: str) -> str:
        """What became of it. `replace` is what the reader calls the choice to replace tables."""
        return f"{self.table}: {OUTCOMES[self.fate].format(replace=replace)}."


class Restoration(NamedTuple):
    """What a restore did."""

    tables: list[Restored]
    decks: list[str] | None  # the names of those that were added; None if they were damaged

    def in_words(self, replace: str) -> list[str]:
        """A line for each table, and for each deck that was added."""
        tables = [table.in_words(replace) for table in self.tables] or [NO_TABLES]
        if self.decks is None:
            return [DAMAGED_DECKS, *tables]
        return [*(f"The deck “{name}”: added." for name in self.decks), *tables]


class Backup(NamedTuple):
    content: bytes
    damaged: list[Listing]  # of the tables in play


def unchecked_backup(store: Store) -> bytes:
    """A backup of what an open store holds, whatever has become of its folder."""
    with _scratch_folder() as folder:
        store.database.copy_to(copy := Path(folder, "backup"))
        return copy.read_bytes()


def back_up(database: Path) -> Backup:
    """A backup, with every table in it replayed to find damage."""
    if not database.is_file():
        raise Refusal(f"There are no games in {database.parent}. Name their folder with --data.")
    with _copied(database, str(database)) as copy:
        content = copy.read_bytes()
        with closing(Store(copy)) as saved:
            tables = [table for table in saved.listings() if not table.deleted]
            return Backup(content, [each for each in tables if not _if_sound(saved, each.number)])


@contextmanager
def opened_backup(path: Path, name: str | None = None) -> Iterator[Store]:
    """A store on a copy of the backup, since opening a database brings it up to date."""
    name = name or str(path)
    if not read_file(path).startswith(SQLITE):
        raise Refusal(f"{name} is not a backup. A saved game is opened from the home page.")
    with _copied(path, name) as copy, ExitStack() as opened:
        if (version := format_of(copy)) > FORMAT:
            raise Refusal(f"{name} is from a newer release. Update Haulage to restore it.")
        foreign = Refusal(f"{name} is damaged, or another program's database.")
        if not version:
            raise foreign
        try:
            saved = opened.enter_context(closing(Store(copy)))
            saved.listings()
            all_friends(saved.database)
        except StoreFailure:
            raise foreign from None
        yield saved


def restore(saved: Store, store: Store, *, replace: bool) -> Restoration:
    """Restore the friends, each table, and the decks. A replaced table goes to the deleted ones."""
    copy_friends(saved.database, store.database)
    listings = sorted(saved.listings())
    tables = [Restored(table, _restore(saved, table, store, replace)) for table in listings]
    try:
        decks = deck_rows(saved.database)
    except StoreFailure:
        return Restoration(tables, None)
    return Restoration(tables, add_missing_decks(store.database, decks))


def _restore(saved: Store, table: Listing, store: Store, replace: bool) -> Fate:
    if not (then := _if_sound(saved, table.number)):
        return Fate.DAMAGED
    # Its links stay with a table, but for any that was replaced.
    twin = next(filter(None, (store.table_of(viewer.token) for viewer in then.viewers)), None)
    if twin is None:
        _copy_in(saved, table, store, None)
    if table.deleted:
        return Fate.DELETED
    if twin is None:
        return Fate.ADDED
    now = _if_sound(store, twin)
    same = now is not None and _contents(now) == _contents(then)
    if now is None or (not same and (replace or now.version < then.version)):
        _copy_in(saved, table, store, twin)
        return Fate.REPLACED
    if store.is_deleted(twin):
        store.bring_back(twin)
        return Fate.BROUGHT_BACK
    return Fate.SAME if same else Fate.KEPT


def _if_sound(store: Store, table: int) -> AnyState | None:
    try:
        return load_state(store, table)
    except Damaged:
        return None


def _contents(state: AnyState) -> object:
    notes = {seat: text for seat, text in state.notes.items() if text}
    beside = state.stored_extras, state.settings, state.messages, notes, state.pictures
    return state.hosted.game.moves, beside


def _copy_in(saved: Store, table: Listing, store: Store, twin: int | None) -> None:
    with saved.database.reading() as source, store.database.writing() as db:
        [row] = _rows(source, "tables", "id", table.number)
        number = _insert(db, "tables", row | {"id": None})
        links = {} if twin is None else _retire(db, twin)
        for name in parts_of_a_table(db):
            if twin is not None and name == "alert_addresses":
                move_addresses(db, twin, number)  # They go with the links, which stay as they are.
                continue
            for row in _rows(source, name, "table_id", table.number):
                if name == "viewers":
                    row["token"] = links.get((row["role"], row["seat"]), row["token"])
                _insert(db, name, row | {"table_id": number})
        if twin is not None:
            _mark_as_put_back(db, number, twin)


def _retire(db: Transaction, table: int) -> dict[tuple[object, object], object]:
    """Delete a table, and free its links. They may be newer than the backup's, after a leak."""
    viewers = _rows(db, "viewers", "table_id", table)
    for viewer in viewers:
        db.execute("UPDATE viewers SET token = ? WHERE token = ?", (new_token(), viewer["token"]))
    mark_deleted(db, table)
    return {(viewer["role"], viewer["seat"]): viewer["token"] for viewer in viewers}


def _mark_as_put_back(db: Transaction, table: int, twin: int) -> None:
    """Add an undo of nothing, so that the version still only rises and older moves go stale."""
    [(version,)] = db.execute(
        "SELECT coalesce(max(version), 0) + 1 FROM journal WHERE table_id IN (?, ?)", (table, twin)
    )
    query = "SELECT played FROM journal WHERE table_id = ? ORDER BY version DESC"
    (played,) = db.execute(query, [table]).fetchone() or (0,)
    where = {"table_id": table, "at": time.time()}
    _insert(db, "journal", where | {"version": version, "played": played})
    _insert(db, "notices", where | {"text": "The owner put this table back from a backup."})
    db.execute("UPDATE tables SET oldest_version = ? WHERE id = ?", (version, table))


def _rows(db: Transaction, name: str, key: str, table: int) -> list[Row]:
    cursor = db.execute(f"SELECT * FROM {name} WHERE {key} = ? ORDER BY rowid", [table])
    columns = [column for column, *_ in cursor.description]
    return [dict(zip(columns, values, strict=True)) for values in cursor]


def _insert(db: Transaction, name: str, row: Mapping[str, object]) -> int:
    """Insert a row under this database's own column names, and never a backup's."""
    columns = [column for _, column, *_ in db.execute(f"PRAGMA table_info({name})")]
    query = f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})"
    return db.execute(query, [row.get(column) for column in columns]).lastrowid or 0


def _scratch_folder() -> TemporaryDirectory[str]:
    """A temporary folder. On Windows a virus scanner may still hold a file in it at the end."""
    return TemporaryDirectory(ignore_cleanup_errors=True)


@contextmanager
def _copied(database: Path, name: str) -> Iterator[Path]:
    with _scratch_folder() as folder:
        try:
            copy_database(database, copy := Path(folder, database.name))
        except sqlite3.Error as error:
            which = ", which is damaged or cut short" if code_of(error) in DAMAGE else ""
            raise Refusal(f"Cannot read {name}{which}: {error}.") from None
        yield copy
