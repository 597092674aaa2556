"""Moving the games that earlier releases kept in other folders into the default data folder.

A database is copied in first, and only then renamed, so that it is not taken again. A move that is
cut short is therefore done anew, which adds no table twice. Nothing is deleted.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from haulage.core.files import PRIVATE, free_name, make_folder, read_file, write_file
from haulage.core.refusal import Refusal
from haulage.table.play.backup import Fate, opened_backup, restore
from haulage.table.storage.database import read_only, statuses
from haulage.table.storage.folder import DataFolder
from haulage.table.storage.replacing import fold_log, move_database, write_database
from haulage.table.storage.store import Store

KEY = "key"
MOVED = "moved-to-saved-games.sqlite"
NOT_TAKEN = {
    Fate.KEPT: "differs from the table that is here, which was kept",
    Fate.DAMAGED: "is damaged, and was left out",
}


class StillInUse(Refusal):
    """An earlier folder that cannot be claimed, as its server is still running."""

    def __init__(self, earlier: DataFolder, cause: Refusal) -> None:
        advice = "Your games can be moved to their new folder once the earlier Haulage is stopped."
        super().__init__(f"{advice} {cause}")
        self.folder = earlier


def move_earlier_games(folder: DataFolder) -> Iterator[str]:
    """Move them, and say what became of each file. The latest gives the key and the settings."""
    for earlier in sorted(map(DataFolder, folder.earlier), key=_last_written, reverse=True):
        if not _databases(earlier):  # Asked only now, since a Store Python sees one by two paths.
            continue
        try:
            claim = earlier.claim()
        except Refusal as refusal:
            raise StillInUse(earlier, refusal) from None
        with closing(claim):
            for database in _databases(earlier):
                yield _move(database, earlier, folder)


def _databases(folder: DataFolder) -> list[Path]:
    """The files that hold its games. A rescue file is ahead of the database."""
    return list(filter(os.path.isfile, (folder.rescue, folder.database)))


def _last_written(folder: DataFolder) -> float:
    found = (status for file in _databases(folder) for status in statuses(file))
    return max((status.st_mtime for status in found if status), default=0)


def _move(database: Path, earlier: DataFolder, folder: DataFolder) -> str:
    with ExitStack() as opened:
        try:
            saved = opened.enter_context(opened_backup(database))
        except Refusal as refusal:
            return f"The games of an earlier release were left where they are. {refusal}"
        make_folder(folder.path, mode=0o700)
        if (earlier.path / KEY).exists() and not (folder.path / KEY).exists():
            write_file(folder.path / KEY, read_file(earlier.path / KEY), PRIVATE)
        remarks = _copy_in(saved, folder)
    kept = free_name(earlier.path / MOVED)
    _set_aside(database, kept)
    moved = f"Your games were moved from {earlier.path} to {folder.path}, with their links."
    return " ".join([moved, *remarks, f"The old file is kept as {kept.name}, and is a backup."])


def _copy_in(saved: Store, folder: DataFolder) -> list[str]:
    """Copy the games in, and give a remark on each table that could not be taken as it is."""
    if not folder.database.exists():
        with closing(read_only(saved.database.path)) as original:
            write_database(folder.database, original)
        return []
    with closing(folder.open_store()) as store:
        results = restore(saved, store, replace=False).tables
    return [f"{table} {NOT_TAKEN[fate]}." for table, fate in results if fate in NOT_TAKEN]


def _set_aside(database: Path, kept: Path) -> None:
    """Rename it, or refuse to go on: left as it is, it would bring back tables that are deleted."""
    fold_log(database)
    try:
        move_database(database, kept)
    except OSError as error:
        advice = "Close any program that has it open, and start again."
        raise Refusal(f"Cannot rename {database}: {error.strerror}. {advice}") from None
