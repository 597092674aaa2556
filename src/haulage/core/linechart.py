"""A small line chart of whole numbers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from haulage.core.axes import Scale, across, axes, chart
from haulage.core.svg import Element, element, points


class Line(NamedTuple):
    name: str
    look: str  # a CSS class
    values: Sequence[int]


def line_chart(title: str, labels: Sequence[str], lines: Sequence[Line]) -> Element:
    """A chart of lines, each with a value for each label."""
    xs, y = across(len(labels)), Scale([v for line in lines for v in line.values], finest=0)

    def plotted(line: Line) -> Iterator[Element]:
        yield element("polyline", points=points(zip(xs, map(y, line.values), strict=True)))
        for x, label, value in zip(xs, labels, line.values, strict=True):
            tip = element("title", f"{line.name}, {label}: {value}")
            yield element("circle", tip, cx=x, cy=y(value), r=3)

    return chart(
        title,
        "chart",
        *axes(y, dict(zip(xs, labels, strict=True))),
        *(element("g", *plotted(line), class_=f"line {line.look}") for line in lines),
    )
