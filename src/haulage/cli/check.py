from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from haulage.cli.output import AsJson, answer
from haulage.cli.sources import built_in_pack, read_source
from haulage.core.files import naming
from haulage.core.json_files import parse_json

if TYPE_CHECKING:
    from haulage.catalog import Findings

File = Annotated[str, typer.Argument(help="A pack, a card sheet or a record; - for pasted cells.")]


def check(file: File, as_json: AsJson = False) -> None:
    """Validate a pack, a card sheet or a record, and say what was understood."""
    from haulage import catalog, sheets

    if built_in := built_in_pack(file):
        game, pack = built_in
        data = catalog.PACKS[game].written(pack)
    else:
        content, name = read_source(file)
        if not sheets.is_json(content):
            return _check_sheet(content, name, as_json)
        with naming(file):
            data = parse_json(content)
    found = catalog.examine(data)
    return answer(as_json, asdict(found), *_lines(found))


def _check_sheet(content: bytes, name: str, as_json: bool) -> None:
    from haulage import sheets
    from haulage.catalog import Findings
    from haulage.talathen.campaign import GAME
    from haulage.talathen.checks import pack_summary, pack_warnings
    from haulage.talathen.effects import card_words

    try:
        with naming(name):
            reading = sheets.read_sheets(content, name)
    except sheets.FaultySheet as refusal:
        if as_json:
            faults = [fault.written() for fault in refusal.faults]
            answer(as_json, {"error": str(refusal), "faults": faults})
        raise
    pack = reading.pack
    warnings = [*reading.warnings, *pack_warnings(pack)]
    found = Findings(GAME, "sheet", pack.name, pack_summary(pack), warnings)
    width = max(len(card.name) for card in pack.cards)
    cards = [
        f"  {c.deck:<8}{c.cost:>5}{c.copies:>8}  {c.name:<{width}}  {card_words(pack, c)}".rstrip()
        for c in pack.cards
    ]
    answer(
        as_json,
        asdict(found) | {"sheets": reading.covers, "cards": pack.written()["cards"]},
        *_lines(found, reading.scope("the built-in pack"), "  deck     cost  copies  name", *cards),
    )


def _lines(found: "Findings", *details: str) -> list[str]:
    return [
        f"A valid {found.game.title()} {found.kind}: {found.name}",
        *(f"  {count:>5}  {what.replace('_', ' ')}" for what, count in found.contents.items()),
        *details,
        *(f"Warning: {warning}" for warning in found.warnings),
    ]
