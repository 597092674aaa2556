"""Two ways to keep what was worked out: the latest few by key, and a table's by its inputs."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from types import SimpleNamespace
from typing import Any, Generic, TypeVar, cast

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

MOST_VARIANTS = 8  # results under one name, in one revision of a table


class BoundedCache(Generic[Key, Value]):
    """A mapping for any thread, which forgets whatever has gone unused for longest."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Key, Value] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Key) -> Value | None:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
            return self._values.get(key)

    def items(self) -> list[tuple[Key, Value]]:
        with self._lock:
            return list(self._values.items())

    def put(self, key: Key, value: Value) -> None:
        with self._lock:
            self._values[key] = value
            self._values.move_to_end(key)
            if len(self._values) > self._size:
                self._values.popitem(last=False)


class Memo:
    """The results of pure functions at one table, kept for as long as each revision uses them.

    Inputs are compared and not hashed, so views will do; they must not change afterwards. Equal
    inputs in the same order give equal results, so one viewer's result never tells another a
    secret. There is no lock: threads that race only do the work twice.
    """

    def __init__(self) -> None:
        self._current: dict[Hashable, tuple[tuple[object, Any], ...]] = {}
        self._previous = self._current.copy()

    def __call__(self, function: Callable[..., Value], *inputs: object) -> Value:
        return self.get(function, inputs, lambda: function(*inputs))

    def get(self, name: Hashable, inputs: object, work: Callable[[], Value]) -> Value:
        """The result of some work, which depends on nothing but its name and these inputs."""
        current = self._current.get(name, ())
        for known, result in current:
            if _same(known, inputs):
                return cast(Value, result)
        earlier = [result for known, result in self._previous.get(name, ()) if _same(known, inputs)]
        result = earlier[0] if earlier else work()
        self._current[name] = ((inputs, result), *current[: MOST_VARIANTS - 1])
        return cast(Value, result)

    def next_revision(self) -> None:
        self._previous, self._current = self._current, {}


def _same(one: object, other: object) -> bool:
    return one == other and _same_order(one, other)


def _same_order(one: Any, other: Any) -> bool:
    """Whether the dicts that two equal inputs name are in one order, which `==` ignores.

    It does not look into the games' own objects, which would cost every move a twentieth more.
    """
    if type(one) is SimpleNamespace:
        one, other = vars(one), vars(other)
    if one is other or not isinstance(one, dict):
        return True
    return list(one) == list(other) and all(map(_same_order, one.values(), other.values()))
