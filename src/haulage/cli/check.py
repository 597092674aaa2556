from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from haulage.cli.output import AsJson, answer


def check(
    file: Annotated[Path, typer.Argument(help="A pack or a record.")], as_json: AsJson = False
) -> None:
    """Validate a pack or a record, and say what was understood."""
    from haulage import catalog
    from haulage.core.files import read_json

    found = catalog.examine(read_json(file))
    answer(
        as_json,
        asdict(found),
        f"A valid {found.game.title()} {found.kind}: {found.name}",
        *(f"  {count:>5}  {what.replace('_', ' ')}" for what, count in found.contents.items()),
        *(f"Warning: {warning}" for warning in found.warnings),
    )
