from functools import partial
from typing import Annotated

import typer

from haulage.cli import playtesting as flags
from haulage.cli.output import AsJson
from haulage.cli.playtesting import Run, bots_named, brief_of, game_named, save_game
from haulage.cli.simulate import simulate
from haulage.core.files import make_folder
from haulage.core.refusal import Refusal

USUAL_GAMES = 130  # With their reruns, that is a minute's worth on two cores.
Cards = Annotated[
    list[str] | None, typer.Option("--card", help="A card to price; by default all. Repeatable.")
]


def price(
    game: flags.Talathen,
    cards: Cards = None,
    games: flags.Games = USUAL_GAMES,
    seed: flags.Seed = 0,
    bots: flags.Policy = "",
    pack: flags.PackFile = None,
    settings: flags.Settings = None,
    rounds: flags.Rounds = None,
    early: flags.Early = 1,
    start: flags.Start = None,
    report: flags.ReportFile = None,
    csv: flags.CsvFile = None,
    records: flags.Records = None,
    only: flags.Only = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Find what each card should cost, and list the bargains and the duds."""
    from haulage.lab.talathen.prices.question import Prices

    game, run = game_named(game), Run(games, jobs, scheduler, report, csv, as_json, ("cards",))
    if game != "talathen":
        raise Refusal("Only Talathen has cards to price.")
    if only is not None:  # The campaigns are those of `simulate`.
        played = game, games, seed, bots, pack, settings, rounds, early, start
        simulate(*played, report=report, csv=csv, records=records, only=only, as_json=as_json)
        return
    brief = brief_of(
        game, pack, start, settings, seed=seed, bots=bots_named(bots), rounds=rounds, early=early
    )
    keep = partial(save_game, records, game, seed) if records else None
    with run.raw_results() as raw:
        question = Prices(brief, games, cards or (), raw, keep)
        if records:
            make_folder(records)
        run.ask(question, raw=raw)
