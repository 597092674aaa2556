"""Who wins, by seat, by number of players, and by bot."""

from collections.abc import Iterator

from haulage.core.words import listed
from haulage.lab import charts
from haulage.lab.intervals import Estimate
from haulage.lab.logistico.remedies import last_round
from haulage.lab.logistico.trials import Trials
from haulage.lab.report import (
    Cells,
    Chart,
    Figure,
    Finding,
    Remedies,
    Remedy,
    Section,
    Table,
    Verdict,
)
from haulage.lab.tally import Tally
from haulage.lab.tournament import Tournament
from haulage.logistico.rules import Rules

ORDINALS = ("first", "second", "third", "fourth", "fifth")
SLIGHT = 0.2  # of a fair share: a seat that is surely nearer to it than this is fair enough
TRIAL_SCALE = 6  # This over an edge squared is about the games that can show it to be gone.
FEWEST_IN_TRIAL, MOST_IN_TRIAL = 80, 400
ROTATING = Remedy("a different player starting each round", ("rules.rotating_start=yes",))


def findings(tally: Tally, tournament: Tournament) -> Iterator[Finding]:
    players, rules = len(tournament.bots), tournament.pack.rules
    fair, shares = 1 / players, _shares(tally, "wins", players, among=players)
    spread = f"the seats win {_in_words(shares)}"

    def furthest(tally: Tally) -> Estimate:
        wins = (share.estimate for share in _shares(tally, "wins", players, among=players))
        return max(wins, key=lambda share: abs(share.value - fair))

    def slight(share: float) -> bool:
        return abs(share / fair - 1) < SLIGHT

    def uneven(share: Estimate) -> bool:
        return share.excludes(fair) and not slight(share.value)

    figure, measure = Figure(furthest(tally), share=True), "Wins in the seat furthest from fair"
    if all(slight(end) for share in shares for end in share.estimate[1:3]):
        sentence = f"The seats are close to even: with {players} players, {spread}."
        yield Finding("seats-even", Verdict.SOUND, sentence, measure, figure)
    elif uneven(figure.estimate):
        best = max(range(players), key=lambda seat: shares[seat].estimate.value)
        sentence = f"Where you sit matters: with {players} players, {spread}."
        sentence += _advantages(rules, players, best)
        edge = abs(figure.estimate.value - fair)

        def mended(after: Estimate) -> bool:
            return not uneven(after) and fair - edge < after.low and after.high < fair + edge

        games = min(max(FEWEST_IN_TRIAL, round(TRIAL_SCALE / edge**2)), MOST_IN_TRIAL)
        tries = Remedies([*_options(rules, players, best)], furthest, mended, games, thorough=False)
        yield Finding("seats-uneven", Verdict.FAULT, sentence, measure, figure, remedies=tries)
    else:
        sentence = f"No seat is seen to have a large edge, but more games may show one: {spread}."
        yield Finding("seats-unsettled", Verdict.NOTE, sentence, measure, figure)


def _advantages(rules: Rules, players: int, seat: int) -> str:
    """What the rules give to the seat that wins most."""
    money, given = rules.money_by_seat(players), []
    if money[seat] > min(money):
        given.append(f"is dealt {money[seat] - min(money)} Logi more than the poorest")
    if seat == 0 and not rules.rotating_start:
        given.append("starts every round")
    return f" The {ORDINALS[seat]} seat {listed(given)}." if given else ""


def _options(rules: Rules, players: int, best: int) -> Iterator[Remedy]:
    money = rules.money_by_seat(players)
    changes = [] if rules.rotating_start else [ROTATING]
    if len(set(money)) > 1:
        row = [len(extras) for extras in rules.seat_money].index(players)
        equal = Remedy("the same money for every seat", (f"rules.seat_money.{row}.*=0",))
        changes.insert(0 if money[best] > min(money) else len(changes), equal)
    yield from changes
    if len(changes) < 2 and rules.last_round_discs:  # More rounds share the start out better.
        changes.append(last_round(rules.last_round_discs // 3))
    elif len(changes) < 2:
        return
    words = listed(change.words for change in changes)
    yield Remedy(words, tuple(each for change in changes for each in change.settings))


def section(tally: Tally, tournament: Tournament) -> Section:
    players, parts = len(tournament.bots), list[Chart | Table]()
    counts = [count for count in range(2, len(ORDINALS) + 1) if ("wins", count, 1) in tally]
    for word, title in (
        ("wins", f"Wins by seat, {players} players"),
        ("wins when rotating", "If a different player starts each round"),
    ):
        if (word, players, 1) in tally:
            named = zip(map(str.title, ORDINALS), _shares(tally, word, players), strict=False)
            drawing = charts.bars(title, dict(named), mark=1 / players, reach=1)
            parts.append(Chart(title, drawing, "The dashed line is a fair share."))
    rows: list[Cells] = [
        (str(count), *_shares(tally, "wins", count), *[""] * (counts[-1] - count))
        for count in counts
    ]
    headings = ("Players", *map(str.title, ORDINALS[: counts[-1]]))
    parts.append(Table("Wins by seat and number of players", headings, rows))
    parts.append(_standings(tally, tournament))
    lead = "The bots take the seats in turn, and a shared win is split."
    if "same winner" in tally:
        lead += (
            " Other rules and numbers of players were tried beside each game, with "
            f"{Trials(tournament).bot} in every seat."
        )
    return Section("Seats", lead, parts)


def _standings(tally: Tally, tournament: Tournament) -> Table:
    rows = [
        (
            name,
            Figure(tally.share(("bot wins", entrant)), share=True),
            Figure(tally.mean(("bot money", entrant))),
            Figure(tally.mean(("bot lead", entrant)), signed=True),
        )
        for entrant, name in enumerate(tournament.bots, 1)
    ]
    note = "A lead is in Logi, over the average rival."
    return Table("Wins by bot", ("Bot", "Wins", "Mean Logi", "Lead"), rows, note, printed=True)


def _in_words(shares: list[Figure]) -> str:
    return listed(f"{share.estimate.value:.0%}" for share in shares)


def _shares(tally: Tally, word: str, players: int, among: int = 1) -> list[Figure]:
    return [
        Figure(tally.share((word, players, seat), among), share=True)
        for seat in range(1, players + 1)
    ]
