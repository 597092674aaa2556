from typing import Annotated

import typer

from haulage.cli.bots import wait_for_bots
from haulage.cli.output import AsJson, answer
from haulage.cli.replay import RecordFile
from haulage.cli.sources import read_record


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
        for each in mistakes:
            lines += [
                f"  Round {each.round}, {each.vehicle}: about {each.loss} Logi lost.",
                f"    played  {each.played}",
                f"    better  {each.better.move}",
                f"            The {each.vehicle} {each.better.reason}.",
            ]
    found = [
        [
            {"move": each.number, "played": str(each.played), "loss": each.loss}
            | {"better": str(each.better.move), "reason": each.better.reason}
            for each in mistakes
        ]
        for mistakes in seats
    ]
    answer(as_json, {"mistakes": found}, *lines)
