from pathlib import Path
from typing import Annotated

import typer

from haulage.cli.output import AsJson, answer
from haulage.cli.sources import Data, Force, save
from haulage.core.files import PRIVATE
from haulage.core.refusal import Refusal


def backup(
    file: Annotated[Path, typer.Argument(help="Such as games.sqlite.")],
    data: Data = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Copy every table into one file, even while the table is running."""
    from haulage.table.backup import back_up
    from haulage.table.folder import DataFolder

    folder = DataFolder(data)
    if file.resolve().parent == folder.path.resolve():
        raise Refusal(f"Keep a backup outside {folder.path}, so that they are not lost together.")
    save(file, back_up(folder.database), force, PRIVATE)
    caution = "It holds every table's links and secrets, so keep it to yourself."
    answer(as_json, {"file": str(file)}, f"Wrote {file}. {caution}")
