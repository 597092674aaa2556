from itertools import islice

from haulage.core.paths import cheapest_first

LINKS = {"a": {"d": 5, "c": 1, "b": 1}, "b": {"a": 1, "d": 2}, "c": {"d": 3}, "d": {}, "e": {}}


def test_nodes_come_once_each_by_their_least_cost_and_then_by_name():
    found = cheapest_first("a", 0, lambda at, cost: [(to, cost + n) for to, n in LINKS[at].items()])
    assert list(found) == [("a", 0), ("b", 1), ("c", 1), ("d", 3)]


def test_an_endless_graph_is_searched_only_as_far_as_is_asked():
    found = cheapest_first(0, 0, lambda at, cost: [(at - 1, cost + 3), (at + 1, cost + 2)])
    assert list(islice(found, 4)) == [(0, 0), (1, 2), (-1, 3), (2, 4)]
