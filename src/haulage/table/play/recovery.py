"""Keeping a server's games when its data folder is deleted, moved or replaced under it."""

import logging
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from haulage.core.refusal import Refusal
from haulage.table.play.backup import opened_backup, restore
from haulage.table.play.daily_backups import DailyBackups
from haulage.table.play.earlier_games import move_earlier_games
from haulage.table.storage.folder import DataFolder
from haulage.table.storage.mirror import MirroredDatabase
from haulage.table.storage.replacing import fold_log
from haulage.table.storage.store import Store

PAUSE = 0.5  # seconds between looks
QUIET_LOOKS = 3  # in a row that find the folder the same, so that a copy into it has ended

logger = logging.getLogger(__name__)


class Recovery:
    """A server's hold on its data folder: the claim, the store, its backups, and mending."""

    def __init__(
        self, folder: DataFolder, backups: int = 0, backup_folder: Path | None = None
    ) -> None:
        self._trouble = self._mended = ""
        self._folder, self._claim = folder, folder.claim()
        self._looks = deque[object](maxlen=QUIET_LOOKS)
        try:
            self._gather_games()
            self._database = MirroredDatabase(folder.database, folder.rescue)
        except BaseException:
            self._claim.close()
            raise
        self.store = Store(self._database)
        self.backups = DailyBackups(self.store, backup_folder or folder.backups, backups)

    @property
    def notice(self) -> str:
        """What the owner should know: what stops play now, or else what was mended or failed."""
        if self._trouble or self._database.is_permitted() or self._database.is_displaced():
            return self._trouble or f"{self._mended} {self.backups.trouble}".strip()
        return f"Haulage cannot save, as {self._folder.path} is read-only. Allow writing to it."

    def close(self) -> None:
        self.store.close()
        self._claim.close()

    def rescue_if_displaced(self) -> None:
        """Write the rescue file now, if the folder has lost the games since the last look."""
        self._database.is_displaced()

    @contextmanager
    def watching(self) -> Iterator[None]:
        stopping = threading.Event()

        def watch() -> None:
            while not stopping.wait(PAUSE):
                self.look()

        (thread := threading.Thread(target=watch, name="recovery")).start()
        try:
            yield
        finally:
            stopping.set()
            thread.join()

    def look(self) -> None:
        """Put the games back into the folder, if it lacks them and nothing is changing it."""
        if not self._database.is_displaced():
            self._looks.clear()
            self._tell_trouble("")
            return
        self._looks.append(contents := self._folder.contents())
        if contents is None:
            self._tell_trouble(
                f"Its data folder, {self._folder.path}, was deleted or moved. Put it back, or any "
                "copy of it, or make an empty folder of that name. Play then goes on by itself."
            )
        elif self._looks.count(contents) == QUIET_LOOKS:
            try:
                self._put_back()
            except (Refusal, OSError) as failure:
                self._tell_trouble(f"Its data folder was replaced. {failure}")
        elif not self._trouble:
            self._tell_trouble("Its files were changed. Play goes on once they are left alone.")

    def _gather_games(self) -> None:
        """Bring in the games that are outside the folder: rescued ones, and earlier releases'."""
        if self._folder.rescue.exists():
            self._take_in(self._folder.put_back_rescue())
        for notice in move_earlier_games(self._folder):
            self._mended = f"{self._mended} {notice}".strip()
            logger.warning("%s", notice)

    def _put_back(self) -> None:
        self._looks.clear()
        self._claim.close()  # It may be on a file that is gone.
        self._claim = self._folder.claim()
        self._take_in(self._database.put_back())
        self._tell_trouble("")

    def _take_in(self, found: Path | None) -> None:
        """Add what only the database that was found in the folder has, as `restore` would."""
        notice = (
            f"The games in {self._folder.path} were deleted or replaced while Haulage was running. "
            "It has put them back, with every move."
        )
        if found:
            fold_log(found)
            notice += f" What it found in their place is kept there as {found.name}"
            try:
                with opened_backup(found) as saved, closing(self._folder.open_store()) as store:
                    restore(saved, store, replace=False)
                notice += ", and any other tables in that were added."
            except Refusal:
                notice += ", but could not be read."
        self._mended = notice
        logger.warning("%s", notice)

    def _tell_trouble(self, cause: str) -> None:
        if self._database.rescued:
            kept = (
                f"No move is lost: all are in {self._folder.rescue}, "
                "from which Haulage also puts them back when it next starts."
            )
        else:
            kept = "Download a backup from the home page before you stop Haulage."
        trouble = cause and f"Haulage cannot save, so it takes no moves. {cause} {kept}"
        if trouble and trouble != self._trouble:
            logger.warning("%s", trouble)
        self._trouble = trouble
