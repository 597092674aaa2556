"""Where the worlds stand on the trade map, so that no two overlap.

Lengths are in ems of the map's type, and a point is a planet's centre. A map with many worlds is
wider in ems, so its type is smaller. `static/map.css` draws each world within its `Footprint`.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, count, groupby, product
from typing import NamedTuple

from haulage.talathen.rules import Risk

SHAPE = 9 / 16
LEAST_WIDTH = 54  # which gives type of 24 px in a box of 1,300 px
GROWTH = 1.04
MOST_IN_FULL = 30  # worlds. More are drawn as a planet, a name and boxes.
HOME_ROOM = 4.0
# The looks that are tried at each width, from the best to the tightest.
BOWS = (11.0, 9.5, 8.0, 5.5, 3.0)  # how far an orbit's middle stands out from its ends
LEANS = (0.8, 0.0)  # how far its worlds stand off centre, as a share of the gap between them
NARROW_WIDTH = 28.4
STEP = 1.0  # between the points that a crowded world tries


class Point(NamedTuple):
    x: float
    y: float


class Footprint(NamedTuple):
    """The room that a world takes about its planet's centre."""

    left: float
    right: float
    above: float
    below: float

    @property
    def width(self) -> float:
        return self.left + self.right

    @property
    def height(self) -> float:
        return self.above + self.below


FULL = Footprint(2.1, 11.9, 4.0, 4.6)
BRIEF = Footprint(4.5, 4.5, 3.2, 4.4)


class Spot(NamedTuple):
    at: Point
    footprint: Footprint

    @property
    def flipped(self) -> bool:
        """Whether its words stand to the left of its planet."""
        return self.footprint.left > self.footprint.right

    def overlaps(self, other: "Spot") -> bool:
        across, down = other.at.x - self.at.x, other.at.y - self.at.y
        own, theirs = self.footprint, other.footprint
        return (
            -own.above - theirs.below < down < own.below + theirs.above
            and -own.left - theirs.right < across < own.right + theirs.left
        )


class Orbit(NamedTuple):
    """An arc about home, as a quadratic curve. It has a risk if its worlds share one."""

    start: Point
    control: Point
    end: Point
    risk: Risk | None


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    spots: Mapping[str, Spot]
    home: Point | None = None
    orbits: Sequence[Orbit] = ()


Worlds = tuple[tuple[str, Risk], ...]  # keys and risks, in the pack's order
Places = tuple[tuple[str, tuple[float, float]], ...]  # shares of the map's width and height


@lru_cache(maxsize=64)
def wide_layout(worlds: Worlds) -> Layout:
    """Our own layout: orbits about home at the left, each riskier than the last."""
    footprint, ordered = _footprint(worlds), _by_risk(worlds)
    by_risk = [tuple(alike) for _, alike in groupby(ordered, key=lambda world: world[1])]
    tries = (
        _on_orbits(groups, footprint, width, bow, lean)
        for width in _widths(LEAST_WIDTH)
        for groups in (by_risk, [ordered])
        for lean, bow in product(LEANS, BOWS)
    )
    return next(layout for layout in tries if layout)


@lru_cache(maxsize=64)
def narrow_layout(worlds: Worlds) -> Layout:
    """Our own layout for a phone: home at the top, and the worlds zigzagging away from it."""
    footprint = _footprint(worlds)
    columns = int(NARROW_WIDTH // footprint.width)
    across, down = NARROW_WIDTH / columns, (footprint.height + 0.1) / columns
    spots, orbits = {}, list[Orbit]()
    for index, (key, risk) in enumerate(_by_risk(worlds)):
        x = (index % columns + 0.5) * across - footprint.width / 2 + footprint.left
        y = HOME_ROOM + footprint.above + index * down
        spots[key] = Spot(Point(x, y), footprint)
        if not orbits or orbits[-1].risk is not risk:
            ends = y - _bulge(x / NARROW_WIDTH) * HOME_ROOM
            control = Point(NARROW_WIDTH / 2, ends + 2 * HOME_ROOM)
            orbits.append(Orbit(Point(0, ends), control, Point(NARROW_WIDTH, ends), risk))
    height = HOME_ROOM + footprint.height + down * max(len(worlds) - 1, 0)
    return Layout(NARROW_WIDTH, height, spots, Point(NARROW_WIDTH * 0.75, HOME_ROOM), orbits)


@lru_cache(maxsize=64)
def placed_layout(worlds: Worlds, places: Places) -> Layout:
    """The GM's layout. Each world is as near to its place as those before it leave room for."""
    own = wide_layout(worlds)
    shares = dict(places)
    for key, (at, _) in own.spots.items():
        shares.setdefault(key, (at.x / own.width, at.y / own.height))
    tries = (_near(shares, _footprint(worlds), width) for width in _widths(own.width))
    found = next(layout for layout in tries if layout)
    return replace(found, spots={key: found.spots[key] for key in own.spots})


def _footprint(worlds: Worlds) -> Footprint:
    return FULL if len(worlds) <= MOST_IN_FULL else BRIEF


def _by_risk(worlds: Worlds) -> Worlds:
    return tuple(sorted(worlds, key=lambda world: list(Risk).index(world[1])))


def _widths(least: float) -> Iterator[float]:
    return (least * GROWTH**n for n in count())


def _bulge(share: float) -> float:
    """How far an arc stands out at this share of its length: 0 at its ends, and 1 halfway."""
    return 4 * share * (1 - share)


def _on_orbits(
    groups: Sequence[Worlds], footprint: Footprint, width: float, bow: float, lean: float
) -> Layout | None:
    """Each group on orbits of its own, if they fit this width."""
    height = width * SHAPE
    rings = [ring for group in groups for ring in _split(group, int(height // footprint.height))]
    shares = [
        _along(len(ring), lean if n % 2 else -lean, footprint, height)
        for n, ring in enumerate(rings)
    ]
    # The first orbit clears home, and the last leaves room for its worlds' words.
    first = HOME_ROOM * 1.5 + footprint.left - bow * max(map(_bulge, shares[0])) if rings else 0
    last = width - footprint.right - bow - 0.2
    if (len(rings) - 1) * footprint.width > last - first:
        return None
    apart = min((last - first) / max(len(rings) - 1, 1), footprint.width * 1.3)
    first = (first + last - apart * (len(rings) - 1)) / 2
    spots, orbits = {}, []
    for index, ring in enumerate(rings):
        x, risks = first + index * apart, {risk for _, risk in ring}
        for (key, _), share in zip(ring, shares[index], strict=True):
            spots[key] = Spot(Point(x + bow * _bulge(share), share * height), footprint)
        risk = risks.pop() if len(risks) == 1 else None
        orbits.append(Orbit(Point(x, 0), Point(x + 2 * bow, height / 2), Point(x, height), risk))
    if any(at.x < footprint.left for at, _ in spots.values()):
        return None
    if any(one.overlaps(other) for one, other in combinations(spots.values(), 2)):
        return None
    return Layout(width, height, spots, Point(HOME_ROOM * 0.75, height / 2), orbits)


def _split(group: Worlds, most: int) -> list[Worlds]:
    """The fewest runs of at most so many, as equal as can be."""
    runs = math.ceil(len(group) / most)
    return [group[len(group) * n // runs : len(group) * (n + 1) // runs] for n in range(runs)]


def _along(worlds: int, lean: float, footprint: Footprint, height: float) -> list[float]:
    """Where an orbit's worlds are, as shares of its length."""
    slack = height - worlds * footprint.height
    gap = slack / (worlds + 1)
    top = footprint.above + gap + min(gap, footprint.height / 3) * lean
    return [(top + n * (footprint.height + gap)) / height for n in range(worlds)]


def _near(
    shares: Mapping[str, tuple[float, float]], footprint: Footprint, width: float
) -> Layout | None:
    """Each world at the free point nearest to its share of this width, if all find one."""
    height, spots = width * SHAPE, dict[str, Spot]()
    mirrored = footprint._replace(left=footprint.right, right=footprint.left)
    margin, step = min(footprint.left, footprint.right), STEP * width / LEAST_WIDTH
    free = [
        Spot(Point(x, y), side)
        for side in dict.fromkeys((footprint, mirrored))
        for x in _steps(side.left, width - side.right, step)
        for y in _steps(side.above, height - side.below, step)
    ]
    for key, (across, down) in shares.items():
        x = min(max(across * width, margin), width - margin)
        at = Point(x, min(max(down * height, footprint.above), height - footprint.below))
        exact = (
            Spot(at, side)
            for side in (footprint, mirrored)
            if side.left <= x <= width - side.right
            and not any(map(Spot(at, side).overlaps, spots.values()))
        )
        spot = next(exact, None) or min(free, key=lambda s: math.dist(s.at, at), default=None)
        if spot is None:
            return None
        spots[key] = spot
        free = [each for each in free if not spot.overlaps(each)]
    return Layout(width, height, spots)


def _steps(first: float, last: float, step: float) -> list[float]:
    steps = math.ceil((last - first) / step)
    return [first + (last - first) * n / steps for n in range(steps + 1)]
