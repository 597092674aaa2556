"""The scale and the axes that all charts share. A chart takes its colours from its page."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from math import ceil, floor

from haulage.core.svg import Element, element
from haulage.core.words import with_minus

WIDTH, HEIGHT = 360, 200
LEFT, RIGHT, TOP, BOTTOM = 44, 346, 10, 176
MOST_GRIDLINES, MOST_LABELS = 5, 10


class Scale:
    """A scale from round numbers that take in zero and all the values, to a drawing's units."""

    def __init__(
        self, values: Sequence[float], start: float = BOTTOM, end: float = TOP, finest: int = -2
    ) -> None:
        low, high = min(0, *values), max(0, *values)
        high += low == high
        self._step = round_step((high - low) / MOST_GRIDLINES, finest)
        self._first, self._last = floor(low / self._step), ceil(high / self._step)
        self._start, self._end = start, end

    def __call__(self, value: float) -> float:
        part = (value / self._step - self._first) / (self._last - self._first)
        return self._start + (self._end - self._start) * min(1, max(0, part))

    @property
    def ticks(self) -> list[float]:
        return [step * self._step for step in range(self._first, self._last + 1)]


def round_step(least: float, finest: int) -> float:
    """1, 2 or 5 times a power of ten, from the power `finest` up."""
    steps = (digit * 10.0**power for power in count(finest) for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def across(stops: int) -> list[float]:
    """Where each of so many stands, from the left edge to the right."""
    return [LEFT + (RIGHT - LEFT) * n / max(stops - 1, 1) for n in range(stops)]


def axes(y: Scale, labels: Mapping[float, str], unit: str = "") -> Iterator[Element]:
    for tick in y.ticks:
        yield element("line", x1=LEFT, x2=RIGHT, y1=y(tick), y2=y(tick))
        yield element("text", tick_label(tick) + unit, x=LEFT - 7, y=y(tick) + 4, class_="tick")
    for x, label in list(labels.items())[:: ceil(len(labels) / MOST_LABELS) or 1]:
        yield element("text", label, x=x, y=HEIGHT - 7)


def tick_label(value: float) -> str:
    return with_minus(f"{value:g}")


def chart(title: str, look: str, *parts: Element, height: int = HEIGHT) -> Element:
    box = f"0 0 {WIDTH} {height}"
    return element("svg", *parts, viewBox=box, class_=look, role="img", aria_label=title)
