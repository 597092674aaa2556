"""Teaching the valuation's network from examples, with Adam.

A bot needs the differences between one turn's endings more than their level. So an example's
errors are measured from their mean, and the mean itself counts for little.
"""

import numpy as np

from haulage.bots.logistico.kernel.layout import FEATURE_SCALE, FEATURES, Array
from scripts.fitting.verdicts import ENDINGS

LEVEL = 0.03  # what the mean error counts for
BATCH, RATE, DECAY = 256, 3e-3, 0.15
PASSES = 8  # over the examples
WARM_UP = 50  # steps


def teach(layers: list[Array], examples: Array, draws: np.random.Generator) -> float:
    """Change one stage's layers in place, and give the root mean square error that is left."""
    steps = max(2 * WARM_UP, PASSES * len(examples) // BATCH)
    moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in layers]
    errors = []
    for step in range(1, steps + 1):
        slopes, error = _slopes(layers, examples.take(draws.integers(len(examples), size=BATCH)))
        pace = RATE * min(step / WARM_UP, 1 - step / steps)
        for layer, slope, (mean, square) in zip(layers, slopes, moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += max(0.01, 1 / step) * (slope**2 - square)
            layer -= pace * (mean / (np.sqrt(square) + 1e-6) + DECAY * layer)
        errors.append(error)
    return float(np.sqrt(np.mean(errors[-WARM_UP:])))


def _slopes(layers: list[Array], batch: Array) -> tuple[list[Array], float]:
    """The slope of the loss for each layer, and the mean square error."""
    hidden, output, direct = layers
    features = batch["features"].reshape(-1, FEATURES).astype(np.float32) / FEATURE_SCALE
    filled = np.arange(ENDINGS) < batch["count"][:, None]
    signals = np.maximum(features @ hidden.T, 0)
    errors = (signals @ output + features @ direct).reshape(-1, ENDINGS) - batch["answers"]
    level = errors.mean(axis=1, keepdims=True, where=filled)
    pulls = ((errors - (1 - LEVEL) * level) * filled).ravel()
    slopes = [
        ((signals > 0).T * pulls) @ features * output[:, None],
        pulls @ signals,
        pulls @ features,
    ]
    return slopes, float(np.mean(errors**2, where=filled))
