"""The changes to a pack that several findings try as remedies."""

from collections.abc import Iterable, Mapping, Sequence

from haulage.core.schema import LARGEST_NUMBER
from haulage.core.words import counted, listed
from haulage.lab.report import Remedy
from haulage.talathen.cards import Card, Deck, Kind
from haulage.talathen.pack import Pack

MOST_NAMED = 12  # cards in a finding, and in its remedy
MOST_SETTINGS = 100  # in a remedy, since each takes a reading of the whole pack


def setting(card: Card, path: str, value: int) -> str:
    return f"cards.{card.name}.{path}={min(value, LARGEST_NUMBER)}"


def new_numbers(written: Pack, number: str, values: Mapping[str, int], words: str = "") -> Remedy:
    """A new cost or worth for each of these cards. A new cost leaves a worth as it was."""
    settings = []
    for key, value in list(values.items())[:MOST_SETTINGS]:
        card = written.card[key]
        settings.append(setting(card, number, value))
        if number == "cost" and card.kind is Kind.GOODS and card.worth is None:
            settings.append(setting(card, "worth", card.cost))
    each = (f"{value} for {written.card[key].name}" for key, value in values.items())
    words = words or f"a {number} of {listed(each)}"
    if len(values) > MOST_SETTINGS:
        words += f" (on {MOST_SETTINGS} cards, to begin with)"
    return Remedy(words, tuple(settings))


def leaving_out(cards: Sequence[Card]) -> Remedy:
    settings = tuple(setting(card, "copies", 0) for card in cards)
    return Remedy(f"leaving out {listed(card.name for card in cards)}", settings)


def local_boxes(deck: Deck, more: int) -> Remedy:
    boxes = counted(more, f"more {deck} box", f"more {deck} boxes")
    return Remedy(f"{boxes} in the local supply", (f"local.{deck}=+{more}",))


def incomes(*values: int) -> list[Remedy]:
    return [Remedy(f"an income of {n}", (f"start.income={n}",)) for n in dict.fromkeys(values)]


def together(*remedies: Remedy) -> Remedy:
    settings = (each for remedy in remedies for each in remedy.settings)
    return Remedy(listed(remedy.words for remedy in remedies), tuple(settings))


def distinct(remedies: Iterable[Remedy]) -> list[Remedy]:
    """The remedies that change anything, each once."""
    return [remedy for remedy in dict.fromkeys(remedies) if remedy.settings]
