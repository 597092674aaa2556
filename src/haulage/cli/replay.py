from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from haulage.cli.output import AsJson, answer
from haulage.cli.sources import read_record
from haulage.core.refusal import Refusal
from haulage.core.words import counted, listed

if TYPE_CHECKING:
    from haulage import logistico, talathen

RecordFile = Annotated[Path, typer.Argument(help="A saved game.")]


def replay(record: RecordFile, as_json: AsJson = False) -> None:
    """Referee a saved game from its start, and say how it stands."""
    from haulage import catalog, logistico
    from haulage.core.record import FaultyRecord

    try:
        game = catalog.open_record(read_record(record))
    except Refusal as refusal:
        if as_json:
            move = refusal.move if isinstance(refusal, FaultyRecord) else None
            answer(as_json, {"move": move, "error": str(refusal)})
        raise
    if isinstance(game, logistico.Game):
        _logistico(game.view(), as_json)
    else:
        _talathen(game.view(), as_json)


def _logistico(view: "logistico.View", as_json: bool) -> None:
    if view.due:
        headline = f"{view.players[view.due.seat].name}'s {view.due.vehicle} is due"
    else:
        headline = f"Won by {listed(view.players[seat].name for seat in view.winners)}"
    answer(
        as_json,
        {
            "round": view.round,
            "over": view.over,
            "money": [player.money for player in view.players],
            "discs": len(view.demands),
            "winners": view.winners,
        },
        f"Logistico, round {view.round}, {counted(len(view.demands), 'disc')} left. {headline}.",
        *(f"  {player.money:>5} Logi  {player.name}" for player in view.players),
    )


def _talathen(view: "talathen.View", as_json: bool) -> None:
    answer(
        as_json,
        {
            "round": view.round,
            "phase": view.phase,
            "treasury": view.treasury,
            "income": view.income,
            "manufacturing": view.manufacturing,
        },
        f"Talathen, round {view.round}. Phase: {view.phase.label}.",
        f"  Treasury {view.treasury}, income {view.income}.",
        *(f"  {value:>3}  {view.resources[key]}" for key, value in view.manufacturing.items()),
    )
