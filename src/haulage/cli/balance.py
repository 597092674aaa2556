from typing import Annotated

import typer

from haulage.cli import playtesting as flags
from haulage.cli.output import AsJson
from haulage.cli.playtesting import Run, bots_named, brief_of, game_named
from haulage.core.refusal import Refusal

Requests = Annotated[int | None, typer.Option(help="How many requests are filed in each round.")]
RequestCards = Annotated[int | None, typer.Option(help="How many cards each request asks for.")]


def balance(
    game: flags.Talathen,
    games: flags.Games = flags.USUAL_GAMES,
    seed: flags.Seed = 0,
    bots: flags.Policy = "",
    pack: flags.PackFile = None,
    settings: flags.Settings = None,
    rounds: flags.Rounds = None,
    start: flags.Start = None,
    requests: Requests = None,
    request_cards: RequestCards = None,
    report: flags.ReportFile = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Say whether an economy is too generous or too tight, by the requests that it meets."""
    from haulage.lab.study import Demand
    from haulage.lab.talathen.balance.question import Balance

    if (game := game_named(game)) != "talathen":
        raise Refusal("Only Talathen has requests to judge an economy by.")
    run = Run(games, jobs, scheduler, report, None, as_json)
    demand = Demand(requests, request_cards)
    brief = brief_of(
        game, pack, start, settings, seed=seed, bots=bots_named(bots), rounds=rounds, demand=demand
    )
    run.ask(Balance(brief, games))
