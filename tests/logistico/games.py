"""A whole game of three players, in which cards were both delivered on and shown."""

from pathlib import Path

from haulage.core.json_files import read_json
from haulage.logistico.game import Game, from_record
from haulage.logistico.setup import Setup

RECORD = read_json(Path(__file__).parent.parent / "frozen" / "logistico-1.json")
WHOLE = from_record(RECORD)


def after(played, hands=None):
    """A game of its own with so many of the moves played. `hands` are dealt instead, by seat."""
    players = [
        player | {"cards": (hands or {}).get(seat, player["cards"])}
        for seat, player in enumerate(RECORD["setup"]["players"])
    ]
    setup = Setup.read(RECORD["setup"] | {"players": players})
    game = Game(WHOLE.view().pack, setup, RECORD["rules_revision"])
    for move in WHOLE.moves[:played]:
        game.play(move)
    return game


def with_history(view):
    """All of a view, for comparing. Views are equal whatever their history."""
    return view, view.history


def hands(game):
    return [game.view(seat).cards for seat in range(len(game.names))]
