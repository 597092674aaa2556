"""Numba's decorators, set up for the kernel. A function's annotations are its one signature."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast, get_args, get_type_hints

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.cpython import slicing
from numba.extending import intrinsic

from haulage.bots.logistico.kernel import cache
from haulage.bots.logistico.kernel.layout import Record

Function = TypeVar("Function", bound=Callable[..., object])

PLAIN_TYPES = {int: numba.int64, float: numba.float64, bool: numba.boolean, type(None): numba.void}
# The kernel allocates nothing and raises nothing, so it needs no reference counts and no checks.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

IS_CACHED = cache.is_complete()
if not IS_CACHED:
    cache.clear()  # Numba would load whatever is left there, and a damaged file can crash it.


def compiled(function: Function) -> Function:
    """Compile a function that only the kernel calls."""
    return _inner(function, forceinline=False)


def inlined(function: Function) -> Function:
    """Compile a small function into the inner loops that call it."""
    return _inner(function, forceinline=True)


def merged(function: Function) -> Function:
    """Compile a short function within its callers. Alone, it would compile its callees again."""
    return cast(Function, numba.njit(inline="always", **OPTIONS)(function))


def entry(function: Function) -> Function:
    """Compile a function that Python calls. It is cached, with its callees, and frees the GIL."""
    folder, usual = cache.folder(), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder or usual)
    try:
        jit = numba.njit(_signature(function), cache=folder is not None, nogil=True, **OPTIONS)
        with _plain_indices():
            return cast(Function, jit(function))
    finally:
        numba.config.CACHE_DIR = usual


def direct(function: Function) -> Function:
    """An entry that is given plain bytes: Numba takes longer to inspect a record than to search."""
    (overload,) = cast(Any, function).overloads.values()

    def call(*arguments: object) -> object:
        plain = [each.memory() if isinstance(each, Record) else each for each in arguments]
        return overload.entry_point(*plain)

    return cast(Function, call)


def _count_bits(_context: Any, number: Any) -> Any:
    """Count the set bits in one instruction, for which Numba has no function."""
    return number(number), lambda _context, builder, _types, values: builder.ctpop(*values)


count_bits: Callable[[int], int] = intrinsic(_count_bits)


def _inner(function: Function, forceinline: bool) -> Function:
    # A signature compiles at once, which is wasted if the entries come from the cache.
    signature = None if IS_CACHED else _signature(function)
    jit = numba.njit(signature, no_cpython_wrapper=True, forceinline=forceinline, **OPTIONS)
    with _plain_indices():
        return cast(Function, jit(function))


@contextmanager
def _plain_indices() -> Iterator[None]:
    """Compile without the test for a negative index, which costs an eighth of the time.

    The kernel never counts from an array's end. Numba has no option for this, and its lock keeps
    other people's functions from being compiled meanwhile.
    """
    with global_compiler_lock:
        usual, slicing.fix_index = slicing.fix_index, lambda _builder, index, _size: index
        try:
            yield
        finally:
            slicing.fix_index = usual


def _signature(function: Callable[..., object]) -> Any:
    *arguments, result = map(_numba_type, get_type_hints(function).values())
    return result(*arguments)


def _numba_type(hint: Any) -> Any:
    if parts := get_args(hint):
        return numba.types.Tuple([_numba_type(part) for part in parts])
    return PLAIN_TYPES[hint] if hint in PLAIN_TYPES else numba.from_dtype(hint.layout())
