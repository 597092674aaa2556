from pathlib import Path

from haulage.cli import playtesting as flags
from haulage.cli.output import AsJson, answer
from haulage.cli.playtesting import Run, bots_named, brief_of, game_named, save_game
from haulage.core.files import make_folder
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal


def simulate(
    game: flags.Game,
    games: flags.Games = flags.USUAL_GAMES,
    seed: flags.Seed = 0,
    bots: flags.Bots = "",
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
    """Let bots play whole games or campaigns, and say what they show."""
    from haulage.lab.studies import study_of
    from haulage.lab.tournament import BotFailure

    game, run = game_named(game), Run(games, jobs, scheduler, report, csv, as_json)
    thorough = only is None and bool(report or csv or game == "talathen")
    brief = brief_of(
        game,
        pack,
        start,
        settings,
        seed=seed,
        bots=bots_named(bots),
        rounds=rounds,
        early=early,
        thorough=thorough,
    )
    if only is not None and (report or csv):
        raise Refusal("--only saves one game, so it goes with neither --report nor --csv.")
    study = study_of(game, brief)
    if records:
        make_folder(records)

    def keep(number: int | str, played: Json) -> Path:
        return save_game(records, game, seed, number, played)

    run.warm_up(game, brief)
    try:
        if only is None:
            run.playtest(game, brief, study, keep if records else None)
        else:
            path = keep(only, study.play(only).record())
            advice = 'To see it at the table, choose "Open a saved game" on the home page.'
            answer(as_json, {"file": str(path)}, f"Wrote {path}. {advice}")
    except BotFailure as failure:
        path = keep("failure", failure.record)
        raise Refusal(f"{failure}\nThe position is saved as {path}.") from None
