"""The valuation's weights, as `scripts/fit_valuation.py` last fitted them."""

import json
from functools import cache
from pathlib import Path

from haulage.bots.logistico.kernel.layout import Weights

WEIGHTS = Path(__file__).with_name("weights.json")


@cache
def fitted_weights() -> Weights:
    return Weights.new(**json.loads(WEIGHTS.read_bytes()))
