"""`serve --bot`: a user's bot at a table, whether it plays, fails or is not there."""

import asyncio
from contextlib import closing

import psutil
import pytest

from haulage import catalog, logistico
from haulage.bots.loading import load_bot
from haulage.bots.own import bot as own
from haulage.bots.own.process import TimedOut
from haulage.cli.own_bots import own_bots, sources
from haulage.table.play import bot_queue
from haulage.table.play.games import host_game
from haulage.table.play.table import Table, create_table
from haulage.table.storage.store import Store
from haulage.table.storage.viewer import Role, Viewer
from tests.bots.test_process import running
from tests.logistico.positions import record
from tests.refusals import refused
from tests.server import OWNER, Server
from tests.table.test_stalling import job
from tests.talathen import campaigns
from tests.waiting import until

BOT = '''
import os, pathlib, sys, time
from haulage import bots

def play(view):
    """It does what its player is called."""
    match view.players[view.seat].name:
        case "Raises": raise KeyError(__file__)
        case "Exits": sys.exit(0)
        case "Reads": return input()
        case "Cheats": return "move nowhere"
        case "Forgets": return None
        case "Dies": os._exit(0)
        case "Hangs":
            pathlib.Path(__file__).with_name("hanging").touch()
            time.sleep(600)
    assert bots.candidates(view, 1)
    return "move e1"

'''
POINTLESS = "move e1"  # which no built-in bot would play
ABSENT = "The mine bot is not on this server, so a built-in bot takes its turns."


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    (file := tmp_path_factory.mktemp("bots") / "my bot.py").write_text(BOT)
    return file


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "tables.sqlite")) as store:
        yield store


def table_for(store, name, bot="mine"):
    """A table at which this player's plane is due, and a bot has the seat."""
    viewers = [Viewer(Role.HOST), Viewer(Role.SEAT, 0, bot), Viewer(Role.SEAT, 1)]
    return Table(store, create_table(store, host_game(record(name=name), 0, {}), 0, viewers))


def log_of(table):
    with table.reading() as state:
        return list(state.hosted.game.moves), [notice.text for notice in state.notices]


@pytest.mark.slow
def test_a_failed_turn_is_played_and_only_the_host_gets_the_details(
    store, file, caplog, monkeypatch
):
    def check(name, trouble, details):
        caplog.clear()
        (table := table_for(store, name)).play_bot().result()
        moves, notices = log_of(table)
        assert len(moves) == 1
        assert notices == [
            f"Round 1: The mine bot {trouble}, so the planner bot played {name}'s plane."
        ]
        assert details in caplog.text

    with own_bots([f"mine={file}:play"]):
        check("Raises", "raised an error", f'File "{file}", line 8, in play')
        check("Exits", "raised an error", "SystemExit at line 9")
        check("Reads", "raised an error", "EOFError at line 10")
        check("Cheats", "gave an illegal move", '"move nowhere"')
        check("Forgets", "gave something that is not a move", "NoneType")
        check("Dies", "crashed", "status 0")
        (table := table_for(store, "Plays")).play_bot().result()
        assert log_of(table) == ([POINTLESS], [])
        monkeypatch.setattr(own, "TURN_SECONDS", 1)
        check("Hangs", "took more than 1 second", "took more")


class FakeProcess:
    """A bot's process that rests, or else times out at once."""

    hangs = True

    def __init__(self, arguments): ...

    def kill(self): ...

    def close(self): ...

    def ask(self, request, seconds):
        if self.hangs and isinstance(request, tuple):
            raise TimedOut
        return {"move": "rest"}


def test_a_bot_that_keeps_hanging_gets_ever_longer_breaks_in_that_seat(monkeypatch):
    def turn(seat):
        try:
            return bot.move(view, 0, seat)
        except own.Failure as failure:
            return failure.trouble

    monkeypatch.setattr(own, "Process", FakeProcess)
    view, hang = logistico.game.from_record(record()).view(0), "took more than 10 seconds"
    off = "was not asked, after failing {} times in a row".format
    with closing(own.OwnBot("bot.py:play")) as bot:
        assert [turn(1) for _ in range(14)] == [hang, hang, *[off(2)] * 4, hang, *[off(3)] * 7]
        monkeypatch.setattr(FakeProcess, "hangs", False)
        assert [turn(2), turn(1), turn(1)] == ["rest", off(3), "rest"]
        monkeypatch.setattr(FakeProcess, "hangs", True)
        assert [turn(1), turn(1), turn(1)] == [hang, hang, off(2)]


def test_a_break_does_not_carry_over_to_a_table_of_the_same_deal(store, file, monkeypatch):
    monkeypatch.setattr(own, "Process", FakeProcess)
    with own_bots([f"mine={file}:play"]):
        for _ in range(3):
            (table := table_for(store, "Ann")).play_bot().result()
            assert "took more than" in log_of(table)[1][0]


@pytest.mark.slow
def test_a_hang_holds_up_no_other_table_and_no_stop(store, file, monkeypatch):
    monkeypatch.setattr(own, "TURN_SECONDS", 600)
    monkeypatch.setattr(bot_queue, "all_cores", lambda: 1)
    monkeypatch.setattr(bot_queue, "PAUSE", 0.01)
    (hanging := file.with_name("hanging")).unlink(missing_ok=True)
    stuck, *others = (
        table_for(store, *each) for each in [("Hangs",), ("Plays",), ("Ann", "greedy")]
    )

    async def play():
        queue, done = bot_queue.BotQueue(), []
        queue.wake(stuck)
        await asyncio.to_thread(until, hanging.exists)
        for table in others:
            queue.wake(table)
        await queue.run(stuck, job("hints", done))
        await asyncio.to_thread(until, lambda: all(log_of(table)[0] for table in others))
        await queue.stop()

    with own_bots([f"mine={file}:play"]):
        asyncio.run(play())
    assert log_of(others[0]) == ([POINTLESS], [])
    assert log_of(stuck) == ([], [])  # The stop is not the bot's fault, so its turn is still due.


def test_the_log_says_once_that_a_bot_has_gone_and_once_that_it_is_back(store, monkeypatch):
    def notices_after_restart():
        return log_of(Table(store, table.number))[1]

    table, back = table_for(store, "Ann"), "The mine bot is back."
    assert notices_after_restart() == notices_after_restart() == [ABSENT]
    with monkeypatch.context() as patch:
        patch.setitem(catalog.OWN_BOTS, "mine", None)
        assert notices_after_restart() == notices_after_restart() == [ABSENT, back]
    assert notices_after_restart() == [ABSENT, back, ABSENT]


def test_a_stored_name_runs_no_file(store, tmp_path):
    (file := tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (table := table_for(store, "Ann", f"{file}:play")).play_bot()
    assert len(log_of(table)[0]) == 1
    assert not (tmp_path / "ran").exists()


@pytest.mark.slow
def test_a_server_offers_the_bot_and_plays_on_without_it(tmp_path, file):
    def open_table(data, *bots):
        return server.http.post("/api/tables", json={"record": data, "bots": bots}, headers=OWNER)

    def invitations():
        return server.http.post(f"/t/{host}/invite", json={}, headers=OWNER).text

    with Server(tmp_path, "--bot", f"mine={file}:play") as server:
        assert "Bot: mine" in server.http.get("/setup/logistico", headers=OWNER).text
        assert server.view(server.with_bots(None, "mine"))["notices"] == []
        for data, bots, saying in [
            (record(), [None, f"{file}:play"], "There is no bot"),
            (record(), ["mine"], "The game has 2 seats"),
            (record(), [None], "The game has 2 seats"),
            (campaigns.record(), ["mine"], "No bot plays"),
        ]:
            assert saying in open_table(data, *bots).json()["error"]
        sold = open_table(record(), "mine", None).json()["host"]
        server.wait_for(sold, lambda view: view["played"] == 1)
        assert server.moves(sold) == [POINTLESS]

        tokens = server.open(record())
        host, (ann, bo) = tokens["host"], tokens["seats"]
        assert "Bot: mine" in invitations()
        seat = {"token": bo, "bot": "mine", "remote": False}
        assert server.http.post(f"/t/{host}/logistico/played-by", json=seat).is_success
        started, server.flags = psutil.Process(server.process.pid).children(), ()
        server.restart()
        assert started
        until(lambda: not running(started))

        assert server.view(ann)["notices"][-1] == ABSENT
        assert "Bot: mine (absent)" in invitations()
        server.move(ann, "rest")
        server.wait_for(ann, lambda view: view["played"] == 2)
        branch = server.http.post(f"/t/{host}/logistico/branch", json={"played": 0}, headers=OWNER)
        assert server.view(branch.json()["token"])["notices"] == [ABSENT]
    assert server.errors.read_text() == ""


@pytest.mark.parametrize(
    ("flags", "saying"),
    [
        (["{file}:play"], "Write it as NAME=FILE.py:FUNCTION"),
        (["={file}:play"], "Write it as NAME=FILE.py:FUNCTION"),
        (["mine="], "Write it as NAME=FILE.py:FUNCTION"),
        (["<b>={file}:play"], "only letters, digits"),
        (["m" * 21 + "={file}:play"], "at most 20 characters"),
        (["Expert={file}:play"], '"Expert" is taken'),
        (["link={file}:play"], '"link" is taken'),
        (["mine={file}:play", "MINE={file}:play"], '"MINE" is taken'),
        (["mine={file}"], "Name your bot as FILE.py:FUNCTION"),
        (["mine={file}:"], "Name your bot as FILE.py:FUNCTION"),
        ([r"mine=Q:\bots\lost.py"], "Name your bot as FILE.py:FUNCTION"),
        ([r"mine=Q:\bots\lost.py:play"], r"Q:\bots\lost.py."),
        (["mine=" + "x" * 5000 + ".py:play"], "There is no file"),
    ],
)
def test_a_bad_flag_is_refused(file, flags, saying):
    with refused(saying=saying):
        sources([flag.format(file=file) for flag in flags])


def test_a_function_that_cannot_be_called_as_a_bot_is_refused(tmp_path):
    (file := tmp_path / "bot.py").write_text("def play(view, depth): ...")
    with refused(saying="Write it as play(view), or as play(view, seed)."):
        load_bot(f"{file}:play")


def test_a_path_may_hold_a_colon_and_an_equals_sign(tmp_path):
    (folder := tmp_path / "a=b").mkdir()
    # On Windows the path has a drive's colon already.
    (file := folder / ("bot.py" if folder.drive else "C:bot.py")).touch()
    assert sources([f"mine={file}:play"]) == {"mine": f"{file.resolve()}:play"}


@pytest.mark.parametrize(
    ("code", "saying"),
    [
        ("def play(view:", "Cannot load bot.py. It raised SyntaxError"),
        ("import time; time.sleep(600)", "It took more than 1 second as it was loaded."),
    ],
)
def test_a_file_that_does_not_load_stops_the_start(tmp_path, monkeypatch, code, saying):
    if "sleep" in code:
        monkeypatch.setattr(own, "LOAD_SECONDS", 1)
    (file := tmp_path / "bot.py").write_text(code)
    with (
        refused(saying=f"--bot mine: {saying}"),
        own_bots([f"mine={file}:play"]),
    ):
        pass
    assert not catalog.OWN_BOTS
