"""The data folder: the database, the owner's key, and a claim on both."""

import sqlite3
from pathlib import Path

from platformdirs import user_data_path

from haulage.core.files import make_folder
from haulage.core.refusal import Refusal
from haulage.table.storage.store import Store


class DataFolder:
    def __init__(self, path: Path | None) -> None:
        self.path = path or user_data_path("haulage", appauthor=False)
        self.database = self.path / "haulage.sqlite"

    def open_store(self) -> Store:
        self._make()
        return Store(self.database)

    def claim(self) -> sqlite3.Connection:
        """A lock on the folder, since two servers would each play on from their own memory.

        SQLite's lock works on every system, and goes with the process however that ends.
        """
        self._make()
        try:
            claim = sqlite3.connect(self.path / "in-use", timeout=0)
            claim.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                reason = "It must be writable, on a disk with room."
                raise Refusal(f"Cannot use the folder {self.path}: {error}. {reason}") from None
            reason = "Use its link, or choose another folder with --data."
            raise Refusal(f"Another Haulage is using {self.path}. {reason}") from None
        return claim

    def _make(self) -> None:
        make_folder(self.path, mode=0o700)
