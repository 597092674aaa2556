"""The changes to try on an economy that is too tight or too generous, the mildest first."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil

from haulage.core.words import listed
from haulage.lab.report import Remedy
from haulage.lab.talathen.shortfalls import Cause
from haulage.talathen.cards import DEALT_DECKS
from haulage.talathen.pack import Pack

STRENGTHS = (1, 2, 4)
AIMS = (0.75, 0.9, 1.3)  # for more income, as shares met. Not every credit goes to a request.
INCOMES = (0.4, 0.2, 0)  # as parts of the price of a round's requests


def loosening(
    pack: Pack, lacked: Mapping[Cause, Sequence[str]], price: float, met: float
) -> list[Remedy]:
    """More of all that was mainly lacked. `price` is that of a round's requests."""

    def income_for(aim: float) -> Remedy:
        return _income(pack.start.income + ceil((aim - met) * price))

    def changes(strength: int, aim: float) -> list[Remedy]:
        goods = (*lacked.get(Cause.RUNS, ()), *lacked.get(Cause.NOT_ON_SALE, ()))
        supply = [
            *_manufacturing(pack, lacked.get(Cause.MANUFACTURING, ()), strength),
            *_local_supply(pack, goods, 2 * strength),
        ]
        if Cause.CREDITS in lacked or not supply:
            return [income_for(aim), *supply]
        # Once the cards can be had, credits may be what is short.
        return [income_for(AIMS[0]), *supply] if strength == STRENGTHS[-1] else supply

    return _distinct(map(changes, STRENGTHS, AIMS))


def tightening(pack: Pack, price: float) -> list[Remedy]:
    """Less income, and no hoard in the treasury. Where that is little to give, dearer cards."""

    def changes(income: int) -> Iterator[Remedy]:
        if income < pack.start.income:
            yield _income(income)
        if pack.start.treasury > price:
            yield Remedy(f"a treasury of {income}", (f"start.treasury={income}",))

    dearer = (Remedy(f"{n} more on every card's cost", (f"cards.*.cost=+{n}",)) for n in STRENGTHS)
    return [*_distinct(changes(round(part * price)) for part in INCOMES), *dearer]


def _income(income: int) -> Remedy:
    return Remedy(f"an income of {income}", (f"start.income={income}",))


def _manufacturing(pack: Pack, resources: Sequence[str], more: int) -> Iterator[Remedy]:
    present = pack.start.manufacturing
    if made := {key: present.get(key, 0) + more for key in pack.resources if key in resources}:
        names = listed(pack.card[key].name for key in made)
        settings = tuple(f"start.manufacturing.{key}={count}" for key, count in made.items())
        yield Remedy(f"manufacturing {more} more of {names}", settings)


def _local_supply(pack: Pack, goods: Sequence[str], more: int) -> Iterator[Remedy]:
    for deck in DEALT_DECKS:
        if any(key in pack.copies[deck] for key in goods):
            boxes = pack.local.of(deck) + more
            yield Remedy(f"{boxes} {deck} cards in the local supply", (f"local.{deck}={boxes}",))


def _distinct(options: Iterable[Iterable[Remedy]]) -> list[Remedy]:
    """Each option's changes as one remedy, without the empty and the repeated."""
    joined = (
        Remedy(" with ".join(c.words for c in each), tuple(s for c in each for s in c.settings))
        for each in map(list, options)
        if each
    )
    return list(dict.fromkeys(joined))
