"""The `random` bot."""

from random import Random

from haulage.logistico.notation import Move, Sell
from haulage.logistico.options import idle, legal_steps, objection
from haulage.logistico.steps import take_step
from haulage.logistico.view import View, own_turn

ATTEMPTS = 20
LONGEST_WALK = 12
CHANCE_TO_STOP = 0.5


def random(view: View, seed: int = 0) -> Move:
    """Take legal steps at random. It sells a vehicle only when it finds nothing else to do."""
    start = own_turn(view)
    # The same for the same turn and seed, and different from one turn to the next.
    chance = Random(f"{seed} {view.round} {start.seat} {start.vehicle} {start.place}")
    fallback = idle(start)
    for _ in range(ATTEMPTS):
        turn = start
        for _ in range(LONGEST_WALK):
            options = [step for step in legal_steps(turn) if not isinstance(step, Sell)]
            if not options:
                break
            turn = take_step(turn, chance.choice(options))
            if not objection(turn) and chance.random() < CHANCE_TO_STOP:
                return turn.move
    return fallback.move
