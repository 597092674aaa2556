from pathlib import Path
from typing import Annotated

import typer

from haulage.cli.output import AsJson, answer
from haulage.cli.sources import Force, Source, open_pack, save
from haulage.core.refusal import Refusal
from haulage.core.words import listed, quoted


def printout(
    source: Source,
    out: Annotated[Path | None, typer.Option(help="By default GAME-print.html.")] = None,
    paper: Annotated[str, typer.Option(help="a4 or letter. The page can switch, too.")] = "a4",
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a page to print: a pack's cards, its map and a rules reference."""
    from haulage.printing.frame import Paper
    from haulage.printing.packs import printout_of

    if paper.lower() not in list(Paper):
        raise Refusal(f"There is no paper {quoted(paper)}. Choose {listed(Paper, 'or')}.")
    if out and out.suffix.lower() not in (".html", ".htm"):
        raise Refusal(f"{out} should end in .html. A browser can then save it as a PDF.")
    game, pack = open_pack(source)
    out = out or Path(f"{game}-print.html")
    save(out, printout_of(pack).html(Paper(paper.lower())).encode(), force)
    answer(as_json, {"file": str(out)}, f"Wrote {out}. Open it in a browser, and print at 100%.")
