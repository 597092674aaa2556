"""Long work as a generator that pauses often, so that a server can do other work in between."""

from collections.abc import Generator
from typing import TypeVar, cast

Result = TypeVar("Result")


def finish(steps: Generator[None, None, Result]) -> Result:
    """The result of the work, done without a pause."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return cast(Result, end.value)
