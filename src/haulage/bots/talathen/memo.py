"""Remembering a function's last call, for arguments that cannot be hashed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def last_call_kept(function: Function) -> Function:
    """The function, called anew only when its arguments differ from the last ones.

    A campaign's mappings are never changed in place and seldom replaced, so they compare at once.
    """
    last: tuple[object, object] = (None, None)

    def remembering(*arguments: object) -> object:
        nonlocal last
        if (kept := last)[0] != arguments:
            last = kept = arguments, function(*arguments)
        return kept[1]

    return cast(Function, remembering)
