from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from haulage.cli.output import AsJson, answer
from haulage.cli.sources import Data, exists


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `haulage backup` wrote.")],
    data: Data = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Also put back the tables that have changed since.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Bring back the tables of a backup, even while the table is running. Nothing is lost."""
    from haulage.table.play import backup
    from haulage.table.play.backup import Fate
    from haulage.table.storage.folder import DataFolder

    words = {
        Fate.ADDED: "added, with its old links",
        Fate.REPLACED: "put back; what it replaced is under Deleted tables on the home page",
        Fate.BROUGHT_BACK: "brought back from the deleted tables",
        Fate.SAME: "here already",
        Fate.KEPT: "has changed since, and was kept; --replace puts it back",
        Fate.DELETED: "was a deleted table, so no table in play was changed",
        Fate.DAMAGED: "damaged in the backup, and left out",
    }
    folder = DataFolder(data)
    where = folder.path if exists(folder.database) else f"{folder.path}, which had no games"
    with backup.opened_backup(file) as saved, closing(folder.open_store()) as store:
        results = list(backup.restore(saved, store, replace=replace))
    tables = [{"game": table.game, "title": table.title, "fate": fate} for table, fate in results]
    lines = [f"  {table}: {words[fate]}." for table, fate in results]
    answer(
        as_json,
        {"tables": tables},
        f"Restored into {where}.",
        *lines or ["This backup holds no tables."],
    )
