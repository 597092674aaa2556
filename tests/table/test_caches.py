"""What the server keeps in memory is bounded, and is never out of date."""

import asyncio
import weakref
from contextlib import closing
from types import SimpleNamespace

from haulage.table.caches import BoundedCache, Memo
from haulage.table.play.tables import Tables
from haulage.table.storage.store import Store
from tests.logistico.positions import record


def test_a_bounded_cache_forgets_what_has_gone_unused_for_longest():
    cache = BoundedCache(2)
    cache.put("a", 1)
    cache.put("b", 2)
    cache.get("a")
    cache.put("c", 3)
    assert [cache.get(key) for key in "abc"] == [1, None, 3]


def test_a_memo_works_once_for_equal_inputs_while_each_revision_uses_them():
    memo, worked = Memo(), []

    def total(numbers):
        worked.append(numbers)
        return sum(numbers)

    assert [memo(total, numbers) for numbers in ([1, 2], [5], [1, 2])] == [3, 5, 3]
    for _ in range(2):
        memo.next_revision()
        assert memo(total, [1, 2]) == 3
    assert memo(total, [5]) == 5
    assert worked == [[1, 2], [5], [5]]


def test_a_memo_tells_apart_dicts_that_differ_only_in_order():
    memo, orders = Memo(), ("ab", "ba", "ab")
    inputs = [{"view": SimpleNamespace(markets=dict.fromkeys(order))} for order in orders]
    assert [memo.get("part", each, lambda n=n: n) for n, each in enumerate(inputs)] == [0, 1, 0]
    memo.next_revision()
    assert memo.get("part", inputs[2], lambda: 3) == 0


def test_a_hundred_tables_stay_in_memory_and_any_that_is_in_use(tmp_path):
    async def crowd(tables):
        await tables.start()
        first = tables.open(record())
        in_use = tables.find(first.host)
        links = [tables.open(record()).seats[0] for _ in range(110)]
        seen = [weakref.ref(tables.find(link)) for link in links]
        await asyncio.sleep(0)  # The news of each opening is on its way.
        assert [table() is not None for table in seen] == [False] * 10 + [True] * 100
        assert tables.find(first.watch) is in_use
        assert tables.find(links[0]).play(links[0], "rest", 0)["played"] == 1
        await tables.stop()

    with closing(Store(tmp_path / "tables.sqlite")) as store:
        asyncio.run(crowd(Tables(store)))
