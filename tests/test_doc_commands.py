"""Every command in the manual is run, with its playtests cut short."""

import re
import runpy
import shlex
import shutil
from contextlib import closing
from importlib.util import find_spec

import pytest
from distributed import LocalCluster
from typer.main import get_command
from typer.testing import CliRunner

from haulage.cli import app
from haulage.table.storage.folder import DataFolder
from tests.logistico.positions import position
from tests.server import Server
from tests.test_docs import PAGES, ROOT

pytestmark = pytest.mark.slow

PROGRAMS = ("haulage ", "python", "pip ", "npx ", "dask ", "cloudflared ", "HAULAGE_FUZZ")
STAND_INS = {
    r"^python3 run.py (?!test)": "haulage ",
    r"^haulage check$": "haulage check FILE",
    r"^haulage odds$": "haulage odds y",
    r"FILE\.py:FUNCTION": "examples/my_bot.py:play",
    r"learn\.py:play": "my_bot.py:play",  # adapters/test_learn.py trains it, and enters it.
    r"hint RECORD": "hint begun.json",
    r"review RECORD": "review short.json",
    r"\bRECORD\b": "over.json",
    r"\bFILE(?!\.)\b": "over.json",
    r"\bGAME\b": "talathen",
    r" --games \d+": "",
}
# The command, and where it is run.
ELSEWHERE = {
    r"python3( run\.py( test)?)?$": "CI starts with it, and test_run.py has its decisions",
    r'python3 run\.py test -m "not slow"$': "CI runs the same tests, and the slow ones too",
    r"pip install": "test_wheel.py; CI installs the extras",
    r"npx prettier": "CI checks what it would write",
    r"HAULAGE_FUZZ": "the same tests, with fewer inputs",
    r"dask ": "lab/test_batch.py, on loopback",
    r"cloudflared ": "nowhere, as the manual says",
}


def commands():
    for text in PAGES.values():
        fenced = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
        for language, block in fenced.findall(text):
            yield from () if language else block.replace("\\\n", "").splitlines()
        spans = re.findall(r"`([^`]+)`", fenced.sub("", text))
        yield from (span for span in spans if span.startswith(PROGRAMS))


def filled_in(command):
    command = " ".join(command.partition("#")[0].split())
    for placeholder, stand_in in STAND_INS.items():
        command = re.sub(placeholder, stand_in, command)
    return command


COMMANDS = sorted(set(map(filled_in, commands())))
OURS = [command for command in COMMANDS if command.startswith("haulage ")]
SCRIPTS = {
    command: found[1].removesuffix(".py").replace("/", ".")
    for command in COMMANDS
    if (found := re.match(r"python (?:-m )?(\S+)", command))
}


def run(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def options_of(verb):
    command = get_command(app).commands.get(verb)
    return {option.name for option in command.params} if command else set()


@pytest.fixture
def user_folder(tmp_path, monkeypatch):
    """The folder of a user who has the files that the manual speaks of."""
    monkeypatch.chdir(tmp_path)
    for folder in ("examples", "benchmarks"):
        shutil.copytree(ROOT / folder, folder)
    shutil.copy(ROOT / "tests" / "frozen" / "logistico-1.json", "over.json")
    position().save("begun.json")
    position(round=20, moves=["rest", "rest"]).save("short.json")
    return tmp_path


@pytest.mark.parametrize("command", OURS)
def test_a_command_works(command, user_folder, request):
    verb, *words = shlex.split(command)[1:]
    if verb == "serve":
        with Server(user_folder, *words) as server:
            assert server.home().status_code == 200
        return
    written = words[-1] if verb == "export" else words[0] if verb == "generate" else ""
    sources = {"my-map.json": "logistico", "cards.xlsx": "talathen", "my-cards.xlsx": "talathen"}
    for file in set(words) & set(sources) - {written}:
        run("export", sources[file], file)
    if verb in ("backup", "restore"):
        with closing(DataFolder(user_folder / "data").open_store()):
            run("backup", "games.sqlite" if verb == "restore" else "older.sqlite", "--data", "data")
        words += ["--data", "data"]
    options = options_of(verb)
    if "--scheduler" in words:
        cluster = LocalCluster(
            n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
        )
        request.addfinalizer(cluster.close)
        words[words.index("--scheduler") + 1] = cluster.scheduler_address
    elif "jobs" in options:
        words += ["--jobs", "1"]
    if "games" in options:  # A report needs two.
        words += ["--games", "1" if words[0] == "logistico" and "--report" not in words else "2"]
    assert run(verb, *words).strip()


@pytest.mark.parametrize("module", sorted(set(SCRIPTS.values())))
def test_a_long_measurement_still_loads(module):
    """Running them would take hours."""
    if peer := {"benchmarks.odds": "dice", "benchmarks.speed": "catanatron"}.get(module):
        pytest.importorskip(peer, reason="Its peer comes with the extra `benchmark`.")
    assert runpy.run_path(find_spec(module).origin)["__doc__"]


def test_no_command_is_left_out():
    others = set(COMMANDS) - set(OURS) - set(SCRIPTS)
    assert [each for each in others if not re.match("|".join(ELSEWHERE), each)] == []
