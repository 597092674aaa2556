"""How long games last, how they end, and what is scored."""

from collections.abc import Iterator

from haulage.core.words import counted
from haulage.lab import charts
from haulage.lab.report import Chart, Figure, Finding, Section, Table, Verdict
from haulage.lab.tally import Key, Tally
from haulage.lab.tournament import Tournament

TOO_OFTEN = 0.1  # of games, to end only because the income table does


def findings(tally: Tally, tournament: Tournament) -> Iterator[Finding]:
    rules, stalled = tournament.pack.rules, tally.share("last income row")
    if stalled.low > TOO_OFTEN:
        sentence = (
            f"Games drag on to round {len(rules.income)}, where the income table ends: too many "
            "discs are out of reach, or not worth the journey."
        )
        figure = Figure(stalled, share=True)
        yield Finding("games-stall", Verdict.FAULT, sentence, "Games that end so", figure)
    short, long = (int(tally.quantile("rounds", part)) for part in (0.05, 0.95))
    span = counted(long, "round") if short == long else f"{short} to {long} rounds"
    sentence = f"At least nine games in ten last {span}."
    yield Finding("length", Verdict.NOTE, sentence, "Mean rounds", Figure(tally.mean("rounds")))
    winning, margin = Figure(tally.mean("winning score")), Figure(tally.mean("margin"))
    sentence = f"On average the winner ends with {winning.value} Logi, {margin.value} ahead."
    yield Finding("scores", Verdict.NOTE, sentence, "Winning score", winning)
    gained = tally.mean("mean score")
    if gained.high < rules.starting_money:
        sentence = f"The average player ends with less than the {rules.starting_money} Logi dealt."
        yield Finding("no-profit", Verdict.FAULT, sentence, "Mean score", Figure(gained))


def section(tally: Tally, tournament: Tournament) -> Section:
    rules, players = tournament.pack.rules, len(tournament.bots)
    stalled = tally.share("last income row")
    cleared = stalled._replace(value=1 - stalled.value, low=1 - stalled.high, high=1 - stalled.low)
    endings = [
        (f"Games that end with the discs down to {rules.last_round_discs}", Figure(cleared, True)),
        (f"Games that reach round {len(rules.income)}, the last", Figure(stalled, True)),
        *_means(tally, {"Discs left at the end": "discs left"}),
        *_means(
            tally,
            {
                f"Rounds with {count} players": ("rounds with", count)
                if count != players
                else "rounds"
                for count in range(rules.fewest_players, rules.most_players + 1)
            },
        ),
    ]
    scores: dict[str, Key] = {"The winner": "winning score", "The last": "lowest score"}
    scores |= {f"Seat {seat}": ("score", seat) for seat in range(1, players + 1)}
    scores["The first seat's lead on the average rival"] = "first seat's lead"
    spreads = {"Rounds": "rounds", "Winning score": "winning score", "Winning margin": "margin"}
    return Section(
        "Length and scores",
        "",
        [
            *(Chart(title, charts.histogram(title, tally, key)) for title, key in spreads.items()),
            Table("How games end", ("Measure", "Mean"), endings),
            Table("Final scores", ("Whose", "Logi"), list(_means(tally, scores))),
        ],
    )


def _means(tally: Tally, keys: dict[str, Key]) -> Iterator[tuple[str, Figure]]:
    return ((label, Figure(tally.mean(key))) for label, key in keys.items() if key in tally)
