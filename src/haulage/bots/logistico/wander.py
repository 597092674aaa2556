"""The `random` bot."""

from haulage.bots.logistico.stream import stream
from haulage.logistico.notation import Move
from haulage.logistico.options import idle, next_turns, objection
from haulage.logistico.view import View, own_turn

ATTEMPTS = 20
LONGEST_WALK = 12
CHANCE_TO_STOP = 0.5


def random(view: View, seed: int = 0) -> Move:
    """Take legal steps at random. It sells a vehicle only when it finds nothing else to do."""
    start = own_turn(view)
    chance = stream(start, seed)
    fallback = idle(start)
    for _ in range(ATTEMPTS):
        turn = start
        for _ in range(LONGEST_WALK):
            options = [option for option in next_turns(turn) if not option.sold]
            if not options:
                break
            turn = chance.choice(options)
            if not objection(turn) and chance.random() < CHANCE_TO_STOP:
                return turn.move
    return fallback.move
