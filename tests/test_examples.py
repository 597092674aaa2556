import runpy
from pathlib import Path
from statistics import fmean

import pytest

from tests.cli.running import answer

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parent.parent / "examples"


def test_the_small_bot_beats_random():
    bots = f"{EXAMPLES / 'my_bot.py'}:play,random"
    report = answer("simulate", "logistico", "--games", 2, "--jobs", 1, "--bots", bots)
    assert report["results"]["win_share"] == [1, 0]


def test_the_learning_loop_learns_to_lose_less():
    history = runpy.run_path(str(EXAMPLES / "learn.py"))["learn"](40)
    assert fmean(history[-10:]) > fmean(history[:10])
