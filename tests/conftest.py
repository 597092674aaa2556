import os

import pytest
from hypothesis import HealthCheck, settings

from haulage.bots.logistico.warmup import load_kernel, must_compile

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# The workers inherit this. Beside each other, NumPy's threads would only wait for a free core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

SLOW_FOLDERS = {"browser", "engines", "faults"}


def pytest_itemcollected(item):
    if item.path.parent.name in SLOW_FOLDERS:
        item.add_marker(pytest.mark.slow)


def pytest_xdist_setupnodes():
    """Once, before the workers would each compile it."""
    if must_compile():
        load_kernel()
