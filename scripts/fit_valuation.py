"""Fit the bots' valuation to the verdicts of playouts, and write it into the package.

python -m scripts.fit_valuation [GENERATIONS]

Each generation plays games with the valuation so far, plays a few endings of each turn out, and
learns what they came to. It starts from the package's weights. Inputs and neurons that those lack
start from nothing, so add new ones at the end.
"""

import argparse
import json
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from haulage.bots.logistico.kernel.layout import FEATURES, NEURONS, VEHICLES, WEIGHT_SCALE, Array
from haulage.bots.logistico.weights import WEIGHTS
from scripts.fitting.training import teach
from scripts.fitting.verdicts import self_play

GENERATIONS = 4
PACKS = 400  # in a generation
REMEMBERED = 4  # generations
STAGES = VEHICLES + 1  # by how many of the seat's vehicles have moved


def starting_weights(draws: np.random.Generator) -> dict[str, Array]:
    weights = {
        "hidden": draws.normal(0, 0.08, (STAGES, NEURONS, FEATURES)).astype(np.float32),
        "output": np.zeros((STAGES, NEURONS), np.float32),
        "direct": np.zeros((STAGES, FEATURES), np.float32),
    }
    for name, saved in json.loads(WEIGHTS.read_bytes()).items():
        layer = np.array(saved) / WEIGHT_SCALE
        shared = tuple(map(slice, np.minimum(layer.shape, weights[name].shape)))
        weights[name][shared[:2]] = 0
        weights[name][shared] = layer[shared]
    return weights


def whole_numbers(weights: dict[str, Array]) -> dict[str, Array]:
    return {
        name: (layer * WEIGHT_SCALE).round().astype(np.int16) for name, layer in weights.items()
    }


def save(weights: dict[str, Array]) -> None:
    layers = {name: layer.tolist() for name, layer in whole_numbers(weights).items()}
    WEIGHTS.write_text(json.dumps(layers, separators=(",", ":")).replace("],", "],\n") + "\n")


def learn(weights: dict[str, Array], examples: Array, draws: np.random.Generator) -> list[float]:
    """Teach each stage, and give their errors."""
    return [
        teach(
            [each[moved] for each in weights.values()], examples[examples["moved"] == moved], draws
        )
        for moved in range(STAGES)
    ]


def fit(generations: int) -> None:
    draws = np.random.default_rng(0)
    weights, remembered = starting_weights(draws), deque[Array](maxlen=REMEMBERED)
    with ProcessPoolExecutor() as pool:
        for generation in range(1, generations + 1):
            seeds = [f"{generation} {pack}" for pack in range(PACKS)]
            batches = pool.map(partial(self_play, whole_numbers(weights)), seeds)
            remembered.append(np.concatenate(list(batches)))
            errors = learn(weights, np.concatenate(remembered), draws)
            print(f"generation {generation}: errors", *(f"{e:.3f}" for e in errors), flush=True)
            save(weights)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("generations", type=int, nargs="?", default=GENERATIONS)
    fit(parser.parse_args().generations)
