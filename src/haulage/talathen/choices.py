"""What an order may name, for each kind of thing: its key, and its name for people."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from haulage.talathen.books import market_name
from haulage.talathen.dials import NOUNS
from haulage.talathen.keys import LOCAL, NOBODY, PRODUCTION, Named
from haulage.talathen.state import State

Names = Mapping[str, str]


class Choice(NamedTuple):
    noun: str
    names: Callable[[State], Names]


def _names(named: Mapping[str, Named]) -> Names:
    return {key: each.name for key, each in named.items()}


def _markets(state: State) -> Names:
    return {key: market_name(state.pack, key) for key in (LOCAL, PRODUCTION, *state.pack.world)}


def _or_none(choice: Choice) -> Choice:
    return Choice(choice.noun, lambda state: {**choice.names(state), NOBODY: NOBODY})


def _of_pack(kind: str, noun: str) -> Choice:
    return Choice(noun, lambda state: state.base_pack.names[kind])


CHOICES = {
    "character": Choice("character", lambda state: _names(state.characters)),
    "player": Choice("player", lambda state: _names(state.players)),
    "ship": Choice("ship", lambda state: _names(state.ships)),
    "squadron": Choice("squadron", lambda state: _names(state.squadrons)),
    "counter": Choice("counter", lambda state: {name: name for name in state.counters}),
    "market": Choice("market", _markets),
}
CHOICES |= {kind: _of_pack(kind, noun) for kind, noun in NOUNS.items() if kind not in CHOICES}
CHOICES |= {
    "someone": _or_none(CHOICES["character"]),
    "some_ship": _or_none(CHOICES["ship"]),
    "some_player": _or_none(CHOICES["player"]),
}
