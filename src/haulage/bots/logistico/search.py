"""The `greedy` bot: a beam search over errands, each "go there, then do one thing"."""

from collections.abc import Hashable, Iterator
from heapq import nlargest

from haulage.bots.logistico.stream import stream
from haulage.bots.logistico.worth import Appraiser
from haulage.logistico.notation import Move, Unload
from haulage.logistico.options import idle, journeys, local_steps, objection, tried
from haulage.logistico.turn import Turn
from haulage.logistico.view import View, own_turn

BEAM = 6
MOST_ERRANDS = 6
TIE_BREAK = 0.01


def greedy(view: View, seed: int = 0) -> Move:
    """Take this turn's best profit, allowing for the cargo's worth, distance and storage."""
    start = own_turn(view)
    chance = stream(start, seed)
    appraiser = Appraiser(start)

    def score(turn: Turn) -> float:
        # Of two equal turns, the one with fewer steps is easier to follow.
        return appraiser.worth(turn) + TIE_BREAK * (chance.random() - len(turn.steps))

    beam, seen = [start], {_outcome(start)}
    endings = []
    for _ in range(MOST_ERRANDS + 1):
        endings += [idle(turn) for turn in beam if turn is start or _can_sell(turn)]
        onward = []
        for arrival in (arrival for turn in beam for arrival in journeys(turn)):
            if not objection(arrival):
                endings.append(arrival)
            for turn in _errands(arrival):
                if (outcome := _outcome(turn)) not in seen:
                    seen.add(outcome)
                    onward.append(turn)
        beam = nlargest(BEAM, onward, key=score)
    return max(endings, key=score).move


def _errands(turn: Turn) -> Iterator[Turn]:
    """Everything worth doing here. A good that this turn loaded is never just put down again."""
    carried = turn.player.cargo[turn.vehicle]
    steps = (
        step
        for step in local_steps(turn)
        if not isinstance(step, Unload)
        or step.colour in carried
        or turn.demands.get(step.area or turn.place) == step.colour
    )
    return tried(turn, steps)


def _can_sell(turn: Turn) -> bool:
    return not turn.actions and objection(turn) is not None


def _outcome(turn: Turn) -> Hashable:
    return turn.place, turn.actions, tuple(turn.cargo.values()), frozenset(turn.earnings)
