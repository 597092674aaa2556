"""The owner's page of backups: downloading one, and restoring one.

A backup can be larger than a request may be, so it is sent in pieces, which gather in a file.
"""

import os
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import BaseModel, Field

from haulage.core.files import PRIVATE
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.table.play import backup
from haulage.table.web.access import OWNER_ONLY, TheTables
from haulage.table.web.forms import Upload, download
from haulage.table.web.rendering import page

PIECE = 1_000_000  # bytes, which is within what nginx takes unless it is told otherwise
REPLACE = "Also put back the tables that have changed since"
INCOMPLETE = "Only a part of the backup arrived, so nothing was restored. Send it again."

router = APIRouter(dependencies=[OWNER_ONLY])


class Restore(BaseModel):
    name: Annotated[str, Field(min_length=1, max_length=255)]
    size: int
    replace: bool = False


def _gathered(upload: Annotated[str, Query(pattern=r"^[0-9]{1,20}$")], tables: TheTables) -> Path:
    """An upload's file. It lies in the data folder, which is private and on a real disk."""
    return tables.store.database.path.with_name(f"upload-{upload}.part")


Gathered = Annotated[Path, Depends(_gathered)]


@router.get("/backups")
def backups_page() -> Response:
    return page("home/backups.html", piece=PIECE, replace=REPLACE)


@router.get("/backup")
def download_backup(tables: TheTables) -> Response:
    content = backup.unchecked_backup(tables.store)
    return download(content, f"haulage-{date.today()}.sqlite", "application/vnd.sqlite3")


@router.post("/restore/piece")
def take_piece(path: Gathered, offset: Annotated[int, Query(ge=0)], piece: Upload) -> Json:
    """Add a piece, which may come twice. A first piece clears away every earlier upload."""
    try:
        if offset == 0:
            for earlier in path.parent.glob("upload-*.part"):
                earlier.unlink(missing_ok=True)
        elif not path.exists() or offset > path.stat().st_size:
            raise Refusal(INCOMPLETE)
        with open(path, "ab", opener=partial(os.open, mode=PRIVATE)) as file:
            file.truncate(offset)
            file.write(piece)
    except OSError as error:
        raise Refusal(f"Cannot keep the backup in {path.parent}: {error.strerror}.") from None
    return {}


@router.post("/restore")
def restore(body: Restore, path: Gathered, tables: TheTables) -> Json:
    if not path.exists() or path.stat().st_size != body.size:
        raise Refusal(INCOMPLETE)
    try:
        with backup.opened_backup(path, body.name) as saved:
            done = backup.restore(saved, tables.store, replace=body.replace)
    finally:
        path.unlink(missing_ok=True)
        tables.catch_up()
        tables.refresh_pages()
    # What needs reading comes before the many that were here already.
    done.tables.sort(key=lambda result: result.fate is backup.Fate.SAME)
    return {"outcomes": done.in_words(f"“{REPLACE}”")}
