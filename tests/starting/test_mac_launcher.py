"""Start-Mac.command, run here with stand-ins for a Mac's `uname`, `curl` and browser."""

import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import tarfile
from contextlib import contextmanager
from importlib.metadata import version

import httpx
import pytest
from uv import find_uv_bin

from tests.installs import ROOT
from tests.needs import need
from tests.processes import ending_descendants
from tests.starting.downloads import LAUNCHERS, RELEASES, python_listing, trust, unpack_haulage
from tests.waiting import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Its stand-ins are for Linux.")

# What every Mac has, and nothing else is on the path.
TOOLS = ("cp", "dirname", "gzip", "mktemp", "rm", "shasum", "tar")
UV = "uv-aarch64-apple-darwin"
# In place of run.py, where a test need not install: it finds any Python suitable.
ECHO = "import sys; sys.argv[1] == '--check-python' or print('run.py', *sys.argv[1:])"


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    folder = tmp_path_factory.mktemp("downloads")
    with tarfile.open(folder / "uv.tar.gz", "w:gz", compresslevel=0) as archive:
        archive.add(find_uv_bin(), f"{UV}/uv")
    script(folder / "python/bin/python3.13", f'exec "{sys._base_executable}" "$@"')
    (folder / "python/bin/python3").symlink_to("python3.13")
    (library := folder / "python/lib/python3.13").mkdir(parents=True)
    header = "# system configuration generated and used by the sysconfig module"  # uv demands it.
    (library / "_sysconfigdata__linux.py").write_text(f"{header}\nbuild_time_vars = {{}}")
    python_listing(folder / "python", system="linux", processor=platform.machine(), libc="gnu")
    return folder


class Mac:
    """A Mac with no Python, and Haulage in a folder with an awkward name."""

    def __init__(self, root, downloads):
        self.path, self.home, self.asked = root / "path", root / "home", root / "asked.txt"
        self.folder, self.opened = root / "Zoë's $HOME & games (1)", root / "opened.txt"
        self.launcher = unpack_haulage(self.folder) / "Start-Mac.command"
        trust(self.launcher, downloads / "uv.tar.gz")
        self.home.mkdir()
        script(self.path / "uname", "echo arm64")
        script(self.path / "browser", f'echo "$1" >>{self.opened}')
        script(self.path / "curl", f'echo "$@" >>{self.asked}; cp {downloads}/uv.tar.gz .')
        for tool in TOOLS:
            (self.path / tool).symlink_to(need(shutil.which(tool), f"Install {tool}."))
        self.environment = os.environ | {
            "PATH": str(self.path),
            "BROWSER": "browser",
            "UV_PYTHON_DOWNLOADS_JSON_URL": str(downloads / "python.json"),
        }

    def double_click(self, *arguments, typed=""):
        return subprocess.run(
            [self.launcher, *arguments],
            env=self.environment | {"HOME": str(self.home)},
            cwd=self.home,
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )


@pytest.fixture
def mac(tmp_path, downloads):
    mac = Mac(tmp_path, downloads)
    (mac.folder / "run.py").write_text(ECHO)
    return mac


def test_it_takes_a_suitable_python_with_no_question(mac):
    script(mac.path / "python3", "exit 1")  # too old
    (mac.path / "python3.12").symlink_to(sys.executable)
    assert mac.double_click().stdout == "Starting Haulage...\nrun.py open\n"
    assert mac.double_click("odds", "2y 1p").stdout == "run.py odds 2y 1p\n"


def test_it_fetches_a_python_once_into_its_own_folder_and_nowhere_else(mac):
    before = set(mac.folder.iterdir())
    assert mac.double_click(typed="\n").stdout.endswith("run.py open\n")
    assert mac.asked.read_text().endswith(f" {RELEASES}/{version('uv')}/{UV}.tar.gz\n")
    assert set(mac.folder.iterdir()) - before == {mac.folder / ".python"}
    assert list(mac.home.iterdir()) == []
    mac.launcher = mac.folder.rename(mac.folder.with_name("moved")) / mac.launcher.name
    assert mac.double_click().stdout == "Starting Haulage...\nrun.py open\n"


@pytest.mark.parametrize("typed", ["n\n", "No\n", ""])
def test_it_fetches_nothing_without_a_yes(mac, typed):
    assert "Nothing was fetched" in mac.double_click(typed=typed).stdout
    assert not mac.asked.exists()


@pytest.mark.parametrize(
    ("curl", "cause"),
    [("exit 6", "Check your connection"), ("echo Sign in >uv.tar.gz", "not the file")],
)
def test_a_failed_download_is_explained_and_leaves_nothing(mac, curl, cause):
    before = set(mac.folder.iterdir())
    script(mac.path / "curl", curl)
    assert cause in mac.double_click(typed="y\n").stdout
    assert set(mac.folder.iterdir()) == before


def test_away_from_its_folder_it_says_so(mac):
    (mac.folder / "run.py").unlink()
    assert "must stay in Haulage's folder" in mac.double_click().stdout


def test_after_an_error_it_stays_open_until_return(mac):
    (mac.path / "python3").symlink_to(sys.executable)
    (mac.folder / "run.py").write_text("import sys; sys.exit(sys.argv[1] == 'open')")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([mac.launcher], env=mac.environment, **pipes) as window:
        assert any("Haulage has stopped" in line for line in window.stdout)
        with pytest.raises(subprocess.TimeoutExpired):
            window.wait(0.2)
        window.communicate("\n")
    assert window.returncode == 1


@contextmanager
def window(mac, *arguments):
    options = {"env": mac.environment, "stdin": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen([mac.launcher, *arguments], **options) as process:
        try:
            process.stdin.write(b"\n")
            process.stdin.close()
            yield process
        finally:
            with ending_descendants(process):
                os.killpg(process.pid, signal.SIGHUP)


@pytest.mark.slow
def test_from_no_python_to_the_home_page_and_a_second_double_click(tmp_path, downloads):
    mac, flags = Mac(tmp_path, downloads), ["open", "--port", "0", "--data", tmp_path / "data"]
    # The libraries are borrowed, and the Windows check installs them all.
    mac.environment |= {"PYTHONPATH": sysconfig.get_path("purelib")}
    with window(mac, *flags) as first:
        until(lambda: first.poll() is not None or mac.opened.exists(), patience=300)
        assert first.poll() is None
        assert mac.double_click(*flags).returncode == 0
        link, again = mac.opened.read_text().split()
        assert again == link
        assert httpx.get(link, follow_redirects=True, trust_env=False).url.path == "/"


@pytest.mark.parametrize("name", LAUNCHERS)
def test_a_launcher_pins_the_uv_that_these_checks_try(name):
    pinned = re.findall(f"{RELEASES}/([0-9.]+)", (ROOT / name).read_text("ascii"))
    assert pinned == [version("uv")]


def test_the_launchers_have_the_line_ends_and_the_mode_that_their_systems_need():
    assert os.access(ROOT / "Start-Mac.command", os.X_OK)
    assert b"\r" not in (ROOT / "Start-Mac.command").read_bytes()
    assert not re.search(rb"(?<!\r)\n", (ROOT / "Start-Windows.bat").read_bytes())
