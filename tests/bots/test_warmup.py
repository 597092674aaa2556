"""Compiling, and the cache."""

import os
import subprocess
import sys

import pytest

from haulage.bots.logistico import warmup
from haulage.bots.logistico.kernel import cache

pytestmark = pytest.mark.slow


def python(code, **environment):
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.fixture
def find_folder(monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    return cache.folder.__wrapped__


def test_numba_is_not_loaded_until_a_bot_thinks():
    code = "import sys, haulage.catalog, haulage.cli; print('numba' in sys.modules)"
    assert python(code) == ["False"]


def test_warming_up_returns_at_once_and_a_bot_waits_for_it(tmp_path):
    """With a small kernel. The wheel's test has a server warm up the real one."""
    (tmp_path / "small.py").write_text(
        "from haulage.bots.logistico.kernel import cache, compiling\n"
        "@compiling.entry\n"
        "def double(number: int) -> int: return 2 * number\n"
        "cache.mark_complete()\n"
    )
    code = """if True:
        from haulage import bots
        from haulage.bots.logistico import warmup
        warmup.KERNEL = "small"
        bots.warm_up()
        print(bots.is_ready())
        kernel = warmup.load_kernel()
        print(bots.is_ready(), sum(kernel.double.stats.cache_hits.values()))
    """
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    # The one hit, in a folder that began empty, shows that another process did the compiling.
    assert python(code, NUMBA_CACHE_DIR=str(tmp_path), PYTHONPATH=paths) == ["False", "True", "1"]


def test_a_change_in_any_file_of_the_kernel_changes_the_cache(tmp_path):
    for name in ("one.py", "other.py"):
        (tmp_path / name).write_text("x = 1")
    before, stamp = cache.fingerprint(tmp_path), (tmp_path / "other.py").stat()
    assert cache.fingerprint(tmp_path) == before
    (tmp_path / "other.py").write_text("x = 2")
    os.utime(tmp_path / "other.py", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert cache.fingerprint(tmp_path) != before


def test_a_change_in_the_most_players_changes_the_cache(tmp_path, monkeypatch):
    before = cache.fingerprint(tmp_path)
    monkeypatch.setattr(cache, "MOST_PLAYERS", 6)
    assert cache.fingerprint(tmp_path) != before


def test_a_package_that_cannot_be_written_to_uses_the_users_folder(
    tmp_path, monkeypatch, find_folder
):
    (tmp_path / "__pycache__").write_text("a file, where the folder would be")
    monkeypatch.setattr(cache, "SOURCE", tmp_path)
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path / name)
    assert find_folder().parent == tmp_path / "haulage"


def test_with_no_folder_to_write_to_an_entry_is_compiled_uncached(tmp_path):
    (tmp_path / "file").touch()
    code = """if True:
        from haulage.bots.logistico.kernel import cache, compiling
        @compiling.entry
        def double(number: int) -> int:
            return 2 * number
        cache.mark_complete()
        print(cache.folder(), cache.is_complete(), double(21))
    """
    assert python(code, NUMBA_CACHE_DIR=str(tmp_path / "file")) == ["None", "False", "42"]


def test_a_loaded_kernel_is_ready():
    warmup.load_kernel()
    assert (warmup.is_ready(), warmup.must_compile()) == (True, False)
