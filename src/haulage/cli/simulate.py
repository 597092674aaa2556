import time
from pathlib import Path
from typing import Annotated

import typer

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
        str, typer.Option(help="One for each player. They rotate through the seats.")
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
    from haulage.core.files import make_folder
    from haulage.lab import batch
    from haulage.lab.tournament import Tournament
    from haulage.logistico.game import GAME, load_pack

    if catalog.known_game(game.lower()) != GAME:
        raise Refusal(f"Only {GAME} can be simulated: {game} has no bots.")
    entrants = tuple(name.strip().lower() for name in bots.split(","))
    tournament = Tournament(load_pack(pack), entrants, seed, records)
    if records:
        make_folder(records)
    started, console = time.perf_counter(), Console(stderr=True)
    outcomes = batch.run(tournament.play, games, jobs or min(batch.all_cores(), MOST_JOBS))
    results = tournament.results(
        track(outcomes, "Playing", games, console=console) if console.is_terminal else outcomes
    )
    seconds = time.perf_counter() - started
    rows = zip(entrants, results["win_share"], results["mean_money"], strict=True)
    answer(
        as_json,
        {"games": games, "seconds": seconds, "results": results},
        f"{counted(games, 'game')} in {seconds:.1f} s, {results['mean_rounds']:.1f} rounds each.",
        f"  {'bot':<10}{'wins':>8}{'mean Logi':>12}",
        *(f"  {name:<10}{share:>8.1%}{money:>12.1f}" for name, share, money in rows),
    )
