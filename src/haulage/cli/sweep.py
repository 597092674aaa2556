from dataclasses import replace
from typing import Annotated

import typer

from haulage.cli import playtesting as flags
from haulage.cli.balance import RequestCards, Requests
from haulage.cli.output import AsJson
from haulage.cli.playtesting import Run, bots_named, brief_of, game_named, pack_named
from haulage.core.refusal import Refusal

MOST_VARIATIONS = 60
VARY = "NAME=A,B or NAME=LOW..HIGH or NAME=+MORE; a switch alone is flipped. Repeatable."


def sweep(
    game: flags.Game,
    vary: Annotated[list[str] | None, typer.Option(help=VARY)] = None,
    against: Annotated[list[str] | None, typer.Option(help="Another pack. Repeatable.")] = None,
    against_bots: Annotated[
        list[str] | None, typer.Option(help="Other bots, or another policy. Repeatable.")
    ] = None,
    against_seed: Annotated[
        int | None, typer.Option(help="The same pack on another seed, to see what luck does.")
    ] = None,
    games: flags.Games = flags.USUAL_GAMES,
    seed: flags.Seed = 0,
    bots: flags.Bots = "",
    pack: flags.PackFile = None,
    settings: flags.Settings = None,
    rounds: flags.Rounds = None,
    early: flags.Early = 1,
    start: flags.Start = None,
    requests: Requests = None,
    request_cards: RequestCards = None,
    report: flags.ReportFile = None,
    csv: flags.CsvFile = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Vary a pack, or compare it with another, on the same seeds."""
    from haulage.lab.dials import variations
    from haulage.lab.studies import pack_of
    from haulage.lab.study import Demand
    from haulage.lab.sweep import Sweep

    game, run = game_named(game), Run(games, jobs, scheduler, report, csv, as_json)
    if start and against:
        raise Refusal("A campaign plays on with its own pack, so --from takes no --against.")
    demand = None if requests is request_cards is None else Demand(requests, request_cards)
    if demand and game != "talathen":
        raise Refusal("Only talathen has requests.")
    brief = brief_of(
        game,
        pack,
        start,
        settings,
        seed=seed,
        bots=bots_named(bots),
        rounds=rounds,
        early=early,
        thorough=False,
        demand=demand,
    )
    own = pack_of(brief)
    varied = (each for typed in vary or () for each in variations(own, typed).items())
    briefs = {label: brief.what_if(setting) for label, setting in varied}
    for name in against or ():
        briefs[f"the pack {name}"] = replace(brief, pack=pack_named(game, name))
    briefs |= {f"{who} playing": replace(brief, bots=bots_named(who)) for who in against_bots or ()}
    if against_seed is not None:
        briefs[f"seed {against_seed}"] = replace(brief, seed=against_seed)
    if not briefs:
        raise Refusal("Say what to compare, with --vary NAME=VALUE or --against PACK.")
    if len(briefs) > MOST_VARIATIONS:
        raise Refusal(f"These are {len(briefs)} variations, and the limit is {MOST_VARIATIONS}.")
    study = Sweep.of(game, brief, briefs)
    run.warm_up(game, brief)
    run.playtest(game, brief, study)
