"""The script that fits the valuation. Its games need compiling, and are left to its own runs."""

import json

import numpy as np

from haulage.bots.logistico.kernel.layout import FEATURE_SCALE, FEATURES, NEURONS
from haulage.bots.logistico.weights import WEIGHTS
from scripts.fit_valuation import starting_weights, whole_numbers
from scripts.fitting.training import teach
from scripts.fitting.verdicts import ENDINGS, EXAMPLE


def test_fitting_starts_from_the_packages_weights():
    layers = whole_numbers(starting_weights(np.random.default_rng(0)))
    assert {name: layer.tolist() for name, layer in layers.items()} == json.loads(
        WEIGHTS.read_bytes()
    )


def test_the_difference_between_endings_is_learned_whatever_their_level():
    draws, examples = np.random.default_rng(0), np.zeros(6000, EXAMPLE)
    examples["count"] = ENDINGS - 1
    examples["features"][:, :, 1] = draws.integers(FEATURE_SCALE, size=(len(examples), ENDINGS))
    level = draws.normal(0, 3, (len(examples), 1))
    examples["answers"] = level + 0.15 * examples["features"][:, :, 1] / FEATURE_SCALE
    examples["answers"][:, -1] = 100  # past the count
    direct = np.zeros(FEATURES)
    teach([np.zeros((NEURONS, FEATURES)), np.zeros(NEURONS), direct], examples, draws)
    assert abs(direct[1] - 0.15) < 0.05
