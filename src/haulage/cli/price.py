from contextlib import ExitStack, closing
from typing import Annotated

import typer

from haulage.cli import playtesting as flags
from haulage.cli.output import AsJson
from haulage.cli.playtesting import Run, bots_named, brief_of, game_named
from haulage.core.refusal import Refusal

Cards = Annotated[
    list[str] | None, typer.Option("--card", help="A card to price; by default all. Repeatable.")
]


def price(
    game: Annotated[str, typer.Argument(help="talathen.")],
    cards: Cards = None,
    games: flags.Games = flags.USUAL_GAMES,
    seed: flags.Seed = 0,
    bots: Annotated[str, typer.Option("--bots", "--policy", help="The policy that plays.")] = "",
    pack: flags.PackFile = None,
    settings: flags.Settings = None,
    rounds: flags.Rounds = None,
    early: flags.Early = 1,
    start: flags.Start = None,
    report: flags.ReportFile = None,
    csv: flags.CsvFile = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Find what each card should cost, and list the bargains and the duds."""
    from haulage.lab.raw import RawResults
    from haulage.lab.talathen.prices.question import Prices

    game, run = game_named(game), Run(games, jobs, scheduler, report, csv, as_json, ("cards",))
    if game != "talathen":
        raise Refusal("Only Talathen has cards to price.")
    brief = brief_of(
        game, pack, start, settings, seed=seed, bots=bots_named(bots), rounds=rounds, early=early
    )
    with ExitStack() as stack:
        raw = stack.enter_context(closing(RawResults())) if csv else None
        run.ask(Prices(brief, games, cards or (), raw), raw=raw)
