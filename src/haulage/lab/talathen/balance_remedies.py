"""The changes to try on an economy that is too tight or too generous, the mildest first."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil

from haulage.core.schema import LARGEST_NUMBER
from haulage.core.words import counted, listed
from haulage.lab.report import Remedy
from haulage.lab.talathen.shortfalls import Cause
from haulage.talathen.cards import DEALT_DECKS
from haulage.talathen.pack import Pack

AIM = 0.7  # of requests met
STRENGTHS = (1, 2, 4)
INCOMES = (0.3, 0.15, 0)  # as parts of the price of a round's requests


def loosening(
    pack: Pack, lacked: Mapping[Cause, Sequence[str]], price: float, met: float
) -> list[Remedy]:
    """More of all that was mainly lacked. `price` is that of a round's requests."""

    def changes(strength: int) -> Iterator[Remedy]:
        if Cause.CREDITS in lacked:
            more = strength * ceil((AIM - met) * price)
            yield _income(min(pack.start.income + more, LARGEST_NUMBER))
        yield from _manufacturing(pack, lacked.get(Cause.MANUFACTURING, ()), strength)
        goods = (*lacked.get(Cause.RUNS, ()), *lacked.get(Cause.NOT_ON_SALE, ()))
        for deck in DEALT_DECKS:
            if any(key in pack.copies[deck] for key in goods):
                boxes = pack.local.of(deck) + 2 * strength
                words = f"{counted(boxes, f'{deck} card')} in the local supply"
                yield Remedy(words, (f"local.{deck}={boxes}",))

    return _distinct(changes(strength) for strength in STRENGTHS)


def tightening(pack: Pack, price: float) -> list[Remedy]:
    """Less income, and no more in the treasury than a round's requests come to."""

    def changes(income: int) -> Iterator[Remedy]:
        if income < pack.start.income:
            yield _income(income)
        if pack.start.treasury > price:
            yield Remedy(f"a treasury of {income}", (f"start.treasury={income}",))

    return _distinct(changes(round(part * price)) for part in INCOMES)


def _income(income: int) -> Remedy:
    return Remedy(f"an income of {income}", (f"start.income={income}",))


def _manufacturing(pack: Pack, resources: Sequence[str], more: int) -> Iterator[Remedy]:
    if keys := [key for key in pack.resources if key in resources]:
        names = listed(pack.card[key].name for key in keys)
        made = pack.start.manufacturing
        settings = (f"start.manufacturing.{key}={made.get(key, 0) + more}" for key in keys)
        yield Remedy(f"manufacturing {more} more of {names}", tuple(settings))


def _distinct(options: Iterable[Iterable[Remedy]]) -> list[Remedy]:
    """Each option's changes as one remedy, without the empty and the repeated."""
    joined = (
        Remedy(" with ".join(c.words for c in each), tuple(s for c in each for s in c.settings))
        for each in map(list, options)
        if each
    )
    return list(dict.fromkeys(joined))
