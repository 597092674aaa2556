import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from haulage.bots.logistico.warmup import load_kernel, must_compile
from tests.forking import note_usual_settings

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

gc.set_threshold(10_000)  # At the usual 700, collecting garbage takes 5% of the time.

SLOW_FOLDERS = {"browser", "engines", "faults"}


def pytest_itemcollected(item):
    if item.path.parent.name in SLOW_FOLDERS:
        item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    note_usual_settings()
    gc.freeze()  # What is loaded by now stays, so the collector need not go through it again.


def pytest_xdist_setupnodes():
    """Once, before the workers would each compile it."""
    if must_compile():
        load_kernel()


@pytest.fixture(autouse=True)
def no_variable_left_behind():
    """One that a late import has set would keep every later server from being forked."""
    before = set(os.environ)
    yield
    for name in set(os.environ) - before:
        del os.environ[name]
