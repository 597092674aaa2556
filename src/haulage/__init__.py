"""Logistico and Talathen logistics command, as a library. `docs/python.md` lists what is public."""

from importlib import import_module
from types import ModuleType

from haulage.core.refusal import Refusal

__all__ = ["Refusal", "bots", "dice", "logistico", "talathen"]


def __getattr__(name: str) -> ModuleType:
    # Loaded on first use, so that the command line starts quickly.
    if name in __all__:
        return import_module(f"haulage.{name}")
    raise AttributeError(f"module 'haulage' has no attribute {name!r}")
