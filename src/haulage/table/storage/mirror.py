"""A server's database, with a private copy that outlasts whatever is done to the data folder.

The open files alone would not do: a copy that is pasted over them destroys what they held.
"""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.table.storage.database import (
    Database,
    Transaction,
    code_of,
    files_of,
    identities,
    plain_failures,
    read_only,
    statuses,
)
from haulage.table.storage.replacing import replace_database, write_database

PROGRESS = (
    "SELECT changed_at, (SELECT count(*) FROM journal WHERE table_id = id) FROM tables WHERE id = ?"
)
COMMITS_TO_A_CHECKPOINT = 250  # about 10 MB of log


class Written(NamedTuple):
    """How a file was last written."""

    size: int = 0
    times: tuple[int, ...] = ()


class Stamp(NamedTuple):
    """What changes whenever another program touches the open files."""

    database: Written
    log: Written
    data_version: int

    @property
    def but_for_owner(self) -> object:
        """All of it but the log's last time, which a change of owner moves too."""
        return self.database, self.log.size, self.log.times[:1], self.data_version


class MirroredDatabase(Database):
    """A database that writes to its files and to a mirror, and reads from the mirror.

    It is *displaced* while its files are gone, or lack something that was committed. It then takes
    no writes, and keeps all that it holds in the `rescue` file.
    """

    CURE = "Haulage's home page tells its owner what to do."

    def __init__(self, path: Path, rescue: Path) -> None:
        self.rescue, self.rescued = rescue, False
        self._displaced, self._edition, self._commits = False, 0, 0
        super().__init__(path)
        with plain_failures(path):
            self._seen: Stamp | None = self._stamp()
            self._mirror = _mirror_of(path)

    def close(self) -> None:
        with self._lock:
            self._try_to_look()
            self._mirror.close()
        super().close()

    def is_displaced(self) -> bool:
        with self._lock:
            self._try_to_look()
            return self._displaced

    def outside_edition(self) -> int:
        with self._lock:
            self._try_to_look()
            return self._edition

    def put_back(self) -> Path | None:
        """Write the files anew from the mirror. Gives the database that was in their place."""
        with self._lock, plain_failures(self.path):
            (own, own_log, _), (there, log, _) = self._opened, identities(self.path)
            if sys.platform == "win32":  # It moves no open file.
                self._db.close()
            if log and log == own_log and there != own:  # It would corrupt another database.
                Path(files_of(self.path)[1]).unlink(missing_ok=True)
            found = replace_database(self.path, self._mirror)
            self._db.close()  # Only now, since SQLite writes nothing to a file that has moved.
            self._open()
            self._seen = None
            self._look()
            return found

    def _open(self) -> None:
        super()._open()
        self._db.execute("PRAGMA wal_autocheckpoint = 0")  # It would pass for another's writing.

    def _reader(self) -> sqlite3.Connection:
        self._try_to_look()
        return self._mirror

    def _require_writable(self) -> None:
        self._look()
        if self._displaced or not self.is_permitted():
            raise self._unwritable()

    @contextmanager
    def _committing(self) -> Iterator[Transaction]:
        self._require_writable()  # Again, now that no other program can commit.
        assert self._seen
        with self._mirror:
            self._mirror.execute("BEGIN")
            yield Transaction(self._db, self._mirror)
            self._db.commit()
        database, log = _written(self.path)
        # A commit only writes to the log. Any other change was another program's, made meanwhile.
        alone = database == self._seen.database and log.size >= self._seen.log.size
        self._seen = self._seen._replace(log=log) if alone else None
        self._try_to_look()
        if not self._displaced:
            self._checkpoint_if_due()
        elif not self.rescued:
            raise self._unwritable()

    def _checkpoint_if_due(self) -> None:
        self._commits += 1
        if self._seen and self._commits % COMMITS_TO_A_CHECKPOINT == 0:
            with suppress(sqlite3.Error):  # The log holds it all until the next.
                self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")
            self._seen = self._seen._replace(database=_written(self.path)[0])

    def _try_to_look(self) -> None:
        with suppress(sqlite3.Error):  # Only a write needs to be sure of the files.
            self._look()

    def _look(self) -> None:
        """Take in what another program has added to the files, or find them displaced."""
        if (stamp := self._stamp()) == self._seen and (stamp or self._displaced):
            return
        displaced = not (stamp and self._catch_up())
        # As root, SQLite sets the log's owner at each opening, and so ours has just touched it.
        if stamp and (after := self._stamp()) and after.but_for_owner == stamp.but_for_owner:
            stamp = after
        if displaced and not self.rescued:
            with suppress(Refusal):
                write_database(self.rescue, self._mirror)
                self.rescued = True
        elif self.rescued and not displaced:
            with suppress(OSError):
                self.rescue.unlink()
            self.rescued = False
        self._seen, self._displaced = stamp, displaced

    def _stamp(self) -> Stamp | None:
        """The files' stamp, unless they are not the open ones, or not fit to be read."""
        *_, index = statuses(self.path)
        # The index is mapped into memory, so to read it while a copy has emptied it is fatal.
        if self._in_place() and not (index and index.st_size == 0):
            with suppress(sqlite3.Error):
                [(version,)] = self._db.execute("PRAGMA data_version")
                return Stamp(*_written(self.path), version)
        return None

    def _catch_up(self) -> bool:
        """Mirror the files anew if they hold all that the mirror does, as after a restore."""
        try:
            fresh = _mirror_of(self.path)
        except sqlite3.Error as error:
            if code_of(error) == sqlite3.SQLITE_FULL:  # That says nothing of the files.
                raise
            return False
        if whole := _holds_all(fresh, self._mirror):
            self._mirror, fresh = fresh, self._mirror
            self._edition += 1
        fresh.close()
        return whole


def _written(database: Path) -> tuple[Written, Written]:
    own, log, _ = (
        Written(status.st_size, (status.st_mtime_ns, status.st_ctime_ns)) if status else Written()
        for status in statuses(database)
    )
    return own, log


def _mirror_of(database: Path) -> sqlite3.Connection:
    """A temporary database, which SQLite never syncs, and deletes however the process ends."""
    mirror = sqlite3.connect("", isolation_level=None, check_same_thread=False)
    with closing(read_only(database)) as original:  # A new connection has no pages cached.
        original.backup(mirror)
    return mirror


def _holds_all(new: sqlite3.Connection, old: sqlite3.Connection) -> bool:
    """Whether every table and deck is there as it was. A restore changes none in place."""
    tables = _answer(old, "SELECT DISTINCT table_id FROM viewers") or []
    sound = [_answer(db, "PRAGMA quick_check(1)") == [("ok",)] for db in (new, old)]
    return (
        sound != [False, True]
        and all(_answer(new, PROGRESS, each) == _answer(old, PROGRESS, each) for (each,) in tables)
        and _holds_decks(new, old)
    )


def _holds_decks(new: sqlite3.Connection, old: sqlite3.Connection) -> bool:
    now, before = (_answer(db, "SELECT key, name FROM decks") for db in (new, old))
    return before is None or (now is not None and set(before) <= set(now))


def _answer(db: sqlite3.Connection, query: str, *values: object) -> list[tuple[object, ...]] | None:
    """A query's rows, or None where the database is damaged."""
    with suppress(sqlite3.Error):
        return db.execute(query, values).fetchall()
    return None
