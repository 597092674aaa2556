from pathlib import Path
from typing import Annotated

import typer

from haulage.cli.output import AsJson, answer
from haulage.cli.sources import Force, save

LARGEST_SEED = 999_999_999


def generate(
    file: Annotated[Path, typer.Argument(help="Where to save the pack.")],
    seed: Annotated[
        int | None, typer.Option(min=0, max=LARGEST_SEED, help="The same seed gives the same map.")
    ] = None,
    size: Annotated[str, typer.Option(help="standard, or small for a short game.")] = "standard",
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a fresh Logistico map."""
    from haulage import catalog
    from haulage.core.chance import Chance
    from haulage.core.json_files import format_json
    from haulage.logistico import generator
    from haulage.logistico.checks import pack_summary
    from haulage.logistico.game import GAME

    seed = Chance.seeded(None).below(LARGEST_SEED + 1) if seed is None else seed
    pack = generator.generate(seed, size.lower())
    save(file, format_json(catalog.PACKS[GAME].written(pack)).encode(), force)
    contents = pack_summary(pack)
    answer(
        as_json,
        {"name": pack.name, "seed": seed, "contents": contents},
        f"Saved {pack.name} (seed {seed}) as {file}: {contents['islands']} islands, "
        f"{contents['areas']} areas and {contents['sea_spaces']} sea spaces.",
    )
