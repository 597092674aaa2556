"""The links that a set of shapes suggests (L3), and the cards that go with them (L4)."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise, zip_longest
from math import dist
from typing import NamedTuple

from haulage.logistico.cartography.regions import Pair, near_pairs
from haulage.logistico.cartography.spacing import Islands
from haulage.logistico.chart import Point


class Links(NamedTuple):
    roads: list[Pair]
    highways: list[Pair]
    lanes: list[Pair]
    shores: list[Pair]  # sea, area


def crossings(at: Mapping[str, Point], island_of: Islands) -> list[Pair]:
    """The shortest way from each island to each that it faces, shortest first."""
    shortest: dict[frozenset[str], Pair] = {}
    pairs = near_pairs({area: at[area] for area in island_of})
    for one, other in sorted(pairs, key=lambda pair: dist(at[pair[0]], at[pair[1]])):
        if island_of[one] != island_of[other]:
            shortest.setdefault(frozenset((island_of[one], island_of[other])), (one, other))
    return list(shortest.values())


def fewest_bridges(candidates: Iterable[Pair], island_of: Islands) -> Iterator[Pair]:
    """The first of the candidates that join all the islands (L2)."""
    joined = {island: {island} for island in island_of.values()}
    for one, other in candidates:
        here, there = joined[island_of[one]], joined[island_of[other]]
        if here is not there:
            here |= there
            joined |= dict.fromkeys(there, here)
            yield one, other


def link_up(
    neighbours: Sequence[Pair], island_of: Islands, bridges: Sequence[Pair], served: Iterable[str]
) -> Links:
    """Link neighbours, and join an island's bridges and `served` areas by highway."""
    overland = [(a, b) for a, b in neighbours if a in island_of and b in island_of]
    ends = [*served, *(end for bridge in bridges for end in bridge)]
    paved = set(_trunk_roads(overland, island_of, ends))
    return Links(
        roads=[pair for pair in overland if frozenset(pair) not in paved],
        highways=[*(pair for pair in overland if frozenset(pair) in paved), *bridges],
        lanes=[(a, b) for a, b in neighbours if a not in island_of and b not in island_of],
        shores=[
            (b, a) if a in island_of else (a, b)
            for a, b in neighbours
            if (a in island_of) != (b in island_of)
        ],
    )


def island_by_island(islands: Iterable[Sequence[str]]) -> Iterator[str]:
    """The areas, one from each island in turn, so that each gets its share of the cards."""
    return filter(None, chain(*zip_longest(*islands)))


def cards_for(
    areas: Iterable[str], shores: Sequence[Pair], seas: Mapping[str, Point], at: Mapping[str, Point]
) -> Iterator[Pair]:
    """The areas' cards. Each names a sea on its shore or the nearest, with boats well spread."""
    named: Counter[str] = Counter()
    beside: dict[str, list[str]] = {}
    for sea, area in shores:
        beside.setdefault(area, []).append(sea)
    for area in areas if seas else ():
        choice = beside.get(area) or [min(seas, key=lambda sea: dist(seas[sea], at[area]))]
        sea = min(choice, key=named.__getitem__)
        named[sea] += 1
        yield area, sea


def _trunk_roads(
    overland: Iterable[Pair], island_of: Islands, ends: Iterable[str]
) -> Iterator[frozenset[str]]:
    beside: dict[str, list[str]] = {area: [] for area in island_of}
    for one, other in overland:
        beside[one].append(other)
        beside[other].append(one)
    reached: dict[str, set[str]] = {}
    for end in ends:
        trunk = reached.setdefault(island_of[end], {end})
        way = _shortest_way(beside, end, trunk)
        trunk.update(way)
        yield from map(frozenset, pairwise(way))


def _shortest_way(beside: Mapping[str, list[str]], start: str, goals: set[str]) -> list[str]:
    ways, seen = deque([[start]]), {start}
    while ways:
        way = ways.popleft()
        if way[-1] in goals:
            return way
        ways.extend([*way, area] for area in beside[way[-1]] if area not in seen)
        seen.update(beside[way[-1]])
    return []
