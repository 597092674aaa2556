"""A game of Logistico at random, in the referee alone: with no notation, view or history."""

from random import Random

from haulage.logistico.options import legal_steps, objection
from haulage.logistico.referee import apply, end_turn
from haulage.logistico.state import State
from haulage.logistico.steps import take_step
from haulage.logistico.turn import begin_turn


def play_at_random(state: State, chance: Random, *, twice: bool) -> int:
    """Play to the end, listing the legal steps before each one. Gives the count of steps.

    Ending the turn is one more choice, but no step. With `twice`, each whole turn is refereed
    again and put into words, as it is at a table.
    """
    steps = 0
    while state.due:
        start = turn = begin_turn(state, state.hands[state.due.seat])
        while True:
            options = legal_steps(turn)
            choice = chance.randrange(len(options) + 1)
            if choice < len(options):
                turn, steps = take_step(turn, options[choice]), steps + 1
            elif not objection(turn):
                break
            elif not options:
                turn = start  # a dead end
        state, _ = apply(state, turn.move) if twice else end_turn(state, turn)
    return steps
