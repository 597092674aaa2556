from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from haulage.cli.output import AsJson, answer
from haulage.cli.sources import Data, data_folder, exists


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, as from the home page.")],
    data: Data = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Also put back the tables that have changed since.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Bring back the tables of a backup, even while the table is running. Nothing is lost."""
    from haulage.table.play import backup

    folder = data_folder(data)
    where = folder.path if exists(folder.database) else f"{folder.path}, which had no games"
    with backup.opened_backup(file) as saved, closing(folder.open_store()) as store:
        done = backup.restore(saved, store, replace=replace)
    tables = [{"game": each.game, "title": each.title, "fate": fate} for each, fate in done.tables]
    answer(
        as_json,
        {"tables": tables, "decks": done.decks},
        f"Restored into {where}.",
        *(f"  {line}" for line in done.in_words("--replace")),
    )
