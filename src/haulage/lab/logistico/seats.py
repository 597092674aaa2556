"""Who wins, by seat, by number of players, and by bot."""

from collections.abc import Iterator

from haulage.core.words import listed
from haulage.lab import charts
from haulage.lab.logistico.trials import Trials
from haulage.lab.report import Cells, Chart, Figure, Finding, Section, Table, Verdict
from haulage.lab.tally import Tally
from haulage.lab.tournament import Tournament

ORDINALS = ("first", "second", "third", "fourth", "fifth")
SLIGHT = 0.2  # of a fair share: a seat that is surely nearer to it than this is fair enough


def findings(tally: Tally, tournament: Tournament) -> Iterator[Finding]:
    players = len(tournament.bots)
    fair, shares = 1 / players, _shares(tally, "wins", players, among=players)
    seat = max(range(players), key=lambda seat: shares[seat].estimate.value)
    best, measure = shares[seat], f"Wins in the {ORDINALS[seat]} seat"
    spread = f"the seats win {_in_words(shares)}"
    if all(abs(end / fair - 1) < SLIGHT for share in shares for end in share.estimate[1:3]):
        sentence = f"The seats are close to even: with {players} players, {spread}."
        yield Finding("seats-even", Verdict.SOUND, sentence, measure, best)
    elif any(share.estimate.excludes(fair) for share in shares):
        sentence = f"Where you sit matters: with {players} players, {spread}."
        if ("wins when rotating", players, 1) in tally:
            rotated = _in_words(_shares(tally, "wins when rotating", players))
            sentence += f" When a different player starts each round, they win {rotated}."
        yield Finding("seats-uneven", Verdict.FAULT, sentence, measure, best)
    else:
        sentence = f"No seat has a detectable edge, but more games may show one: {spread}."
        yield Finding("seats-unsettled", Verdict.NOTE, sentence, measure, best)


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
    if len(set(tournament.bots)) > 1:
        parts.append(_bots(tally, tournament))
    lead = (
        "The bots take the seats in turn, and a shared win is split. Other rules and numbers of "
        f"players were tried beside each game, with {Trials(tournament).bot} in every seat."
    )
    return Section("Seats", lead, parts)


def _bots(tally: Tally, tournament: Tournament) -> Table:
    rows = [
        (
            name,
            Figure(tally.share(("bot wins", entrant)), share=True),
            Figure(tally.mean(("bot money", entrant))),
            Figure(tally.mean(("bot lead", entrant)), signed=True),
        )
        for entrant, name in enumerate(tournament.bots, 1)
    ]
    return Table("Wins by bot", ("Bot", "Wins", "Logi", "Lead over the average rival"), rows)


def _in_words(shares: list[Figure]) -> str:
    return listed(f"{share.estimate.value:.0%}" for share in shares)


def _shares(tally: Tally, word: str, players: int, among: int = 1) -> list[Figure]:
    return [
        Figure(tally.share((word, players, seat), among), share=True)
        for seat in range(1, players + 1)
    ]
