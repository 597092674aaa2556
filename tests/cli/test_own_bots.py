"""`--bots FILE.py:FUNCTION`."""

import json

import pytest

from haulage import bots, logistico
from haulage.bots.loading import load_bot
from tests.cli.running import haulage
from tests.refusals import refused

pytestmark = pytest.mark.slow

SOURCE = """\
from haulage import bots

def Chatty(view):
    print("thinking")
    return str(bots.gentle(view))

def divides(view, seed):
    return bots.random(view, seed) if view.round < 2 else 1 / 0

def cheats(view):
    return "rest"

import random, numpy
AT_LOADING = random.random(), numpy.random.random()

def draws(view):
    return *AT_LOADING, random.random(), numpy.random.random()

def gambles(view):
    return bots.random(view, hash(draws(view)))
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "Mine.py").write_text(SOURCE)
    return tmp_path / "Mine.py"


def simulate(file, function, jobs):
    flags = ["--games", 2, "--jobs", jobs, "--records", file.parent, "--json"]
    return haulage("simulate", "logistico", "--bots", f"{file}:{function}, Random", *flags)


def test_a_users_bot_plays_and_its_prints_stay_out_of_the_answer(file):
    result = simulate(file, "Chatty", jobs=1)
    assert json.loads(result.stdout)["results"]["win_share"] == [1, 0]
    assert "thinking" in result.stderr


@pytest.mark.parametrize(
    ("function", "jobs", "saying", "round"),
    [
        ("divides", 2, "failed. It raised ZeroDivisionError at line 8 of Mine.py", 2),
        ("cheats", 1, 'moved illegally with "rest". Only a plane may rest', 1),
    ],
)
def test_a_bot_that_goes_wrong_gets_a_message_and_its_position(file, function, jobs, saying, round):
    result, saved = simulate(file, function, jobs), file.parent / "logistico-0-failure.json"
    assert (result.returncode, result.stdout) == (2, "")
    assert saying in result.stderr
    assert result.stderr.endswith(f"The position is saved as {saved}.\n")
    game = logistico.load(saved)
    assert (game.round, game.names[game.seat]) == (round, "own bot 1")


def test_a_bot_that_calls_random_plays_the_same_games_in_any_process(file):
    records = []
    for jobs in (1, 2):
        assert simulate(file, "gambles", jobs).returncode == 0
        records.append([path.read_text() for path in sorted(file.parent.glob("*.json"))])
    assert (len(records[0]), records[0]) == (2, records[1])


def test_a_bots_draws_differ_with_the_seed_and_from_turn_to_turn(file):
    bot, game = load_bot(f"{file}:draws"), logistico.new_game(["Ann", "Bo"], seed=1)
    drawn = []
    while game.round < 3:
        view = game.view(game.seat)
        assert bot(view, 1) == bot(view, 1)
        drawn += [*bot(view, 1)[2:], *bot(view, 2)[2:]]
        game.play(bots.random(view))
    assert len(set(drawn)) == len(drawn)


def test_a_bot_that_cannot_be_loaded_is_refused(file):
    (broken := file.with_name("broken.py")).write_text("import nothing_at_all")
    for name, saying in [
        (file, "FILE.py:FUNCTION"),
        (f"{file}:cheat", 'Did you mean "cheats"?'),
        (f"{file.with_name('lost.py')}:play", "There is no file"),
        (f"{broken}:play", "ModuleNotFoundError at line 1 of broken.py"),
    ]:
        with refused(saying=saying):
            load_bot(str(name))
