"""A bot from a user's own file, named as `my_bot.py:play`."""

import inspect
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from haulage.core.chance import Chance
from haulage.core.refusal import Refusal
from haulage.core.words import quoted, suggestion
from haulage.logistico import Move, View

_running = threading.RLock()


def names_a_file(name: str) -> bool:
    return ":" in name or name.endswith(".py")


def locate(name: str) -> tuple[Path, str]:
    """The file and the function that a name gives. The last colon parts them, after any drive's."""
    file, _, function_name = name.rpartition(":")
    if not (file.endswith(".py") and function_name):
        raise Refusal(f"Name your bot as FILE.py:FUNCTION, not as {quoted(name)}.")
    # Where pathlib would raise, as for an unknown user or too long a name, these do not.
    path = os.path.realpath(os.path.expanduser(file))  # noqa: PTH111
    if not os.path.isfile(path):  # noqa: PTH113
        raise Refusal(f"There is no file {path}.")
    return Path(path), function_name


@cache
def load_bot(name: str) -> Callable[[View, int], Move]:
    """The bot of this name. This runs its file, so the name must never come from a page."""
    path, function_name = locate(name)
    module = _run_file(path)
    function = getattr(module, function_name, None)
    if not callable(function):
        advice = suggestion(function_name, vars(module))
        raise Refusal(f"{path.name} has no function {quoted(function_name)}.{advice}")
    takes_seed = _takes_seed(function, function_name)

    def bot(view: View, seed: int = 0) -> Move:
        try:
            with _users_code(Chance.seeded(seed).of(view.round, str(view.due))):
                move: Move = function(view, seed=seed) if takes_seed else function(view)
        except (Exception, SystemExit) as error:
            raise Refusal(_describe(error, path)) from error
        return move

    return bot


def _takes_seed(function: Callable[..., object], name: str) -> bool:
    """Whether it has a `seed`. It is refused if it cannot be called as a bot."""
    try:
        signature = inspect.signature(function)
        seed = {"seed": 0} if "seed" in signature.parameters else {}
        signature.bind("view", **seed)
    except (TypeError, ValueError):
        raise Refusal(f"Write it as {name}(view), or as {name}(view, seed).") from None
    return bool(seed)


@cache
def _run_file(path: Path) -> ModuleType:
    spec = spec_from_file_location(f"haulage_bot_{len(sys.modules)}", path)
    if not (spec and spec.loader):
        raise Refusal(f"{path} is not a Python file.")
    module = sys.modules[spec.name] = module_from_spec(spec)
    sys.path.append(str(path.parent))  # so that it can import the files beside it
    try:
        with _users_code(Chance.seeded(0)):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise Refusal(f"Cannot load {path.name}. {_describe(error, path)}") from error
    return module


@contextmanager
def _users_code(chance: Chance) -> Iterator[None]:
    """Seed the global generators, and keep what is printed from spoiling `--json`.

    Both are the whole process's, so a Dask worker's threads take turns.
    """
    import numpy as np

    with _running, redirect_stdout(sys.stderr):
        random.seed(chance.of("random").number())
        np.random.seed(chance.of("numpy").below(2**32))
        yield


def _describe(error: BaseException, path: Path) -> str:
    """An error in words, with the last line of the user's file that was reached."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    place = f" at line {lines[-1]} of {path.name}" if lines else ""
    return f"It raised {type(error).__name__}{place}: {str(error).rstrip('.')}."
