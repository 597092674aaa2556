"""The charts of a report. They take their colours from its stylesheet."""

from collections import defaultdict
from collections.abc import Mapping
from math import floor, isfinite

from haulage.core.axes import (
    BOTTOM,
    LEFT,
    RIGHT,
    WIDTH,
    Scale,
    across,
    axes,
    chart,
    round_step,
    tick_label,
)
from haulage.core.svg import Element, element, points
from haulage.lab.report import Figure
from haulage.lab.tally import Key, Tally

BAR_ROW, BAR_LEFT, BAR_RIGHT, LONGEST_LABEL = 26, 112, 300, 17
MOST_COLUMNS = 24
BANDS = {"outer": (0.05, 0.95), "inner": (0.25, 0.75)}
BANDS_NOTE = (
    "The line is the median. Half of all results lie in the inner band, and 90% in the outer."
)


def bands(title: str, tally: Tally, keys: Mapping[str, Key]) -> Element:
    """How a plain number is spread at each step of a series. `keys` is by the steps' labels."""
    parts = (0.5, *(part for band in BANDS.values() for part in band))
    levels = {part: [tally.quantile(key, part) for key in keys.values()] for part in parts}
    y = Scale([0, *(value for level in levels.values() for value in level)])
    xs = across(len(keys))
    line = {part: list(zip(xs, map(y, level), strict=True)) for part, level in levels.items()}
    return chart(
        title,
        "plot",
        *axes(y, dict(zip(xs, keys, strict=True))),
        *(
            element("polygon", points=points(line[low] + line[high][::-1]), class_=look)
            for look, (low, high) in BANDS.items()
        ),
        element("polyline", points=points(line[0.5])),
        *(
            element("circle", element("title", f"{label}: {median:g}"), cx=x, cy=y(median), r=3)
            for x, label, median in zip(xs, keys, levels[0.5], strict=True)
        ),
    )


def bars(
    title: str, figures: Mapping[str, Figure], mark: float | None = None, reach: float = 0
) -> Element:
    """A bar with its interval for each label. `mark` is a level to compare them with, and charts
    with the same `reach`, which none of their bars passes, have the same scale."""
    ends = [end for figure in figures.values() for end in figure.estimate[:3] if isfinite(end)]
    x, height = Scale([mark or 0, reach, *ends], BAR_LEFT, BAR_RIGHT), BAR_ROW * len(figures) + 8

    def bar(label: str, figure: Figure, y: float) -> Element:
        value, low, high, _ = figure.estimate
        left, right = sorted((x(0), x(value)))
        short = label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 1]}…"
        return element(
            "g",
            element("title", f"{label}: {figure}"),
            element("text", short, x=BAR_LEFT - 8, y=y + 4, class_="tick"),
            element("rect", x=left, y=y - 8, width=right - left, height=16, rx=2),
            element("line", x1=x(low), x2=x(high), y1=y, y2=y, class_="interval"),
            element("text", figure.value, x=WIDTH - 4, y=y + 4, class_="tick value"),
        )

    level = x(mark or 0)
    return chart(
        title,
        "plot",
        *(bar(*row, 4 + BAR_ROW * (n + 0.5)) for n, row in enumerate(figures.items())),
        element("line", x1=level, x2=level, y1=0, y2=height, class_="mark"),
        height=height,
    )


def histogram(title: str, tally: Tally, key: Key) -> Element:
    """The percentage of games with each value of a plain number."""
    counts = tally.counts(key) or {0: 1}
    step = round_step((max(counts) - min(counts)) / MOST_COLUMNS, finest=0)
    shares = defaultdict[int, float](float)
    for value, games in counts.items():
        shares[floor(value / step)] += 100 * games / sum(counts.values())
    columns = range(min(shares), max(shares) + 1)
    y, width = Scale([*shares.values()]), (RIGHT - LEFT) / len(columns)
    left = {column: LEFT + width * n for n, column in enumerate(columns)}
    inset = width / 2 if step == 1 else 0  # A column of several values is labelled at its edge.
    return chart(
        title,
        "plot",
        *axes(y, {left[column] + inset: tick_label(column * step) for column in columns}, "%"),
        *(
            element(
                "rect",
                element("title", f"From {tick_label(column * step)}: {share:.1f}%"),
                x=left[column] + 1,
                y=y(share),
                width=width - 2,
                height=BOTTOM - y(share),
            )
            for column, share in shares.items()
        ),
    )
