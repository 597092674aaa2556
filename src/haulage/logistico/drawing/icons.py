"""The pieces' shapes, each centred on the origin. A good is a crate, and a demand a ring."""

from haulage.core.svg import Element, Value, element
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
BODIES = {
    Vehicle.BOAT: "M-24 1h7v-13h10v6h3v7h29l-9 13h-35z",
    Vehicle.PLANE: (
        "M22 0Q20-4 14-4H7L-4-18h-6l5 14h-9l-4-6h-4l2 10-2 10h4l4-6h9l-5 14h6L7 4h7Q20 4 22 0z"
    ),
    Vehicle.TRUCK: ("M-22-12h27v5h10l7 9v7h-4a5.5 5.5 0 0 1-11 0h-14a5.5 5.5 0 0 1-11 0h-4z"),
}
CARGO_SCALE = 0.56
CARGO_STEP = 16


def placed(
    *shapes: Element | None, x: float, y: float, scale: float = 1, **attributes: Value
) -> Element:
    transform = f"translate({x:.1f} {y:.1f})" + ("" if scale == 1 else f" scale({scale:.2f})")
    return element("g", *shapes, transform=transform, **attributes)


def crate(colour: Colour) -> Element:
    box = element("rect", x=-14, y=-14, width=28, height=28, rx=3)
    return element("g", box, element("path", d=SYMBOLS[colour]), class_=f"crate {colour}")


def disc(colour: Colour) -> Element:
    return element(
        "g",
        element("circle", r=17, class_="rim"),
        element("circle", r=13.5, class_="ring"),
        element("path", d=SYMBOLS[colour]),
        class_=f"disc {colour}",
    )


def vehicle(kind: Vehicle, seat: int, cargo: Goods = ()) -> Element:
    step = min(CARGO_STEP, 4 * CARGO_STEP / max(len(cargo), 1))
    crates = (
        placed(crate(colour), x=(index - (len(cargo) - 1) / 2) * step, y=20, scale=CARGO_SCALE)
        for index, colour in enumerate(cargo)
    )
    body = element("path", d=BODIES[kind], class_="body")
    return element("g", body, *crates, class_=f"vehicle seat-{seat}")


def airfield() -> Element:
    strip = element("rect", x=-24, y=-11, width=48, height=22, rx=11)
    plane = element("path", d=BODIES[Vehicle.PLANE], transform="scale(.48)")
    return element("g", element("title", "Airfield"), strip, plane, class_="airfield")


def bonus_flag() -> Element:
    grip = element("rect", x=-4, y=-16, width=24, height=32)  # easier to click than the pole
    return element("g", grip, element("path", d="M0 14V-14L18-7 3-1V14z"), class_="bonus-flag")


def price(text: str) -> Element:
    tag = element("rect", x=-24, y=-12, width=48, height=24, rx=12)
    return element("g", tag, element("text", text, y=6), class_="price")


def standalone(shape: Element, width: int = 38) -> Element:
    """One piece as a picture of its own, to stand in a line of text."""
    box = f"{-width / 2:g} -19 {width} 38"
    return element("svg", shape, viewBox=box, class_="logistico-piece", aria_hidden="true")
