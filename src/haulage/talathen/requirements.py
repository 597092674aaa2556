"""Requirements: the assets that the command must hold to buy a card."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from haulage.core.faults import Fault
from haulage.core.words import some_of
from haulage.talathen.cards import Card, Kind
from haulage.talathen.keys import strays

MOST_NAMED = 5


def requirement_faults(cards: Sequence[Card]) -> Iterator[Fault]:
    """The requirements of a pack's cards that could never be met."""
    names = {card.key: card.name for card in cards}
    assets = {card.key for card in cards if card.kind is Kind.ASSET}
    for index, card in enumerate(cards):
        for place, key in enumerate(card.requires):
            path = ("cards", index, "requires", place)
            if key not in names:
                for _, reason in strays("", [key], assets, "asset"):
                    yield Fault(path, f"{card.name}: {reason}")
            elif key not in assets:
                yield Fault(path, f"{card.name} requires {names[key]}, which is not an asset.")
    if circle := _circle(cards):
        first, *others = circle
        through = f" by way of {some_of([names[key] for key in others], MOST_NAMED)}"
        yield Fault(
            ("cards", [card.key for card in cards].index(first), "requires"),
            f"{names[first]} requires itself{through if others else ''}, so nobody can buy it.",
        )


def _circle(cards: Sequence[Card]) -> list[str]:
    """Some cards of which each requires the next, and the last the first, if there are any."""
    try:
        TopologicalSorter({card.key: card.requires for card in cards if card.requires}).prepare()
    except CycleError as error:
        return list(reversed(error.args[1][1:]))
    return []
