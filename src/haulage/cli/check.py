from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated

import typer

from haulage.cli.output import AsJson, answer
from haulage.cli.sources import built_in_pack, open_source

if TYPE_CHECKING:
    from haulage.catalog import Findings
    from haulage.sheets import Reading

File = Annotated[str, typer.Argument(help="A pack, a card sheet or a record; - for pasted cells.")]


def check(file: File, as_json: AsJson = False) -> None:
    """Validate a pack, a card sheet or a record, and say what was understood."""
    from haulage import catalog, sheets

    if built_in := built_in_pack(file):
        game, pack = built_in
        opened = catalog.Opened(catalog.PACKS[game].written(pack))
    else:
        try:
            opened = open_source(file)
        except sheets.FaultySheet as refusal:
            if as_json:
                faults = [fault.written() for fault in refusal.faults]
                answer(as_json, {"error": str(refusal), "faults": faults})
            raise
    found = catalog.examine(opened.data, from_sheet=bool(opened.sheet))
    found = replace(found, warnings=[*opened.warnings, *found.warnings])
    if opened.sheet:
        _answer_with_cards(replace(found, kind="sheet"), opened.sheet, as_json)
    else:
        answer(as_json, asdict(found), *_lines(found))


def _answer_with_cards(found: "Findings", reading: "Reading", as_json: bool) -> None:
    from haulage.talathen.card_words import card_words

    pack = reading.pack
    width = max(len(card.name) for card in pack.cards)
    cards = [
        f"  {c.deck:<8}{c.cost:>5}{c.copies:>8}  {c.name:<{width}}  {card_words(pack, c)}".rstrip()
        for c in pack.cards
    ]
    sheets = {"sheets": reading.covers, "used": reading.used, "left_out": reading.left_out}
    answer(
        as_json,
        asdict(found) | sheets | {"cards": pack.written()["cards"]},
        *_lines(found, reading.scope("the built-in pack"), "  deck     cost  copies  name", *cards),
    )


def _lines(found: "Findings", *details: str) -> list[str]:
    return [
        f"A valid {found.game.title()} {found.kind}: {found.name}",
        *(f"  {count:>5}  {what.replace('_', ' ')}" for what, count in found.contents.items()),
        *details,
        *(f"Warning: {warning}" for warning in found.warnings),
    ]
