"""What a bot author's functions cost, against the inner ones that they call, in the same run.

python -m benchmarks.library
"""

import time
from collections.abc import Callable
from random import Random
from statistics import median

from benchmarks.random_play import play_at_random
from haulage import bots, logistico
from haulage.bots.logistico import styles
from haulage.bots.logistico.searcher import play_unrefereed
from haulage.logistico.game import state_of
from haulage.logistico.options import legal_steps
from haulage.logistico.referee import apply
from haulage.logistico.steps import take_step
from haulage.logistico.view import own_turn

LAPS = 7  # The two sides take turns, so that a busy machine slows them alike.
SEEDS = range(10)
OPENING = logistico.new_game(list("ABCD"), seed=1)


def public_random_game(seed: int) -> None:
    """List the legal steps before each one. Ending the turn is one more choice."""
    chance, game = Random(seed), OPENING.copy()
    while not game.over:
        view, so_far = game.view(game.seat), ""
        while True:
            options = view.steps(so_far)
            choice = chance.randrange(len(options) + 1)
            if choice < len(options):
                so_far = f"{so_far}, {options[choice]}" if so_far else options[choice]
            elif view.can_end(so_far):
                break
            elif not options:
                so_far = ""  # a dead end
        game.play(so_far)


def inner_random_game(seed: int) -> None:
    """The very same game, with no notation, view or history."""
    play_at_random(state_of(OPENING), Random(seed), twice=True)


def public_steps(view: logistico.View, beginnings: list[str]) -> None:
    """List the steps after each beginning of a turn."""
    for so_far in beginnings:
        view.steps(so_far)


def inner_steps(view: logistico.View, move: logistico.Move) -> None:
    legal_steps(turn := own_turn(view))
    for step in move.steps:
        legal_steps(turn := take_step(turn, step))


def seconds(work: Callable[[int], object], times: int = 1) -> float:
    """The processor time of one call."""
    started = time.process_time()
    for seed in [*SEEDS] * times:
        work(seed)
    return (time.process_time() - started) / (times * len(SEEDS))


def compare(
    what: str, public: Callable[[int], object], inner: Callable[[int], object], times: int = 1
) -> None:
    laps = [(seconds(public, times), seconds(inner, times)) for _ in range(LAPS)]
    ours, theirs = (1e6 * median(column) for column in zip(*laps, strict=True))
    ratio = median(one / other for one, other in laps)
    print(f"{what:<40}{ours:>10,.1f}{theirs:>10,.1f}{ratio:>8.2f}", flush=True)


def main() -> None:
    game = OPENING.copy()
    for _ in range(30):
        game.play(bots.greedy(game.view(game.seat)))
    view, state = game.view(game.seat), state_of(game)
    move, seats = bots.greedy(view), [styles.PLAYOUT] * 4

    def referee(_: int) -> object:
        return apply(state, move)

    print(f"{'microseconds':<40}{'public':>10}{'inner':>10}{'ratio':>8}")
    opening = OPENING.view(0)
    long = bots.greedy(opening)
    beginnings = [", ".join(map(str, long.steps[:count])) for count in range(len(long.steps) + 1)]
    fresh = [OPENING.view(0) for _ in range(LAPS * len(SEEDS) * 50)]  # with nothing cached
    compare(
        f"the next steps, through a turn of {len(long.steps)}",
        lambda _: public_steps(fresh.pop(), beginnings),
        lambda _: inner_steps(opening, long),
        times=50,
    )
    compare("a random game, step by step", public_random_game, inner_random_game)
    compare(
        "a playout from round 3",
        lambda seed: bots.playout(game, seed),
        lambda seed: play_unrefereed(state, seats, seed),
        times=3,
    )
    compare("copy and play, to refereeing a turn", lambda _: game.copy().play(move), referee, 50)
    compare("copy, to the same", lambda _: game.copy(), referee, 50)
    compare("view, to the same", lambda _: game.view(0), referee, 50)
    compare("sample, to the same", view.sample, referee, 50)


if __name__ == "__main__":
    main()
