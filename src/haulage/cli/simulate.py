import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from haulage.cli.bots import bot_name, wait_for_bots
from haulage.cli.output import AsJson, answer
from haulage.core.refusal import Refusal
from haulage.core.words import counted

MOST_GAMES = 1_000_000
MOST_JOBS = 61  # The most that a process pool can have on Windows.


def simulate(
    game: Annotated[str, typer.Argument(help="logistico.")],
    games: Annotated[int, typer.Option(min=1, max=MOST_GAMES, help="How many to play.")] = 20,
    seed: Annotated[int, typer.Option(help="The same seed gives the same results.")] = 0,
    bots: Annotated[
        str,
        typer.Option(help="One for each player: a level, or FILE.py:FUNCTION. They rotate seats."),
    ] = "greedy,greedy,greedy,greedy",
    pack: Annotated[Path | None, typer.Option(help="A pack, instead of the built-in one.")] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=MOST_JOBS, help="Processes; by default one a core.")
    ] = None,
    records: Annotated[Path | None, typer.Option(help="A folder to save each game in.")] = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play whole games, and say who won."""
    from rich.console import Console
    from rich.progress import track

    from haulage import catalog
    from haulage.core.files import make_folder, write_json
    from haulage.lab import batch
    from haulage.lab.tournament import BotFailure, Tournament
    from haulage.logistico.game import GAME, load_pack

    if catalog.known_game(game.lower()) != GAME:
        raise Refusal(f"Only {GAME} can be simulated: {game} has no bots.")
    entrants = tuple(map(bot_name, bots.split(",")))
    tournament = Tournament(load_pack(pack), entrants, seed, records)
    if records:
        make_folder(records)
    wait_for_bots(entrants)
    started, console = time.perf_counter(), Console(stderr=True)
    outcomes = batch.run(tournament.play, games, jobs or min(batch.all_cores(), MOST_JOBS))
    try:
        results = tournament.results(
            track(outcomes, "Playing", games, console=console) if console.is_terminal else outcomes
        )
    except BotFailure as failure:
        path = (records or Path()) / f"logistico-{seed}-failure.json"
        write_json(path, failure.record)
        raise Refusal(f"{failure}\nThe position is saved as {path}.") from None
    seconds = time.perf_counter() - started
    answer(
        as_json,
        {"games": games, "seconds": seconds, "results": results},
        f"{counted(games, 'game')} in {seconds:.1f} s, {results['mean_rounds']:.1f} rounds each.",
        *_standings(results),
    )


def _standings(results: Mapping[str, Any]) -> Iterator[str]:
    width = max(map(len, results["bots"])) + 2
    yield f"  {'bot':<{width}}{'wins':>6}{'95% interval':>19}{'mean Logi':>12}"
    columns = (results[key] for key in ("bots", "win_share", "win_interval", "mean_money"))
    for name, share, (low, high), money in zip(*columns, strict=True):
        yield f"  {name:<{width}}{share:>6.1%}{f'{low:.1%} to {high:.1%}':>19}{money:>12.1f}"
