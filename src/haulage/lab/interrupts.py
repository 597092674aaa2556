"""Keeping Ctrl-C out of what must not be left half done."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def on_interrupt(handler: Callable[..., object]) -> Iterator[None]:
    """A Ctrl-C during the block calls this handler."""
    if threading.current_thread() is not threading.main_thread():
        yield  # Only the main thread is ever interrupted.
        return
    outer = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, outer)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """A Ctrl-C during the block takes effect at its end."""
    held: list[int] = []
    with on_interrupt(lambda number, _: held.append(number)):
        yield
    if held:
        signal.raise_signal(signal.SIGINT)
