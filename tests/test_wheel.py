import sys

import pytest

from tests.installs import install, play

pytestmark = pytest.mark.slow


def test_the_wheel_plays_both_games_in_a_clean_environment(tmp_path):
    play(tmp_path, install(tmp_path, sys.executable, git=False))
