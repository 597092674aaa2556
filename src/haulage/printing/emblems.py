"""Our own art for what has no picture: an emblem for a card, and a badge for a character.

A name always gives the same drawing. An emblem's frame tells the card's kind, and its figure is a
rosette or a winged crest. It is drawn in the current colour, in a square from -50 to 50.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import sha256
from typing import TypeVar

from haulage.core.svg import Element, element
from haulage.talathen.cards import Kind

Option = TypeVar("Option")
Outline = Sequence[complex]  # corners, with x as the real part and y, downwards, as the imaginary


def _star(points: int, *radii: float) -> Outline:
    """An outline with a point at the top, whose corners take the radii in turn."""
    corners = points * len(radii)
    return [radii[n % len(radii)] * -1j * _turn(n / corners) for n in range(corners)]


def _turn(share: float) -> complex:
    return cmath.rect(1, math.tau * share)


def _mirrored(outline: Outline) -> Outline:
    return [-corner.conjugate() for corner in reversed(outline)]


def _whole(half: Outline) -> Outline:
    return [*half, *(corner for corner in _mirrored(half) if corner.real)]


def _path(outlines: Iterable[Outline]) -> str:
    pairs = (" ".join(f"{round(c.real)} {round(c.imag)}" for c in each) for each in outlines)
    return "".join(f"M{each}z" for each in pairs).replace(" -", "-")


def _circle(radius: int, y: int = 0) -> str:
    return f"M0 {y - radius}a{radius} {radius} 0 1 0 .01 0z"


FRAMES = {
    Kind.GOODS: _path([_star(6, 48)]),
    Kind.IMMEDIATE: _circle(45),
    Kind.CONTRACT: "M0-47 41-39V8Q41 35 0 48Q-41 35-41 8V-39z",
    Kind.ASSET: "M-30-43h60l13 13v60l-13 13h-60l-13-13v-60z",
    Kind.EVENT: _path([_star(12, 49, 40)]),
}
# The right half of a rosette's upright petal, as wide as it is when there are six.
PETALS: Sequence[Outline] = (
    (-35j, 7 - 21j, -12j),
    (-35j, 7 - 14j, -17j),
    (10 - 31j, 3 - 14j),
    (-26j, 9 - 33j, 4 - 14j),
    (-35j, 10 - 23j, 3 - 24j, 3 - 14j),
    (-34j, 12 - 25j, 9 - 19j, -26j),
    (4 - 33j, 5 - 24j, 12 - 22j, 7 - 14j),
    (-34j, 7 - 30j, 7 - 23j, -13j),
    (11 - 31j, 9 - 25j, 3 - 26j, 2 - 14j),
)
CORES = (
    _circle(8),
    _circle(11) + _circle(6),
    _circle(11) + _circle(8) + _circle(4),
    _path([_star(4, 11, 4)]),
    _path([_star(4, 11), _star(4, 5)]),
    _path([_star(6, 10)]),
)
# The feathers of a crest's right wing.
WINGS: Sequence[Sequence[Outline]] = (
    [
        (13 + y, 35 - n * 4 - 11j + y, 33 - n * 4 - 3j + y, 13 + 6j + y)
        for n, y in enumerate((-8j, 2j, 12j))
    ],
    [
        (14 + y, 35 - n * 6 + y, 31 - n * 6 + 6j + y, 14 + 6j + y)
        for n, y in enumerate((-12j, -3j, 6j))
    ],
    [(13 - 4j, 25 - 24j, 33 - 2j, 25 + 17j, 11 + 24j, 21 + 5j)],
    [(14 - 14j, 21 - 14j, 34, 21 + 14j, 14 + 14j, 26)],
    [(13 - 10j, 32 + 8j, 32 + 17j, 13 + 8j), (14 - 20j, 29 - 14j, 32 - 1j)],
    [(15 - 20j, 21 - 16j, 21 + 16j, 15 + 20j), (25 - 13j, 32 - 8j, 32 + 8j, 25 + 13j)],
    [(13 - 7j, 30 - 19j, 18 - 2j), (15 + 1j, 36, 15 + 6j), (16 + 9j, 29 + 19j, 12 + 13j)],
    [(13 + 2j, 19 - 15j, 35 - 17j, 29 - 6j, 31 + 2j, 23 + 5j, 22 + 14j, 13 + 15j)],
)
BODIES = (
    _path([_whole((-34j, 5 - 25j, 4 + 13j, 10 + 16j, 3 + 20j, 3 + 31j))]),
    _path([_whole((-33j, 10, 33j)), _whole((-11j, 4, 11j))]),
    _path([_whole((-33j, 7 - 18j, 6 + 12j, 10 + 28j, 21j))]) + _circle(3, -12),
    _path([(5 - 31j, -10 + 4j, -2 + 4j, -5 + 31j, 10 - 6j, 2 - 6j)]),
    _circle(10) + _circle(5) + _circle(5, -22) + _circle(5, 22),
    _path(_whole((y, 10 + 8j + y, 10 + 16j + y, 8j + y)) for y in (-29j, -10j, 9j)),
    _path([_whole((-34j, 3 - 6j, 11, 3 + 6j, 34j))]),
    "M0-30Q24 18 0 24Q-24 18 0-30z" + _circle(4, 11),
    _path([_whole((-33j, 10 - 14j, 3 - 17j, 3 + 18j, 9 + 29j, 25j))]),
    _path([_whole((10 - 25j, 2, 10 + 25j)), _whole((4 - 20j, -10j))]),
)
BACKDROPS = ("", _circle(30), _circle(19), *(_path([_star(n, 36)]) for n in (3, 4, 6)))


class _Choices:
    """A run of choices that a name decides, the same in every process."""

    def __init__(self, name: str) -> None:
        self._number = int.from_bytes(sha256(name.encode(errors="replace")).digest())

    def one_of(self, options: Sequence[Option]) -> Option:
        self._number, index = divmod(self._number, len(options))
        return options[index]


@lru_cache(maxsize=2048)
def emblem(name: str, kind: Kind) -> Element:
    choices = _Choices(f"{name} ({kind})")
    figure = choices.one_of((_rosette, _crest))(choices)
    backdrop = choices.one_of(BACKDROPS)
    return element(
        "svg",
        element("path", d=FRAMES[kind], fill_opacity=0.12, stroke="currentColor", stroke_width=2),
        element("path", d=backdrop, opacity=0.2) if backdrop else None,
        element("path", d=figure, fill_rule="evenodd"),
        class_="art",
        viewBox="-50 -50 100 100",
        fill="currentColor",
        aria_hidden="true",
    )


@lru_cache(maxsize=256)
def badge(name: str) -> Element:
    """A character's initials, on a disc whose colour and pattern the name decides."""
    choices = _Choices(name)
    hue, points = choices.one_of(range(0, 360, 15)), choices.one_of(range(3, 9))
    first, *others = [word[0] for word in name.split() if word[0].isalnum()] or [name.strip()[:1]]
    initials = "".join((first, *others[-1:])).upper()
    return element(
        "svg",
        element("circle", r=50, fill=f"hsl({hue},45%,27%)"),
        element("path", d=_path([_star(points, 48, 32)]), fill=f"hsl({hue},50%,35%)"),
        element("text", initials, y=14, fill="#fff", font_size=40, text_anchor="middle"),
        class_="portrait",
        viewBox="-50 -50 100 100",
        font_weight=700,
        aria_hidden="true",
    )


def _rosette(choices: _Choices) -> str:
    count, start = choices.one_of((3, 5, 6, 7, 8)), choices.one_of((0, 0.5))
    width = min(6 / count, 1.4)
    petal = _whole([complex(c.real * width, c.imag) for c in choices.one_of(PETALS)])
    turns = (_turn((n + start) / count) for n in range(count))
    return _path([corner * turn for corner in petal] for turn in turns) + choices.one_of(CORES)


def _crest(choices: _Choices) -> str:
    wing = choices.one_of(WINGS)
    if choices.one_of((False, True)):
        wing = [[corner.conjugate() for corner in feather] for feather in wing]
    return _path([*wing, *map(_mirrored, wing)]) + choices.one_of(BODIES)


ART = {"emblem": emblem, "badge": badge}  # the globals that `talathen/art.html` needs
