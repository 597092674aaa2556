"""The numbers that a search may move, each with its range and its settings."""

from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter
from typing import NamedTuple

from haulage.core.schema import LARGEST_NUMBER
from haulage.core.words import listed, some_of
from haulage.lab.report import Remedy
from haulage.lab.search.trials import Change
from haulage.talathen.pack import Pack
from haulage.talathen.rules import Risk
from haulage.talathen.worlds import Fate

MOST_DICE, MOST_BOXES = 5, 100
MOST_NAMED = 6  # resources, in a sentence


class Movable(NamedTuple):
    label: str
    value: int
    values: range  # its own among them
    change: Callable[[int], Remedy]  # to another of them


def movable(pack: Pack) -> dict[str, Movable]:
    """The numbers that can make a difference to this pack, by key."""

    def plain(
        label: str, path: str, words: str, most: int, least: int = 0, limit: int = LARGEST_NUMBER
    ) -> Movable:
        value = attrgetter(path)(pack)
        return Movable(
            label,
            value,
            range(least, min(max(most, 2 * value), limit) + 1),
            lambda new: Remedy(words.format(f"{new} instead of {value}"), (f"{path}={new}",)),
        )

    numbers = {
        "income": plain("Income", "start.income", "an income of {}", 20),
        "treasury": plain("The treasury", "start.treasury", "a treasury of {}", 30),
        "investment-price": plain(
            "The multiplier in the price of investment",
            "rules.investment_price",
            "a multiplier of {} in the price of investment",
            3,
        ),
        "investment-fee": plain(
            "The fee for investment", "rules.investment_fee", "a fee of {} for investment", 10
        ),
        "investment-yield": plain(
            "The income that an investment adds",
            "rules.investment_yield",
            "a rise in income of {} for each investment",
            4,
            least=1,
        ),
        "financing-fee": plain(
            "The fee for financing", "rules.financing_fee", "a fee of {} for financing", 4
        ),
        "lowest-price": plain(
            "The lowest price of a rise", "rules.lowest_price", "a lowest price of {} for a rise", 4
        ),
        "mental-difficulty": plain(
            "The difficulty of mental rolls",
            "rulings.mental_difficulty",
            "a difficulty of {} for mental rolls",
            4,
            limit=MOST_DICE,
        ),
    }
    if pack.resources:
        numbers["manufacturing-price"] = plain(
            "The multiplier in the price of raising manufacturing",
            "rules.manufacturing_price",
            "a multiplier of {} in the price of raising manufacturing",
            10,
        )
        numbers["manufacturing"] = _manufacturing(pack)
    for deck in (deck for deck, copies in pack.copies.items() if copies):
        numbers[f"{deck}-boxes"] = plain(
            f"The {deck} boxes of the local supply",
            f"local.{deck}",
            f"{{}} {deck} boxes in the local supply",
            8,
            limit=MOST_BOXES,
        )
    if pack.worlds:
        numbers["risk"] = _risk(pack)
        numbers["free-rerolls"] = plain(
            "The free rerolls of each run's despair die",
            "rules.free_rerolls",
            "{} free rerolls of each run's despair die",
            3,
            limit=9,
        )
        numbers |= _capture_weight(pack)
    return {key: number for key, number in numbers.items() if len(number.values) > 1}


def remedy_for(change: Change, numbers: Mapping[str, Movable]) -> Remedy:
    values = dict(change)
    parts = [number.change(values[key]) for key, number in numbers.items() if key in values]
    settings = tuple(setting for part in parts for setting in part.settings)
    return Remedy(listed(part.words for part in parts), settings)


def _manufacturing(pack: Pack) -> Movable:
    """All manufacturing together. What is added goes to the least made, and the reverse."""
    present = dict.fromkeys(pack.resources, 0) | pack.start.manufacturing
    total = sum(present.values())

    def change(new: int) -> Remedy:
        values, step = dict(present), 1 if new > total else -1
        for _ in range(abs(new - total)):
            values[min(values, key=lambda key: step * values[key])] += step
        moved = {key: value for key, value in values.items() if value != present[key]}
        each = some_of([f"{pack.card[key].name} {n}" for key, n in moved.items()], MOST_NAMED)
        return Remedy(
            f"manufacturing of {new} instead of {total} in all ({each})",
            tuple(f"start.manufacturing.{key}={value}" for key, value in moved.items()),
        )

    values = range(max(0, total - 30), min(total + 12, max(total, LARGEST_NUMBER)) + 1)
    return Movable("Manufacturing, of all resources together", total, values, change)


def _risk(pack: Pack) -> Movable:
    """The dice of all three risks, which move together so that they keep their order."""
    dice = {risk: pack.rules.risk.of(risk) for risk in Risk}
    medium = dice[Risk.MEDIUM]

    def change(new: int) -> Remedy:
        moved = {risk: count + new - medium for risk, count in dice.items()}
        now, before = (listed(map(str, each.values())) for each in (moved, dice))
        return Remedy(
            f"{now} difficulty dice instead of {before} for runs of low, medium and high risk",
            tuple(f"rules.risk.{risk}={count}" for risk, count in moved.items()),
        )

    values = range(medium - min(dice.values()), medium + MOST_DICE - max(dice.values()) + 1)
    label = "The difficulty of medium-risk runs, with low and high in step"
    return Movable(label, medium, values, change)


def _capture_weight(pack: Pack) -> Iterator[tuple[str, Movable]]:
    """The weight of the likeliest face that captures, if there is another face to weigh it by."""
    faces = [face for face in pack.despair if face.fate is Fate.CAPTURED]
    if not (face := max(faces, key=attrgetter("weight"), default=None)):
        return
    if not (others := sum(each.weight for each in pack.despair if each is not face)):
        return

    def change(new: int) -> Remedy:
        words = f"a weight of {new} instead of {face.weight} for “{face.name}” on the despair die"
        return Remedy(words, (f"despair.{face.name}.weight={new}",))

    values = range(min(max(2 * others, face.weight), LARGEST_NUMBER) + 1)
    label = "The weight of capture on the despair die"
    yield "capture-weight", Movable(label, face.weight, values, change)
