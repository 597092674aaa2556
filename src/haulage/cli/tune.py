from typing import TYPE_CHECKING, Annotated

import typer

from haulage.cli import playtesting as flags
from haulage.cli.balance import RequestCards, Requests
from haulage.cli.output import AsJson, answer
from haulage.cli.playtesting import Run, bots_named, brief_of, game_named
from haulage.core.refusal import Refusal
from haulage.core.words import listed

if TYPE_CHECKING:
    from haulage.talathen.pack import Pack

Budget = Annotated[
    int | None,
    typer.Option(
        min=1, max=flags.MOST_GAMES, help="The most campaigns to play; by default a minute's worth."
    ),
]


def tune(
    game: flags.Talathen,
    goal: Annotated[
        str | None, typer.Option(help="What to reach. Without it, the goals are listed.")
    ] = None,
    move: Annotated[
        list[str] | None,
        typer.Option(help="A number that may move; by default the goal's usual ones. Repeatable."),
    ] = None,
    games: Budget = None,
    seed: flags.Seed = 0,
    bots: flags.Policy = "",
    pack: flags.PackFile = None,
    settings: flags.Settings = None,
    rounds: flags.Rounds = None,
    early: flags.Early = 1,
    start: flags.Start = None,
    requests: Requests = None,
    request_cards: RequestCards = None,
    report: flags.ReportFile = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Find the smallest change of a campaign's numbers that reaches a goal."""
    from haulage.lab.study import Demand
    from haulage.lab.talathen.goals.question import Search
    from haulage.lab.talathen.what_if import campaign_of, present_pack

    if game_named(game) != "talathen":
        raise Refusal("Only Talathen has goals. To vary a Logistico map, use sweep.")
    demand = Demand(requests, request_cards)
    brief = brief_of(
        "talathen",
        pack,
        start,
        settings,
        seed=seed,
        bots=bots_named(bots),
        rounds=rounds,
        early=early,
        demand=None if demand == Demand() else demand,
    )
    if goal is not None:
        search = Search(brief, games, goal, move or ())
        Run(search.games, jobs, scheduler, report, None, as_json).ask(search)
    elif move or report:
        raise Refusal("Say what to reach, with --goal. Alone, this command lists the goals.")
    else:
        _list_choices(present_pack(campaign_of(brief)), as_json)


def _list_choices(pack: "Pack", as_json: bool) -> None:
    from haulage.lab.talathen.goals.goals import GOALS
    from haulage.lab.talathen.goals.movable import movable

    numbers = movable(pack)
    usual = {key: [n for n in goal.usual if n in numbers] for key, goal in GOALS.items()}
    data = {
        "goals": [{"key": key, "words": GOALS[key].words, "usual": usual[key]} for key in GOALS],
        "numbers": [
            {"key": key, "label": label, "value": value, "range": [values[0], values[-1]]}
            for key, (label, value, values, _) in numbers.items()
        ],
    }
    width = max(map(len, numbers))
    answer(
        as_json,
        data,
        "The goals, for --goal:",
        *(
            f"  {key:{width}}  {goal.words}. Usually moves {listed(usual[key])}."
            for key, goal in GOALS.items()
        ),
        "The numbers, for --move:",
        *(
            f"  {key:{width}}  {label}: {value}, and may be {values[0]} to {values[-1]}."
            for key, (label, value, values, _) in numbers.items()
        ),
    )
