"""A forked server stands in for a new one only where nothing sets the two apart."""

import signal
import subprocess
import sys

import pytest

from tests.forking import TEST_NAME, Forked, can_fork
from tests.server import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks its servers.")


def test_a_changed_variable_or_a_benchmark_gets_a_new_python(monkeypatch):
    assert can_fork()
    with monkeypatch.context() as patch:
        patch.setenv("HAULAGE_COMMAND", "another")
        assert not can_fork()
    with monkeypatch.context() as patch:
        patch.delenv(TEST_NAME)
        assert not can_fork()


@pytest.mark.slow
def test_a_forked_server_runs_until_it_is_killed(tmp_path):
    with Server(tmp_path) as server:
        assert isinstance(server.process, Forked)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(0)
    assert server.process.poll() == -signal.SIGKILL


@pytest.mark.slow
def test_what_a_forked_server_complains_of_is_kept(tmp_path):
    with pytest.raises(AssertionError, match="No such option"), Server(tmp_path, "--unknown"):
        pass
