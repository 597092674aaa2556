from contextlib import contextmanager, suppress

import psutil


@contextmanager
def ending_descendants(process):
    """Afterwards, kill what this process has started by now.

    A server's compiler has a session of its own, and would work on for half a minute.
    """
    descendants = []
    with suppress(psutil.NoSuchProcess):
        descendants = psutil.Process(process.pid).children(recursive=True)
    try:
        yield
    finally:
        for each in descendants:
            with suppress(psutil.NoSuchProcess):
                each.kill()
