"""Each game's study."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from haulage.core.schema import Model
from haulage.lab.dials import with_settings
from haulage.lab.study import Brief, Study
from haulage.lab.talathen.what_if import campaign_of, present_pack


def study_of(game: str, brief: Brief[Any]) -> Study:
    """A game's study, imported on demand so that campaigns never load the Logistico bots."""
    make: Callable[[Brief[Any]], Study] = import_module(f"haulage.lab.{game}.study").study
    return make(brief)


def pack_of(brief: Brief[Any]) -> Model:
    """The pack by which a further setting is read: with the brief's own, and a campaign's books."""
    if brief.record:
        return present_pack(campaign_of(brief))
    pack: Model = with_settings(brief.pack, *brief.settings)
    return pack


def noun_of(game: str) -> str:
    """What one playing of a game is called."""
    return "campaign" if game == "talathen" else "game"
