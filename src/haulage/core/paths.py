"""Cheapest paths through a graph."""

import heapq
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)
Cost = TypeVar("Cost")


def cheapest_first(
    start: Node, cost: Cost, onward: Callable[[Node, Cost], Iterable[tuple[Node, Cost]]]
) -> Iterator[tuple[Node, Cost]]:
    """Each node that can be reached, with its least cost, by Dijkstra's algorithm.

    `onward` gives a node's neighbours, each with the whole cost of getting there through it.
    A cost is anything that can be ordered, so it may carry its path. Ties go to the lesser node.
    """
    seen: set[Node] = set()
    frontier = [(cost, start)]
    while frontier:
        cost, node = heapq.heappop(frontier)
        if node not in seen:
            seen.add(node)
            yield node, cost
            for neighbour, total in onward(node, cost):
                if neighbour not in seen:
                    heapq.heappush(frontier, (total, neighbour))
