"""Changes to cards, as the remedies that the lab tries."""

from collections.abc import Iterable, Mapping, Sequence

from haulage.core.schema import LARGEST_NUMBER
from haulage.core.words import listed
from haulage.lab.report import Remedy
from haulage.talathen.cards import Card, Kind
from haulage.talathen.pack import Pack

MOST_NAMED = 12  # cards in a finding, and in its remedy


def setting(card: Card, path: str, value: int) -> str:
    return f"cards.{card.name}.{path}={min(value, LARGEST_NUMBER)}"


def new_numbers(written: Pack, number: str, values: Mapping[str, int]) -> Remedy:
    """A new cost or worth for each of these cards. A new cost leaves a worth as it was."""
    settings = []
    for key, value in values.items():
        card = written.card[key]
        settings.append(setting(card, number, value))
        if number == "cost" and card.kind is Kind.GOODS and card.worth is None:
            settings.append(setting(card, "worth", card.cost))
    each = (f"{value} for {written.card[key].name}" for key, value in values.items())
    return Remedy(f"a {number} of {listed(each)}", tuple(settings))


def together(remedies: Sequence[Remedy]) -> Remedy:
    settings = (each for remedy in remedies for each in remedy.settings)
    return Remedy(listed(remedy.words for remedy in remedies), tuple(settings))


def distinct(remedies: Iterable[Remedy]) -> list[Remedy]:
    """The remedies that change anything, each once."""
    return [remedy for remedy in dict.fromkeys(remedies) if remedy.settings]
