"""A finished game in figures."""

from collections.abc import Sequence
from typing import NamedTuple

from haulage.core.event import LogEntry
from haulage.core.linechart import Line, line_chart
from haulage.core.svg import Element
from haulage.logistico import View
from haulage.logistico.accounts import Account, accounts
from haulage.logistico.events import Cause

HEADINGS = {
    Cause.DELIVERY: "Deliveries",
    Cause.BONUS_DELIVERY: "With a card",
    Cause.SHOWN_CARD: "Cards shown",
    Cause.SALE: "Sales",
    Cause.ACTIONS: "Actions",
    Cause.STORAGE: "Storage",
}


class Standings(NamedTuple):
    ranked: list[tuple[int, Account]]  # by seat, the richest first
    headings: dict[Cause, str]
    chart: Element


def standings(opening: View, closing: View, log: Sequence[LogEntry]) -> Standings:
    books = accounts([player.money for player in opening.players], log)
    lines = [
        Line(opening.players[seat].name, f"seat-{seat}", account.balances)
        for seat, account in enumerate(books)
    ]
    rounds = ["Start", *map(str, range(opening.round, closing.round + 1))]
    ranked = sorted(enumerate(books), key=lambda seated: -seated[1].balances[-1])
    return Standings(ranked, HEADINGS, line_chart("Money after each round", rounds, lines))
