"""The charts of a report. They take their colours from its stylesheet."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from math import ceil, floor, isfinite

from haulage.core.svg import Element, element, points
from haulage.lab.report import Figure
from haulage.lab.tally import Key, Tally

WIDTH, HEIGHT = 360, 200
LEFT, RIGHT, TOP, BOTTOM = 44, 346, 10, 176
BAR_ROW, BAR_LEFT, BAR_RIGHT, LONGEST_LABEL = 26, 112, 300, 17
MOST_GRIDLINES, MOST_LABELS, MOST_COLUMNS = 5, 10, 24
BANDS = {"outer": (0.05, 0.95), "inner": (0.25, 0.75)}
BANDS_NOTE = "The line is the median. Half of all games lie in the dark band, and 90% in the pale."


class _Scale:
    """From round numbers that take in zero and all the values, to a stretch of the drawing."""

    def __init__(self, values: Sequence[float], start: float, end: float) -> None:
        low, high = min(0, *values), max(0, *values)
        high += low == high
        self._step = _round_step((high - low) / MOST_GRIDLINES, smallest=-2)
        self._first, self._last = floor(low / self._step), ceil(high / self._step)
        self._start, self._end = start, end

    def __call__(self, value: float) -> float:
        part = (value / self._step - self._first) / (self._last - self._first)
        return self._start + (self._end - self._start) * min(1, max(0, part))

    @property
    def ticks(self) -> list[float]:
        return [step * self._step for step in range(self._first, self._last + 1)]


def bands(title: str, tally: Tally, keys: Mapping[str, Key]) -> Element:
    """How a plain number is spread at each step of a series. `keys` is by the steps' labels."""
    parts = (0.5, *(part for band in BANDS.values() for part in band))
    levels = {part: [tally.quantile(key, part) for key in keys.values()] for part in parts}
    y = _Scale([0, *(value for level in levels.values() for value in level)], BOTTOM, TOP)
    xs = [LEFT + (RIGHT - LEFT) * n / max(len(keys) - 1, 1) for n in range(len(keys))]
    line = {part: list(zip(xs, map(y, level), strict=True)) for part, level in levels.items()}
    return _chart(
        title,
        HEIGHT,
        *_axes(y, dict(zip(xs, keys, strict=True))),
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


def bars(title: str, figures: Mapping[str, Figure], mark: float | None = None) -> Element:
    """A bar with its interval for each label. `mark` is a level to compare them with."""
    ends = [end for figure in figures.values() for end in figure.estimate[:3] if isfinite(end)]
    x, height = _Scale([mark or 0, *ends], BAR_LEFT, BAR_RIGHT), BAR_ROW * len(figures) + 8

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
    return _chart(
        title,
        height,
        *(bar(*row, 4 + BAR_ROW * (n + 0.5)) for n, row in enumerate(figures.items())),
        element("line", x1=level, x2=level, y1=0, y2=height, class_="mark"),
    )


def histogram(title: str, tally: Tally, key: Key) -> Element:
    """The percentage of games with each value of a plain number."""
    counts = tally.counts(key) or {0: 1}
    step = _round_step((max(counts) - min(counts)) / MOST_COLUMNS, smallest=0)
    shares = defaultdict[int, float](float)
    for value, games in counts.items():
        shares[floor(value / step)] += 100 * games / sum(counts.values())
    columns = range(min(shares), max(shares) + 1)
    y, width = _Scale([*shares.values()], BOTTOM, TOP), (RIGHT - LEFT) / len(columns)
    left = {column: LEFT + width * n for n, column in enumerate(columns)}
    inset = width / 2 if step == 1 else 0  # A column of several values is labelled at its edge.
    return _chart(
        title,
        HEIGHT,
        *_axes(y, {left[column] + inset: _number(column * step) for column in columns}, "%"),
        *(
            element(
                "rect",
                element("title", f"From {_number(column * step)}: {share:.1f}%"),
                x=left[column] + 1,
                y=y(share),
                width=width - 2,
                height=BOTTOM - y(share),
            )
            for column, share in shares.items()
        ),
    )


def _axes(y: _Scale, labels: Mapping[float, str], unit: str = "") -> Iterator[Element]:
    for tick in y.ticks:
        yield element("line", x1=LEFT, x2=RIGHT, y1=y(tick), y2=y(tick))
        yield element("text", _number(tick) + unit, x=LEFT - 7, y=y(tick) + 4, class_="tick")
    for x, label in list(labels.items())[:: ceil(len(labels) / MOST_LABELS) or 1]:
        yield element("text", label, x=x, y=HEIGHT - 7)


def _chart(title: str, height: int, *parts: Element) -> Element:
    box = f"0 0 {WIDTH} {height}"
    return element("svg", *parts, viewBox=box, class_="plot", role="img", aria_label=title)


def _round_step(least: float, smallest: int) -> float:
    steps = (digit * 10.0**power for power in count(smallest) for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def _number(value: float) -> str:
    return f"{value:g}".replace("-", "−")
