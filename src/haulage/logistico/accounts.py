"""Where each player's money came from and went, by the events alone."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from haulage.core.event import LogEntry
from haulage.logistico.events import Cause, Paid


class Account(NamedTuple):
    totals: Counter[Cause]
    balances: list[int]  # at the start, and after each round


def accounts(opening: Sequence[int], log: Sequence[LogEntry]) -> list[Account]:
    books = [Account(Counter(), [money]) for money in opening]
    for _, entries in groupby(log, key=lambda entry: entry.round):
        for account in books:
            account.balances.append(account.balances[-1])
        for event in (event for entry in entries for event in entry.events):
            if isinstance(event, Paid):
                books[event.seat].totals[event.cause] += event.amount
                books[event.seat].balances[-1] += event.amount
    return books
