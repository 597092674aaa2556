import runpy
import shutil
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from haulage.adapters import policy_bot
from tests.cli.running import answer, haulage

EXAMPLE = Path(__file__).parents[2] / "examples" / "learn.py"


@pytest.mark.slow
def test_the_example_learns_to_deliver_at_a_profit_and_can_be_entered(tmp_path):
    copy = shutil.copy(EXAMPLE, tmp_path)
    example = runpy.run_path(copy)

    def means(weights):
        bot = policy_bot(partial(example["best_slot"], weights))
        return np.mean([example["trial"](bot, number) for number in range(6)], axis=0)

    weights = example["learn"](16)
    money, lead, deliveries = means(weights)
    untrained_money, _, _ = means(np.zeros_like(weights))
    # These are about 19, 100 and 50, and the bounds leave room for a refitted valuation.
    assert deliveries > 10
    assert money - untrained_money > 25
    assert lead > 0

    np.save(example["SAVED"], weights)
    bots = f"{copy}:play,random"
    report = answer("simulate", "logistico", "--games", 1, "--jobs", 1, "--bots", bots)
    assert report["results"]["win_share"] == [1, 0]


def test_the_example_says_how_to_train_it_if_it_is_entered_too_early(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copy = Path(shutil.copy(EXAMPLE, tmp_path)).resolve()
    result = haulage("simulate", "logistico", "--jobs", 1, "--bots", f"{copy}:play,random")
    assert result.returncode == 2
    assert f"Nothing has been learned yet. Run `python {copy}` first" in result.stderr
