"""A small line chart that takes its colours from the page."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from haulage.core.svg import Element, element, points

WIDTH, HEIGHT = 360, 190
LEFT, RIGHT, TOP, BOTTOM = 40, 346, 10, 166
MOST_GRIDLINES, MOST_LABELS = 5, 10


class Line(NamedTuple):
    name: str
    look: str  # a CSS class
    values: Sequence[int]


def line_chart(title: str, labels: Sequence[str], lines: Sequence[Line]) -> Element:
    """Each line has a value for each label. The scale always shows zero."""
    ticks = _ticks([value for line in lines for value in line.values])
    xs = [LEFT + (RIGHT - LEFT) * n / max(len(labels) - 1, 1) for n in range(len(labels))]
    every = -(-len(labels) // MOST_LABELS)

    def y(value: int) -> float:
        return BOTTOM - (BOTTOM - TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0])

    def plotted(line: Line) -> Iterator[Element]:
        yield element("polyline", points=points(zip(xs, map(y, line.values), strict=True)))
        for x, label, value in zip(xs, labels, line.values, strict=True):
            tip = element("title", f"{line.name}, {label}: {value}")
            yield element("circle", tip, cx=x, cy=y(value), r=3)

    return element(
        "svg",
        *(element("line", x1=LEFT, x2=RIGHT, y1=y(tick), y2=y(tick)) for tick in ticks),
        *(element("text", str(tick), x=LEFT - 7, y=y(tick) + 4, class_="tick") for tick in ticks),
        *(element("text", labels[n], x=xs[n], y=HEIGHT - 7) for n in range(0, len(labels), every)),
        *(element("g", *plotted(line), class_=f"line {line.look}") for line in lines),
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        class_="chart",
        role="img",
        aria_label=title,
    )


def _ticks(values: list[int]) -> range:
    low, high = min(0, *values), max(1, *values)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(step for step in steps if high - low <= step * MOST_GRIDLINES)
    return range(low // step * step, high + step, step)
