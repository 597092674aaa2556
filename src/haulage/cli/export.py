from pathlib import Path
from typing import Annotated

import typer

from haulage.cli.output import AsJson, answer
from haulage.cli.sources import Force, Source, open_pack, save
from haulage.core.json_files import format_json
from haulage.core.refusal import Refusal


def export(
    source: Source,
    out: Annotated[Path, typer.Argument(help="Ending in .xlsx for a workbook, or .json.")],
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write a pack as a workbook to edit, or a card sheet as a pack.

    A saved campaign gives the pack that it plays with now, but not its own crew or books.
    """
    from haulage import catalog
    from haulage.talathen.pack import Pack

    kind = out.suffix.lower()
    if kind not in (".json", ".xlsx"):
        raise Refusal(f"{out} should end in .xlsx, for a workbook, or .json, for a pack.")
    game, pack = open_pack(source)
    if kind == ".json":
        save(out, format_json(catalog.PACKS[game].written(pack)).encode(), force)
    elif isinstance(pack, Pack):
        from haulage.sheets.workbook import write_workbook

        save(out, write_workbook(pack), force)
    else:
        raise Refusal("Only a Talathen pack can be a workbook. Export a map as .json.")
    answer(as_json, {"file": str(out)}, f"Wrote {out}.")
