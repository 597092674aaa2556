"""The kinds of thing in the box."""

from enum import StrEnum


class Colour(StrEnum):
    WHITE = "white"
    GREY = "grey"
    BLACK = "black"
    RED = "red"
    ORANGE = "orange"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    PURPLE = "purple"


class Vehicle(StrEnum):
    """A kind of vehicle, in the order of their turns (L10)."""

    BOAT = "boat"
    PLANE = "plane"
    TRUCK = "truck"


Goods = tuple[Colour, ...]


def with_good(goods: Goods, colour: Colour) -> Goods:
    """The goods and one more, sorted so that equal heaps compare equal."""
    return tuple(sorted((*goods, colour)))


def without_good(goods: Goods, colour: Colour) -> Goods:
    index = goods.index(colour)
    return goods[:index] + goods[index + 1 :]
