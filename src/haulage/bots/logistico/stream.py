"""A bot's own chance, apart from the game's."""

from random import Random

from haulage.logistico.turn import Turn


def stream(turn: Turn, seed: int) -> Random:
    """The same for the same turn and seed, and different from one turn to the next."""
    return Random(f"{seed} {turn.start.round} {turn.seat} {turn.vehicle} {turn.place}")
