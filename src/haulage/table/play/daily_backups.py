"""A server's daily backups, of which it keeps the latest."""

import asyncio
import logging
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from haulage.core.command import command_line
from haulage.core.files import PRIVATE, write_file
from haulage.core.refusal import Refusal
from haulage.table.play.backup import unchecked_backup
from haulage.table.storage.store import Store

PAUSE = 300  # seconds between looks at the date, since a sleeping computer counts no time
SPARE_ROOM = 50_000_000  # bytes that a backup must leave free, for the games to go on
NAME = "daily-{}.sqlite"
ANY_DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"

logger = logging.getLogger(__name__)


class DailyBackups:
    """One file for each day on which the server runs. The files are its only memory."""

    def __init__(self, store: Store, folder: Path, kept: int) -> None:
        self._store, self.folder, self.kept = store, folder, kept
        self._stopping = asyncio.Event()
        self.trouble = ""

    async def start(self) -> None:
        self._task = asyncio.create_task(self._keep_up())

    async def stop(self) -> None:
        """Let a backup that has been begun finish."""
        self._stopping.set()
        await self._task

    def make_if_due(self, today: date) -> None:
        trouble, file = "", self.folder / NAME.format(today)
        try:
            # An empty database has nothing to keep, and the older files may be all that is left.
            if self.kept and not file.is_file() and self._has_tables_or_decks():
                self._write(file)
                self._delete_oldest(file)
        except (Refusal, OSError) as failure:
            cause = f"{failure.strerror}." if isinstance(failure, OSError) else failure
            trouble = (
                f"The daily backup in {self.folder} failed. {cause} Haulage will keep trying. "
                "Meanwhile, use “Download a backup” on the home page. For another place, start "
                f"Haulage with `{command_line('serve', '--backup-folder', 'FOLDER')}`."
            )
        if trouble and trouble != self.trouble:
            logger.warning("%s", trouble)
        self.trouble = trouble

    async def _keep_up(self) -> None:
        while not self._stopping.is_set():
            await asyncio.to_thread(self.make_if_due, date.today())
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), PAUSE)

    def _has_tables_or_decks(self) -> bool:
        query = "SELECT 1 FROM tables UNION ALL SELECT 1 FROM decks LIMIT 1"
        return bool(self._store.database.rows(query))

    def _write(self, file: Path) -> None:
        # Never its parents: a folder that is moved away must find its place free when it is back.
        self.folder.mkdir(mode=0o700, exist_ok=True)
        content = unchecked_backup(self._store)
        if shutil.disk_usage(self.folder).free < len(content) + SPARE_ROOM:
            raise Refusal("The disk is too full. Free some space.")
        if not _is_sound(content):
            raise Refusal("The database is damaged. Restore the last backup into a new folder.")
        write_file(file, content, PRIVATE)

    def _delete_oldest(self, newest: Path) -> None:
        """Files dated after the newest are from a clock that was wrong, and do not count."""
        own = filter(Path.is_file, self.folder.glob(NAME.format(ANY_DAY)))
        for file in sorted(each for each in own if each <= newest)[: -self.kept]:
            file.unlink()


def _is_sound(content: bytes) -> bool:
    with suppress(sqlite3.Error), closing(sqlite3.connect(":memory:")) as copy:
        copy.deserialize(content)
        return copy.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    return False
