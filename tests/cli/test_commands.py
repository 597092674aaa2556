import json
import os
import signal
import subprocess
import sys
import time
from importlib.resources import files

import pytest

from haulage import catalog, dice, logistico
from haulage.cli import hint
from tests.cli.running import answer, haulage
from tests.logistico.positions import CASES, record
from tests.talathen import campaigns

LEGAL, ILLEGAL = CASES / "l24-one-more-round.json", CASES / "l17-break-even.json"


def saved(tmp_path, data):
    (tmp_path / "file.json").write_text(json.dumps(data))
    return tmp_path / "file.json"


def hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_replay():
    assert answer("replay", LEGAL) == json.loads(LEGAL.read_bytes())["expect"]
    assert "Won by Ann" in haulage("replay", LEGAL).stdout


def test_replay_a_campaign(tmp_path):
    stands = answer("replay", saved(tmp_path, campaigns.dealt().record()))
    assert (stands["round"], stands["phase"], stands["treasury"]) == (1, "commanders", 20)


def test_replay_names_the_illegal_move_or_none(tmp_path):
    for path, move in ((ILLEGAL, 2), (saved(tmp_path, record(plane="n2")), None), (tmp_path, None)):
        result = haulage("replay", path, "--json")
        assert result.returncode == 2
        assert json.loads(result.stdout) == {"move": move, "error": result.stderr.strip()}


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "expert"])
def test_hint_gives_a_legal_move(tmp_path, bot):
    game = logistico.new_game(["Ann", "Bo"], seed=1)
    move = answer("hint", saved(tmp_path, game.record()), "--bot", bot, "--seed", 3)["move"]
    game.play(move)
    assert game.moves == (move,)


def test_review_names_the_better_turn(tmp_path):
    data = record(round=20, goods={"n1": ["red"]}, demands={"e1": "red"}, moves=["rest", "rest"])
    _, [mistake] = answer("review", saved(tmp_path, data))["mistakes"]
    assert (mistake["move"], mistake["loss"]) == (1, 46 - 4)
    assert mistake["better"] == "load red, move e1, unload red"


def test_odds_repeat_the_pool_in_words():
    assert answer("odds", "1Y,", "1", "challenge") == {
        "pool": "1 proficiency, 1 challenge",
        "success": 25 / 72,
        "advantage": 11 / 36,
        "triumph": 1 / 12,
        "despair": 1 / 12,
    }
    assert "2 ability, 2 difficulty\n  success     43.51%" in haulage("odds", "ggpp").stdout


def test_roll_gives_signed_nets_and_follows_its_seed():
    rolled = answer("roll", "20p", "--seed", 5)
    assert rolled["faces"] == str(dice.roll("20p", 5))
    assert rolled["successes"] == -rolled["faces"].count("F") < 0
    assert rolled["advantages"] == -rolled["faces"].count("T") < 0
    assert (rolled["triumphs"], rolled["despairs"]) == (0, 0)


@pytest.mark.slow
def test_simulate_saves_the_games_that_it_reports(tmp_path):
    flags = ["--games", "2", "--seed", "1", "--bots", "random,greedy", "--jobs", "2"]
    report = answer("simulate", "logistico", *flags, "--records", tmp_path / "games")
    ends = [logistico.load(path).view() for path in (tmp_path / "games").iterdir()]
    greedy = [player.money for end in ends for player in end.players if "greedy" in player.name]
    assert (report["games"], len(ends), report["results"]["win_share"]) == (2, 2, [0, 1])
    assert report["results"]["mean_money"][1] == sum(greedy) / 2
    assert report["results"]["win_interval"][1] == pytest.approx([0.342, 1], abs=1e-3)


@pytest.mark.parametrize("game", ["logistico", "talathen"])
def test_check_a_built_in_pack(game):
    found = answer("check", files(f"haulage.{game}") / "pack.json")
    assert (found["game"], found["kind"], found["warnings"]) == (game, "pack", [])


def test_check_only_warns_of_what_is_playable(tmp_path):
    pack = record()["pack"]
    pack["map"]["islands"]["north"].append("lost")
    assert (
        'No vehicle can get to the area "lost".'
        in answer("check", saved(tmp_path, pack))["warnings"]
    )
    short = campaigns.record(pack={"local": {"illicit": 5}})
    assert "illicit deck has 2 cards for 7 boxes" in haulage("check", saved(tmp_path, short)).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (["odds", "1d6"], '"1d6" has numbers'),
        (["roll", "9999999g"], "at most 40"),
        (["replay", "nowhere.json"], "Cannot read nowhere.json"),
        (["replay", files("haulage.logistico") / "pack.json"], "not a saved game"),
        (["check", ILLEGAL], "must make a profit"),
        (["hint", LEGAL], "The game is over"),
        (
            ["hint", LEGAL, "--bot", "genius"],
            "The bots are random, gentle, greedy, planner, scout and expert",
        ),
        (["simulate", "logistic"], 'Did you mean "logistico"'),
        (["simulate", "talathen", "--bots", "greedy"], "no policy"),
        (["simulate", "logistico", "--bots", "greedy"], "2 to 5 players"),
        (["simulate", "logistico", "--pack", LEGAL], "this map has 5"),
        (["simulate", "logistico", "--records", LEGAL], "Cannot make the folder"),
        (["serve", "--public-url", "games.example"], "an address with no path"),
    ],
)
def test_a_refusal_exits_2_with_a_plain_message(arguments, saying):
    result = haulage(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert saying in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process Ctrl-C.")
def test_simulate_stops_when_ctrl_c_is_pressed_twice(tmp_path):
    command = [sys.executable, "-m", "haulage", "simulate", "logistico", "--games", "9999"]
    command += ["--jobs", "2", "--records", tmp_path]
    # A shell's background job hands down an ignored Ctrl-C.
    process = subprocess.Popen(command, start_new_session=True, preexec_fn=hear_ctrl_c)
    try:
        while process.poll() is None and not any(tmp_path.glob("*.json")):
            time.sleep(0.05)
        for _ in range(2):
            process.send_signal(signal.SIGINT)
            time.sleep(0.1)
        assert process.wait(60) in (130, -signal.SIGINT)
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)


def test_the_help_names_every_bot():
    assert [bot for bot in catalog.BOTS if bot not in hint.BOTS] == []
    assert f"{catalog.DEFAULT_BOT} (the default)" in hint.BOTS
