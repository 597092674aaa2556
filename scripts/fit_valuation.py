"""Fit the bots' valuation by self-play, from nothing, and write it into the package.

python scripts/fit_valuation.py [GENERATIONS]

Each generation plays a batch of games with the valuation so far, and then teaches it what each
position turned out to be worth (temporal differences, with Adam). The games are on the built-in
map and on random ones, under varied rules. The benchmarks' other maps are never seen.

A bot needs the differences between one turn's endings more than their level. So a learner often
tosses a coin between its best ending and another, and the lesson then pulls the one that was not
played the other way: what the two have in common cancels, and what the choice caused remains.
"""

import json
import sys
from collections import deque
from random import Random

import numba
import numpy as np

from haulage.bots.logistico import styles
from haulage.bots.logistico.encoding import encoding_of
from haulage.bots.logistico.kernel.layout import (
    FEATURE_SCALE,
    FEATURES,
    NEURONS,
    TRUCK,
    VEHICLES,
    WEIGHT_SCALE,
    Array,
    Board,
    Lineup,
    Position,
    Search,
    Style,
    Weights,
)
from haulage.bots.logistico.kernel.play import choose, end_turn, pass_on, survey_seat
from haulage.bots.logistico.kernel.valuation import judge, prospects
from haulage.bots.logistico.weights import WEIGHTS
from haulage.core.chance import Chance
from haulage.lab.maps import random_map
from haulage.logistico.deal import deal
from haulage.logistico.game import load_pack
from haulage.logistico.pack import Pack
from haulage.logistico.rules import MOST_PLAYERS
from haulage.logistico.setup import opening_state

GENERATIONS = 30
PACKS, DEALS, GAMES_PER_DEAL = 50, 13, 4  # in a generation
REMEMBERED = 12  # generations
TRACE = 0.6  # how far a lesson trusts what really followed, rather than the next estimate
TOSSES = 0.7  # the share of turns with a toss
TEMPTATION = 3.0  # Logi: an ending this much worse is a third as likely to be in the toss
CONTRAST = 0.8  # how hard the ending that was not played is pulled
GREEDY_SEATS = 0.3  # so that the valuation does not count on rivals that think as it does
BATCH, STEPS, RATE, DECAY = 1024, 700, 3e-3, 0.05
# Wider than the planner, so that the valuation also meets the turns that `expert` will ask about.
LEARNER = dict(styles.PLANNER, beam=6, alike=6, stride=4, stroll=2, slack=0.75, doubt=0)

SAMPLE = np.dtype(
    [
        *((name, np.int8) for name in ("seat", "moved")),
        *((name, np.float32) for name in ("unit", "lead", "estimate", "best", "answer")),
        *((name, np.int16, FEATURES) for name in ("played", "passed_over")),
    ]
)
MOST_SAMPLES = 512  # in a game


def random_pack(chance: Random) -> Pack:
    pack = load_pack()
    if chance.random() < 0.6:
        areas = chance.randint(28, 46)
        pack = Pack.read({"map": random_map(chance, areas, chance.randint(12, 30))})
    if chance.random() < 0.8:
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


@numba.njit
def lead_of(position: Position, seat: int) -> float:
    """In money, over the average rival."""
    return (position.money[seat] * position.seats - position.money.sum()) / (position.seats - 1)


@numba.njit
def toss(search: Search, best: int, draws: np.random.Generator) -> tuple[int, int]:
    """The ending to play and the one passed over, which are the same if there is no toss."""
    other, luckiest = best, -np.inf
    for index in range(search.ending_count if draws.random() < TOSSES else 0):
        luck = search.endings[index].worth - TEMPTATION * np.log(-np.log(draws.random()))
        if index != best and luck > luckiest:
            other, luckiest = index, luck
    if search.endings[other].worth < search.endings[best].worth - 3 * TEMPTATION:
        return best, best
    return (best, other) if draws.random() < 0.5 else (other, best)


@numba.njit
def note(sample: Array, search: Search, seat: int, lead: float, to_come: float) -> None:
    sample.seat, sample.moved, sample.unit = seat, search.survey.moved, search.features.unit
    sample.lead, sample.estimate, sample.best = lead, lead + to_come, lead + to_come
    for index in range(FEATURES):
        sample.played[index] = search.features.values[index]


@numba.njit
def watch_game(
    board: Board,
    position: Position,
    lineup: Lineup,
    fitted: Weights,
    search: Search,
    draws: np.random.Generator,
    samples: Array,
) -> int:
    """Note each learner's features as a round opens and after its turns. Gives how many."""
    count, round = 0, 0
    while not position.over:
        for seat in range(position.seats if position.this_round > round else 0):
            if lineup.styles[seat].plans:
                survey_seat(board, position, lineup.styles[seat], search, seat)
                to_come = prospects(board, position, fitted, search)
                note(samples[count], search, seat, lead_of(position, seat), to_come)
                count += 1
        round, seat = position.this_round, position.seat
        best = played = choose(board, position, lineup.styles[seat], fitted, search)
        learns = lineup.styles[seat].plans and not (position.final and position.vehicle == TRUCK)
        if learns:
            played, other = toss(search, best, draws)
            if other != played:
                judge(board, position, fitted, search, search.endings[other])
                for index in range(FEATURES):
                    samples[count].passed_over[index] = search.features.values[index]
        end_turn(position, search, played)
        if learns:
            to_come = prospects(board, position, fitted, search)
            note(samples[count], search, seat, lead_of(position, seat), to_come)
            samples[count].best += search.endings[best].worth - search.endings[played].worth
            count += 1
        pass_on(board, position)
    answer(position, samples[:count])
    return count


@numba.njit
def answer(end: Position, samples: Array) -> None:
    """What the valuation should have said. What a toss is thought to have cost is given back."""
    for seat in range(end.seats):
        outcome = lead_of(end, seat)
        for sample in samples[::-1]:
            if sample.seat == seat:
                sample.answer = (outcome - sample.lead) / sample.unit
                outcome = sample.best + TRACE * (outcome - sample.estimate)


def self_play(fitted: Weights, learner: Style, seed: int) -> Array:
    """The samples of some games with one pack."""
    chance, draws = Random(seed), np.random.default_rng(seed)
    games, search, greedy = [], Search.new(), Style.new(**styles.GREEDY)
    pack = random_pack(chance)
    encoding = encoding_of(pack)
    for _ in range(DEALS):
        seats = chance.choice([2, 3, 4, 4, 4, 4, MOST_PLAYERS])
        state = opening_state(
            pack, deal(pack, "ABCDE"[:seats], Chance.seeded(chance.getrandbits(60)))
        )
        opening = encoding.position(state, dict(enumerate(state.hands)))
        for _ in range(GAMES_PER_DEAL):
            lineup, samples = Lineup.new(styles=learner), np.zeros(MOST_SAMPLES, SAMPLE)
            for seat in range(seats):
                if chance.random() < GREEDY_SEATS:
                    lineup.styles[seat] = greedy
            position = opening.duplicate()
            count = watch_game(encoding.board, position, lineup, fitted, search, draws, samples)
            games.append(samples[:count].copy())
    return np.concatenate(games)


def slopes(weights: list[Array], features: Array, signals: Array, error: Array) -> list[Array]:
    _, output, _ = weights
    hidden = (np.outer(error, output) * (signals > 0)).T @ features
    return [hidden, error @ signals, error @ features]


def teach(weights: list[Array], samples: Array, rate: float, draws: np.random.Generator) -> float:
    """Change one stage's weights in place, and give its root mean square error."""
    hidden, output, direct = weights
    moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in weights]
    errors = []
    for step in range(1, STEPS + 1):
        batch = samples.take(draws.integers(len(samples), size=BATCH))
        features = np.concatenate([batch["played"], batch["passed_over"]], dtype=np.float32)
        features /= FEATURE_SCALE
        signals = np.maximum(features @ hidden.T, 0)
        error = signals[:BATCH] @ output + features[:BATCH] @ direct - batch["answer"]
        tossed = features[BATCH:, 0]  # The first feature is always 1.
        pulls = np.concatenate([error * (1 - CONTRAST * (1 - tossed)), -CONTRAST * error])
        pace = rate * min(step / 50, 1 - step / STEPS)
        changes = zip(weights, slopes(weights, features, signals, pulls), moments, strict=True)
        for layer, slope, (mean, square) in changes:
            mean += 0.1 * (slope - mean)
            square += max(0.01, 1 / step) * (slope**2 - square)
            layer -= pace * (mean / (np.sqrt(square) + 1e-6) + DECAY * layer)
        errors.append(np.mean(error**2))
    return float(np.sqrt(np.mean(errors[-100:])))


def whole_numbers(weights: dict[str, Array]) -> dict[str, Array]:
    return {
        name: (layer * WEIGHT_SCALE).round().astype(np.int16) for name, layer in weights.items()
    }


def save(weights: dict[str, Array]) -> None:
    layers = {name: layer.tolist() for name, layer in whole_numbers(weights).items()}
    WEIGHTS.write_text(json.dumps(layers, separators=(",", ":")).replace("],", "],\n") + "\n")


def fit(generations: int) -> None:
    chance, draws, phases = Random("fit"), np.random.default_rng(0), VEHICLES + 1
    weights = {
        "hidden": draws.normal(0, 0.15, (phases, NEURONS, FEATURES)).astype(np.float32),
        "output": np.zeros((phases, NEURONS), np.float32),
        "direct": np.zeros((phases, FEATURES), np.float32),
    }
    remembered: deque[Array] = deque(maxlen=REMEMBERED)
    for generation in range(generations):
        # At first there is no valuation to trust, and so hardly a choice to give it.
        shortlist = min(2 + 4 * generation, 24)
        learner = Style.new(**{**LEARNER, "shortlist": shortlist})
        fitted = Weights.new(**whole_numbers(weights))
        batches = [self_play(fitted, learner, chance.getrandbits(60)) for _ in range(PACKS)]
        remembered.append(np.concatenate(batches))
        samples = np.concatenate(list(remembered)[-(generation // 2 + 1) :])
        rate = RATE * min(1, 2 * (1 - generation / generations))
        errors = [
            teach(
                [w[moved] for w in weights.values()],
                samples[samples["moved"] == moved],
                rate,
                draws,
            )
            for moved in range(phases)
        ]
        print(f"generation {generation + 1}: errors", *(f"{e:.3f}" for e in errors), flush=True)
        save(weights)


if __name__ == "__main__":
    fit(int(sys.argv[1]) if sys.argv[1:] else GENERATIONS)
