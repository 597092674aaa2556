from dataclasses import replace
from typing import Annotated

import typer

from haulage.cli import playtesting as flags
from haulage.cli.output import AsJson
from haulage.cli.playtesting import Run, bots_named, game_named, pack_named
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
    report: flags.ReportFile = None,
    csv: flags.CsvFile = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Vary a pack, or compare it with another, on the same seeds."""
    from haulage.lab.dials import variations
    from haulage.lab.study import Brief
    from haulage.lab.sweep import Sweep

    game, run = game_named(game), Run(games, jobs, scheduler, report, csv, as_json)
    own = pack_named(game, pack, settings)
    brief = Brief(own, seed, bots_named(bots), rounds, early=early, thorough=False)
    packs = [each for typed in vary or () for each in variations(own, typed)]
    packs += [(f"the pack {name}", pack_named(game, name, settings)) for name in against or ()]
    briefs = {label: replace(brief, pack=other) for label, other in packs}
    briefs |= {f"{who} playing": replace(brief, bots=bots_named(who)) for who in against_bots or ()}
    if against_seed is not None:
        briefs[f"seed {against_seed}"] = replace(brief, seed=against_seed)
    if not briefs:
        raise Refusal("Say what to compare, with --vary NAME=VALUE or --against PACK.")
    if len(briefs) > MOST_VARIATIONS:
        raise Refusal(f"These are {len(briefs)} variations, and the limit is {MOST_VARIATIONS}.")
    study = Sweep.of(game, brief, briefs)
    run.warm_up(game, brief)
    run.play(study)
