"""A cache for pure functions of values that never change, but are slow or impossible to hash."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def cached_by_identity(
    size: int, inputs: Callable[..., tuple[object, ...]] = lambda *arguments: arguments
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """A decorator that gives the same result again for the very same inputs.

    `inputs` picks from the arguments all that the result depends on. A full cache starts afresh.
    There is no lock: threads that race only do the work twice.
    """

    def decorate(function: Callable[..., Result]) -> Callable[..., Result]:
        # An entry holds on to its inputs, so that no other object can get their ids.
        entries: dict[tuple[int, ...], tuple[Result, object]] = {}

        @wraps(function)
        def cached(*arguments: Any) -> Result:
            given = inputs(*arguments)
            key = (*map(id, given),)
            if (entry := entries.get(key)) is None:
                if len(entries) >= size:
                    entries.clear()
                entry = entries[key] = function(*arguments), given
            return entry[0]

        return cached

    return decorate
