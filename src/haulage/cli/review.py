from typing import TYPE_CHECKING, Annotated

import typer

from haulage.cli.bots import wait_for_bots
from haulage.cli.output import AsJson, answer
from haulage.cli.replay import RecordFile
from haulage.cli.sources import read_record
from haulage.core.json_files import Json
from haulage.core.words import signed

if TYPE_CHECKING:
    from haulage.bots import Mistake
    from haulage.bots.logistico.values import Part


def review(
    record: RecordFile,
    seed: Annotated[int, typer.Option(help="The same seed gives the same review.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Name each player's costliest turns in a finished game of Logistico."""
    from haulage import bots
    from haulage.logistico.game import from_record

    game = from_record(read_record(record))
    wait_for_bots(["expert"] if game.over else [])
    seats, lines = bots.review(game, seed), []
    for name, mistakes in zip(game.names, seats, strict=True):
        lines.append(f"{name}:" if mistakes else f"{name}: no costly turn.")
        lines += [line for each in mistakes for line in _lines(name, each)]
    answer(as_json, {"mistakes": [list(map(_json, mistakes)) for mistakes in seats]}, *lines)


def _lines(name: str, mistake: "Mistake") -> list[str]:
    from haulage.bots.logistico.reasons import told_of

    return [
        f"  Round {mistake.round}, {mistake.vehicle}: about {mistake.loss} Logi lost.",
        f"    played  {mistake.played}",
        f"    better  {mistake.better.move}",
        f"            The {mistake.vehicle} {told_of(name, mistake.better.reason)}.",
        "    Compared with the better turn, the played one:",
        *(f"    {signed(part.amount):>6}  {part.text}" for part in mistake.shortfall.parts),
    ]


def _json(mistake: "Mistake") -> Json:
    return {
        "move": mistake.number,
        "played": str(mistake.played),
        "loss": mistake.loss,
        "better": str(mistake.better.move),
        "reason": mistake.better.reason,
        "parts": [_part_json(part) for part in mistake.shortfall.parts],
    }


def _part_json(part: "Part") -> Json:
    return {
        "kind": part.kind,
        "amount": part.amount,
        "text": part.text,
        "seat": part.seat,
        "threat": str(part.threat.move) if part.threat else None,
    }
