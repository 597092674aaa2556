"""Fit the bots' valuation by self-play, from nothing, and write it into the package.

python scripts/fit_valuation.py [GENERATIONS]

Each generation plays a batch of games with the network so far, and then teaches it what each
position turned out to be worth (temporal differences, with Adam). The games are on the built-in
map and on random ones, under varied rules. The benchmarks' other maps are never seen.
"""

import json
import sys
from collections import deque
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from haulage.bots.logistico import styles
from haulage.bots.logistico.encoding import encoding_of
from haulage.bots.logistico.kernel import play
from haulage.bots.logistico.kernel.layout import (
    FEATURES,
    NEURONS,
    VEHICLES,
    Array,
    Board,
    Network,
    Position,
    Search,
    Style,
)
from haulage.bots.logistico.network import WEIGHTS
from haulage.core.chance import Chance
from haulage.lab.maps import random_map
from haulage.logistico.deal import deal
from haulage.logistico.game import load_pack
from haulage.logistico.pack import Pack
from haulage.logistico.setup import opening_state

GENERATIONS = 40
PACKS, GAMES_PER_PACK = 100, 20  # in a generation
REMEMBERED = 8  # generations
TRACE = 0.7  # how far a lesson trusts what really followed, rather than the next estimate
EXPLORATION = 3.0  # Logi of noise on each ending
GREEDY_SEATS = 0.2  # so that the network does not count on rivals that think as it does
BATCH, STEPS, RATE, DECAY = 512, 1500, 2e-3, 0.05
LAYERS = ("hidden", "output", "direct")


class Sample(NamedTuple):
    moved: int
    features: Array
    unit: float
    lead: float  # in money, over the average rival
    estimate: float  # of the lead at the end


def random_pack(chance: Random) -> Pack:
    pack = load_pack()
    if chance.random() < 0.7:
        areas = chance.randint(28, 46)
        pack = Pack.read({"map": random_map(chance, areas, chance.randint(12, 30))})
    if chance.random() < 0.75:
        return pack
    first, rise, bonus = chance.randint(7, 12), chance.randint(0, 3), chance.randint(3, 10)
    pay = [first + rise * row for row in range(20)]
    return pack.with_rules(
        {
            "income": [{"delivery": p, "bonus": p + bonus, "shown": p // 2} for p in pay],
            "storage": chance.randint(1, 5),
            "bonus_cards": chance.randint(1, 3),
            "colours": chance.randint(6, 9),
            "last_round_discs": chance.randint(4, 10),
            "rotating_start": chance.random() < 0.5,
        }
    )


def leads(money: Array, seats: int) -> Array:
    return (money[:seats] * seats - money[:seats].sum()) / (seats - 1)


def watch_game(
    board: Board, position: Position, lineup: list[Style], network: Network, search: Search
) -> Iterator[tuple[int, Sample]]:
    """Play a game, noting each planning seat's outlook as a round opens and after its turns."""
    seats, money, outlook = len(lineup), position.money, search.outlook
    features, planning, round = outlook.features, [style.plans for style in lineup], 0

    def sample(seat: int, moved: int) -> tuple[int, Sample]:
        lead, prospects = leads(money, seats)[seat], play.appraise(board, position, network, search)
        return seat, Sample(moved, features.copy(), outlook.unit, lead, lead + prospects)

    while not position.over:
        if position.this_round > round:
            round += 1
            for seat in np.flatnonzero(planning):
                play.standing(board, position, lineup[seat], network, search, seat)
                yield sample(seat, 0)
        seat, moved = position.seat, position.vehicle + 1
        best = play.choose(board, position, lineup[seat], network, search)
        play.end_turn(position, search, best)
        if planning[seat]:
            yield sample(seat, moved)
        play.pass_on(board, position)


def lessons(samples: list[Sample], final_lead: float) -> Iterator[Array]:
    """Rows of: the vehicles moved, what the network should have said, and the features."""
    outcome = final_lead
    for sample in reversed(samples):
        answer = (outcome - sample.lead) / sample.unit
        yield np.concatenate(((sample.moved, answer), sample.features), dtype=np.float32)
        outcome = TRACE * outcome + (1 - TRACE) * sample.estimate


def self_play(network: Network, chance: Random, first: bool) -> Array:
    """The first generation has no network to trust, and so a shortlist of one."""
    rows, search = [], Search.new()
    learner = {**styles.PLANNER, "noise": EXPLORATION} | ({"shortlist": 1} if first else {})
    for pack in (random_pack(chance) for _ in range(PACKS)):
        encoding = encoding_of(pack)
        for _ in range(GAMES_PER_PACK):
            seats, seed = chance.choice([2, 3, 4, 4, 4, 5]), chance.getrandbits(60)
            state = opening_state(pack, deal(pack, "ABCDE"[:seats], Chance.seeded(seed)))
            position = encoding.position(state, dict(enumerate(state.hands)))
            lineup = [
                Style.new(**styles.GREEDY if chance.random() < GREEDY_SEATS else learner, seed=seed)
                for _ in range(seats)
            ]
            samples = list(watch_game(encoding.board, position, lineup, network, search))
            for seat, lead in enumerate(leads(position.money, seats)):
                rows += lessons([sample for owner, sample in samples if owner == seat], lead)
    return np.array(rows)


def teach(weights: list[Array], rows: Array, rate: float, draws: np.random.Generator) -> float:
    """Change one network's weights in place, and give its root mean square error."""
    hidden, output, direct = weights
    moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in weights]
    errors = []
    for step in range(1, STEPS + 1):
        batch = rows[draws.integers(len(rows), size=BATCH)]
        answers, features = batch[:, 1], batch[:, 2:]
        neurons = np.maximum(features @ hidden, 0)
        error = neurons @ output + features @ direct - answers
        slopes = features.T @ (np.outer(error, output) * (neurons > 0)), error @ neurons
        pace = rate * min(step / 50, 1 - step / STEPS)
        for layer, slope, (mean, square) in zip(
            weights, (*slopes, error @ features), moments, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += max(0.01, 1 / step) * (slope**2 - square)
            layer -= pace * (mean / (np.sqrt(square) + 1e-6) + DECAY * layer)
        errors.append(np.mean(error**2))
    return float(np.sqrt(np.mean(errors[-100:])))


def save(network: Network) -> None:
    layers = {name: network[name].astype(float).round(4).tolist() for name in LAYERS}
    text = json.dumps(layers, separators=(",", ":")).replace("],", "],\n")
    WEIGHTS.write_text(text + "\n")


def fit(generations: int) -> None:
    chance, draws = Random("fit"), np.random.default_rng(0)
    network = Network.new(hidden=draws.normal(0, 0.15, (VEHICLES + 1, FEATURES, NEURONS)))
    remembered: deque[Array] = deque(maxlen=REMEMBERED)
    for generation in range(generations):
        remembered.append(self_play(network, chance, first=generation < 2))
        rows = np.concatenate(list(remembered)[-(generation // 2 + 1) :])
        rate = RATE * min(1, 2 * (1 - generation / generations))
        errors = [
            teach([network[name][moved] for name in LAYERS], rows[rows[:, 0] == moved], rate, draws)
            for moved in range(VEHICLES + 1)
        ]
        print(f"generation {generation + 1}: errors", *(f"{e:.3f}" for e in errors), flush=True)
        save(network)


if __name__ == "__main__":
    fit(int(sys.argv[1]) if sys.argv[1:] else GENERATIONS)
