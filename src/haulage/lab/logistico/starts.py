"""Whether a start place decides the game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from haulage.lab.intervals import Estimate
from haulage.lab.logistico.remedies import hold, last_round, usual_moves
from haulage.lab.report import Figure, Finding, Remedies, Remedy, Section, Table, Verdict
from haulage.lab.tally import Tally
from haulage.lab.tournament import Tournament
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Vehicle
from haulage.logistico.rules import Rules

DECISIVE = 0.5  # of a fair share: a start that moves the chance of winning by more decides too much
MOST_NAMED = 8
MOST_TRIAL_GAMES = 400  # A start is dealt in few games, so its trial takes as many as the report.

Start = tuple[str, str]  # a vehicle and a place


def findings(tally: Tally, tournament: Tournament) -> Iterator[Finding]:
    fair, starts = 1 / len(tournament.bots), _starts(tally, tournament.pack, allowing=True)
    low, high = fair * (1 - DECISIVE), fair * (1 + DECISIVE)

    def where(start: Start) -> str:
        return f"a {start[0]} at {tournament.pack.board.name(start[1])}"

    def finding(kind: str, verdict: Verdict, sentence: str, start: Start) -> Finding:
        figure = Figure(starts[start], share=True)
        return Finding(kind, verdict, sentence, f"Wins with {where(start)}", figure, start[1:])

    decisive = [start for start, wins in starts.items() if wins.low > high or wins.high < low]
    decisive.sort(key=lambda start: -abs(starts[start].value - fair))
    for start in decisive[:MOST_NAMED]:
        vehicle, how = Vehicle(start[0]), "more" if starts[start].low > high else "less"
        sentence = f"Starting with {where(start)} wins far {how} than the fair {fair:.0%}."
        if how == "less" and not tournament.pack.board.links(vehicle, start[1]):
            sentence += f" The map gives the {start[0]} nowhere to go from there."
        tries = Remedies(
            [*_options(tournament.pack.rules, vehicle)],
            partial(Tally.share, key=("wins from", *start)),
            # Surely inside, since a start that was picked out of many falls back by luck alone.
            lambda after: low <= after.low and after.high <= high,
            games=min(tally.games, MOST_TRIAL_GAMES),
            thorough=False,
        )
        yield replace(finding("start-decides", Verdict.FAULT, sentence, start), remedies=tries)
    if decisive:
        return
    if all(low <= wins.low and wins.high <= high for wins in starts.values()):
        sentence = f"No start place decides the game: each wins between {low:.0%} and {high:.0%}."
        furthest = max(starts, key=lambda start: abs(starts[start].value - fair))
        yield finding("starts-even", Verdict.SOUND, sentence, furthest)
    elif any(wins.excludes(fair) for wins in starts.values()):
        best = max(starts, key=lambda start: starts[start].low)
        worst = min(starts, key=lambda start: starts[start].high)
        ends = (f"{starts[start].value:.0%} with {where(start)}" for start in (worst, best))
        sentence = "Start places tilt the game, though none is seen to decide it: wins run from "
        yield finding("starts-tilt", Verdict.NOTE, f"{sentence}{' to '.join(ends)}.", best)
    else:
        sentence = "No start place is seen to decide the game, but it takes more games to be sure."
        likeliest = max(starts, key=lambda start: starts[start].low)
        yield finding("starts-unsettled", Verdict.NOTE, sentence, likeliest)


def _options(rules: Rules, vehicle: Vehicle) -> Iterator[Remedy]:
    """What lets a vehicle leave a bad start sooner, or makes it matter less."""
    yield from usual_moves(rules, vehicle)
    if rules.holds.of(vehicle) > 1:
        yield hold(vehicle, 1)
    if rules.last_round_discs:
        yield last_round(rules.last_round_discs // 3)


def section(tally: Tally, tournament: Tournament) -> Section:
    name = tournament.pack.board.name
    starts = sorted(_starts(tally, tournament.pack).items(), key=lambda start: -start[1].value)
    rows = [
        (f"{vehicle.title()} at {name(place)}", str(wins.games), Figure(wins, share=True))
        for (vehicle, place), wins in starts
    ]
    lead = "Among so many, some stand out by chance. The findings allow for that."
    return Section(
        "Start places", lead, [Table("The best first", ("Start", "Games", "Wins"), rows)]
    )


def _starts(tally: Tally, pack: Pack, allowing: bool = False) -> dict[Start, Estimate]:
    dealt = [
        (vehicle.value, place)
        for vehicle in Vehicle
        for place in pack.board.stops(vehicle)
        if ("wins from", vehicle.value, place) in tally
    ]
    among = len(dealt) if allowing else 1
    return {start: tally.share(("wins from", *start), among) for start in dealt}
