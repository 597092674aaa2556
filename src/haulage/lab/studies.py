"""Each game's study."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from haulage.lab.study import Brief, Study


def study_of(game: str, brief: Brief[Any]) -> Study:
    """A game's study, imported on demand so that campaigns never load the Logistico bots."""
    make: Callable[[Brief[Any]], Study] = import_module(f"haulage.lab.{game}.study").study
    return make(brief)
