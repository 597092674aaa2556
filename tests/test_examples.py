import runpy
from pathlib import Path

import pytest

from haulage import bots
from tests.cli.running import answer
from tests.logistico.games import after

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parent.parent / "examples"


def test_the_searching_bot_finishes_a_game_ahead_of_random():
    play, game = runpy.run_path(str(EXAMPLES / "searching_bot.py"))["play"], after(27)
    while not game.over:
        game.play((play if game.seat == 1 else bots.random)(game.view(game.seat)))
    assert game.view().winners == (1,)


def test_the_small_bot_beats_random():
    entrants = f"{EXAMPLES / 'my_bot.py'}:play,random"
    report = answer("simulate", "logistico", "--games", 2, "--jobs", 1, "--bots", entrants)
    assert report["results"]["win_share"] == [1, 0]
