"""The pieces' shapes, each centred on the origin.

A good is a solid square crate. A demand is a round, hollow speech bubble that asks for one.
"""

from collections.abc import Iterator
from functools import cache
from math import ceil

from haulage.core.svg import Element, Value, element
from haulage.logistico.drawing.geometry import Box
from haulage.logistico.drawing.vehicles import MODELS
from haulage.logistico.pieces import Colour, Goods, Vehicle

# So that no colour has to be told by eye alone.
SYMBOLS = {
    Colour.WHITE: "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0z",
    Colour.GREY: "M-7-6h14v4h-14zM-7 2h14v4h-14z",
    Colour.BLACK: "M0-8 7 0 0 8-7 0z",
    Colour.RED: "M0 7-7 0A4 4 0 0 1 0-4A4 4 0 0 1 7 0z",
    Colour.ORANGE: "M0-7 7.5 6h-15z",
    Colour.YELLOW: "M0-8 2.2-2.7 8-2.3 3.6 1.5 5 7 0 4-5 7-3.6 1.5-8-2.3-2.2-2.7z",
    Colour.GREEN: "M-2.5-7h5v4.5h4.5v5h-4.5v4.5h-5v-4.5h-4.5v-5h4.5z",
    Colour.BLUE: "M0-8Q6 0 5.5 2.5A5.5 5.5 0 0 1-5.5 2.5Q-6 0 0-8z",
    Colour.PURPLE: "M3-7A7.3 7.3 0 1 0 6 4.5A6 6 0 0 1 3-7z",
}
CRATE_SIDE = 31
BUBBLE = "M-14.2 7.4A16 16 0 1 1-7.4 14.2L-16.5 16.5z"
AIRLINER = (
    "M0-9q1.4 0 1.4 2.4v3.4L8.4 1.2v1.9L1.4.9v4.2l2.1 1.7v1.4L0 7.3l-3.5.9V6.8l2.1-1.7V.9"
    "l-7 2.2V1.2l7-4.4v-3.4Q-1.4-9 0-9z"
)
AIRFIELD_SIZE = (56, 20)
PRICE_LETTERS = 3  # A longer price is squeezed into its tag.


def placed(
    *shapes: Element | None, x: float, y: float, scale: float = 1, **attributes: Value
) -> Element:
    transform = f"translate({x:.1f} {y:.1f})" + ("" if scale == 1 else f" scale({scale:.3f})")
    return element("g", *shapes, transform=transform, **attributes)


@cache
def crate(colour: Colour) -> Element:
    return element(
        "g",
        element("rect", x=-21, y=-21, width=42, height=42, rx=9, class_="halo"),
        element("rect", x=-14.5, y=-14.5, width=29, height=29, rx=2.5, class_="boards"),
        _path("sunlit", "M-13.7-13.7h27.4L10.5-10.5h-21v21l-3.2 3.2z"),
        _path("shade", "M13.7 13.7h-27.4l3.2-3.2h21v-21l3.2-3.2z"),
        _path("symbol", SYMBOLS[colour]),
        class_=f"crate {colour}",
        data_good=colour,
    )


@cache
def disc(colour: Colour) -> Element:
    return element(
        "g",
        element("circle", r=23, class_="halo"),
        _path("bubble", BUBBLE),
        element("circle", r=11.5, class_="hollow"),
        _path("symbol", SYMBOLS[colour]),
        class_=f"disc {colour}",
        data_wants=colour,
    )


def vehicle(kind: Vehicle, seat: int, cargo: Goods = ()) -> Element:
    crates = _stacked(cargo, MODELS[kind].hold) if cargo else ()
    return element("g", _body(kind), *crates, class_=f"vehicle seat-{seat}")


def due_marker() -> Element:
    return element("rect", x=-28.5, y=-19.5, width=57, height=39, rx=9, class_="due")


def airfield() -> Element:
    """A runway from above. The sign on its apron is flat and white, so it is no one's plane."""
    return element(
        "g",
        _path("tarmac", "M-10.6-6H27.5V6H-10.6a9.5 9.5 0 1 1 0-12z"),
        _path("thresholds", "M-4.5-4.2v8.4M23.5-4.2v8.4"),
        _path("centre-line", "M.5 0h18"),
        element("path", d=AIRLINER, transform="translate(-18) rotate(45) scale(.9)", class_="sign"),
        class_="airfield",
    )


def bonus_flag() -> Element:
    return element(
        "g",
        element("rect", x=-8, y=-17, width=16, height=34),  # easier to click than the pole
        _path("pole", "M-7-16.5h2v33h-2z"),
        _path("banner", "M-5-15.5H8l-4 7 4 7H-5z"),
        class_="bonus-flag",
    )


def price(text: str) -> Element:
    squeezed: dict[str, Value] = {"textLength": 32, "lengthAdjust": "spacingAndGlyphs"}
    return element(
        "g",
        element("rect", x=-19, y=-10, width=38, height=20, rx=10),
        element("text", text, y=5, **(squeezed if len(text) > PRICE_LETTERS else {})),
        class_="price",
    )


def warning() -> Element:
    """A sign for the corner of a price tag."""
    shapes = _path("triangle", "M0-9 9.5 7.5h-19z"), _path("exclamation", "M0-3v4.5M0 4.6v.1")
    return placed(*shapes, x=-26, y=-9, class_="warning")


def figure(text: str, look: str) -> Element:
    """A label that hangs on a disc."""
    width = 14 + 8 * len(text)
    return element(
        "g",
        element("rect", x=-width / 2, y=11, width=width, height=23, rx=6),
        element("text", text, y=28),
        class_=f"figure {look}",
    )


def standalone(shape: Element, width: int = 38) -> Element:
    """One piece as a picture of its own, to stand in a line of text."""
    box = f"{-width / 2:g} -19 {width} 38"
    return element("svg", shape, viewBox=box, class_="logistico-piece", aria_hidden="true")


@cache
def small_crate(colour: Colour) -> Element:
    return standalone(crate(colour))


@cache
def small_flag() -> Element:
    return standalone(bonus_flag(), 18)


@cache
def small_vehicle(kind: Vehicle, seat: int) -> Element:
    return standalone(vehicle(kind, seat), 56)


@cache
def _body(kind: Vehicle) -> Element:
    parts = MODELS[kind].parts
    # One edge round the whole vehicle lifts it off any ground.
    edge = (_path("cutout", data) for paint, data in parts if paint in ("livery", "tyre"))
    return element("g", *edge, *(_path(paint, data) for paint, data in parts))


def _stacked(cargo: Goods, hold: Box) -> Iterator[Element]:
    """From the floor up, in as many columns as leaves the crates largest."""
    width, height = hold.right - hold.left, hold.bottom - hold.top
    side, columns = max(
        (min(width / columns, height / ceil(len(cargo) / columns), width / 2), columns)
        for columns in range(1, len(cargo) + 1)
    )
    for index, colour in enumerate(cargo):
        tier, column = divmod(index, columns)
        x = hold.left + width / 2 + (column - (columns - 1) / 2) * side
        y = hold.bottom - (tier + 0.5) * side
        yield placed(crate(colour), x=x, y=y, scale=side / CRATE_SIDE)


def _path(paint: str, data: str) -> Element:
    return element("path", d=data, class_=paint)
