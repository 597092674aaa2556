"""A data folder that is deleted, moved or replaced under a running server."""

import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest

from haulage.table.play.backup import unchecked_backup
from haulage.table.play.games import host_game
from haulage.table.play.recovery import QUIET_LOOKS, Recovery
from haulage.table.play.table import Table, create_table
from haulage.table.storage import mirror
from haulage.table.storage.folder import DataFolder
from haulage.table.storage.mirror import MirroredDatabase
from haulage.table.storage.store import Store
from haulage.table.storage.viewer import Role, Viewer
from tests.cli.running import answer
from tests.logistico.positions import record
from tests.refusals import refused
from tests.server import OWNER, Server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows moves no open file.")

DB = "data/haulage.sqlite"
# Each is run beside `data`, and `old`, which is a copy of it from two moves ago.
ACCIDENTS = {
    "older folder": "rm -r data; cp -r old data",
    "same folder": "cp -r data new; rm -r data; cp -r new data",
    "empty folder": "rm -r data; mkdir data",
    "pasted over": "cp old/* data",
    "pasted over, with its times": "cp -p old/* data",
    "file deleted": f"rm {DB}",
    "file replaced": f"mv old/haulage.sqlite {DB}",
    "file pasted over": "cp old/haulage.sqlite data",
    "backup pasted over": f"cp backup {DB}",
    "file overwritten": f"echo Dear diary > {DB}",
    "backup moved in": f"mv backup {DB}",
    "log deleted": f"rm {DB}-wal",
    "log replaced": "mv old/haulage.sqlite-wal data",
    "log overwritten": "cp old/haulage.sqlite-wal data",
    "index deleted": f"rm {DB}-shm",
    "index emptied": f": > {DB}-shm",
}


def new_table(store, host):
    viewers = [Viewer(Role.SEAT, seat, token=f"{host} {seat}") for seat in (0, 1)]
    viewers.append(Viewer(Role.HOST, token=host))
    return Table(store, create_table(store, host_game(record(), 1, {}), 1, viewers))


def play(table, move, host="host"):
    with table.reading() as state:
        seat, version = state.hosted.game.seat, state.version
    table.play(f"{host} {seat}", move, version)


class Served:
    """A server's storage with one game, three moves in, whose looks are taken by hand."""

    def __init__(self, place):
        self.place, self.folder = place, DataFolder(place / "data")
        self.recovery = Recovery(self.folder)
        self.table = new_table(self.recovery.store, "host")
        self.play("rest")
        self.shell("cp -r data old")
        (place / "backup").write_bytes(unchecked_backup(self.recovery.store))
        self.play("rest")
        new_table(self.recovery.store, "later")
        with closing(sqlite3.connect(self.folder.database)) as db:
            db.execute("PRAGMA wal_checkpoint")  # So that the file and its log each hold a part.
        self.play("rest")

    def shell(self, command):
        """In another process, since to close a file here would give up SQLite's locks on it."""
        subprocess.run(command, shell=True, check=True, cwd=self.place)

    def play(self, move):
        play(self.table, move)

    def wait(self):
        for _ in range(QUIET_LOOKS):
            self.recovery.look()

    def after_a_kill(self, host="host"):
        """The moves that the next start would find."""
        self.shell("rm -rf next; mkdir next; cp -r data* next")
        with closing(Recovery(DataFolder(self.place / "next" / "data"))) as restarted:
            return moves(restarted.store, host)


def moves(store, host="host"):
    return store.load(store.table_of(host)).record["moves"]


@pytest.fixture
def served(tmp_path):
    served = Served(tmp_path)
    yield served
    served.recovery.close()


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_moves_are_refused_until_all_that_was_acknowledged_is_back(served, accident):
    served.shell(ACCIDENTS[accident])
    with refused(saying="Nothing was changed. Haulage's home page"):
        served.play("rest")
    assert served.after_a_kill() == ["rest"] * 3
    served.wait()
    assert "put them back, with every move" in served.recovery.notice
    assert not served.folder.rescue.exists()
    served.play("rest")
    assert (served.after_a_kill(), served.after_a_kill("later")) == (["rest"] * 4, [])
    with refused(saying="Another Haulage"):
        served.folder.claim()


@pytest.mark.parametrize("harmless", ["touch data/*", "mv data away; mv away data", "rm data/in-*"])
def test_what_leaves_the_games_whole_stops_nothing(served, harmless):
    served.shell(harmless)
    served.play("rest")
    served.wait()
    assert (served.after_a_kill(), served.recovery.notice) == (["rest"] * 4, "")


def test_while_the_folder_is_gone_the_owner_is_told_and_can_take_everything(served):
    served.shell("mv data away")
    served.wait()
    assert not served.folder.path.exists()  # A copy that is put back would land inside it.
    assert f"{served.folder.path}, was deleted or moved. Put it back" in served.recovery.notice
    assert str(served.folder.rescue) in served.recovery.notice
    assert served.folder.rescue.stat().st_mode & 0o077 == 0
    (backup := served.place / "now").write_bytes(unchecked_backup(served.recovery.store))
    with closing(Store(backup)) as saved:
        assert moves(saved) == served.table.record("host")["moves"] == ["rest"] * 3

    served.shell("mv away data")
    served.play("rest")
    served.wait()
    assert (served.recovery.notice, served.folder.rescue.exists()) == ("", False)
    [notice] = served.table.view("host")["notices"]
    assert "the host took a copy" in notice


def test_without_a_rescue_file_the_owner_is_told_to_download_a_backup(served):
    served.shell("mkdir data-rescued.sqlite; rm -r data")
    served.wait()
    assert served.recovery.notice.endswith("from the home page before you stop Haulage.")
    served.shell("rmdir data-rescued.sqlite; mkdir data")
    served.wait()
    assert served.after_a_kill() == ["rest"] * 3


def test_a_folder_from_elsewhere_keeps_its_tables_and_its_later_moves(served):
    with closing(Store(served.place / "old" / "haulage.sqlite")) as elsewhere:
        play(new_table(elsewhere, "other"), "move e1", "other")
        for _ in range(3):
            play(Table(elsewhere, 1), "rest")
    served.shell("rm -r data; mv old data")
    served.wait()
    assert (served.after_a_kill(), served.after_a_kill("other")) == (["rest"] * 4, ["move e1"])
    store = served.recovery.store
    [ours] = [table.host for table in store.listings() if table.deleted]
    assert moves(store, ours) == ["rest"] * 3


def test_what_was_found_is_kept_even_if_it_cannot_be_read(served):
    served.shell("rm -r data; mkdir data; echo mine > data/found-1.sqlite; echo diary > " + DB)
    served.wait()
    assert "as found-2.sqlite, but could not be read" in served.recovery.notice
    kept = [(served.folder.path / f"found-{number}.sqlite").read_text() for number in (1, 2)]
    assert kept == ["mine\n", "diary\n"]


def test_a_folder_is_left_alone_while_it_is_being_filled_or_another_server_has_it(served):
    served.shell("rm -r data; mkdir data")
    for _ in range(2 * QUIET_LOOKS):
        served.shell("echo more >> data/filling")
        served.recovery.look()
    assert "once they are left alone" in served.recovery.notice
    with closing(served.folder.claim()):
        served.wait()
        assert "Another Haulage" in served.recovery.notice
    assert not served.folder.database.exists()
    served.wait()
    served.play("rest")


@pytest.mark.parametrize("accident", ["older folder", "pasted over", "file pasted over"])
def test_a_swap_between_the_check_and_the_commit_loses_nothing(served, accident):
    with served.recovery.store.database.writing() as db:
        db.execute("INSERT INTO journal VALUES (1, 4, 4, 'move e1', NULL, 0)")
        served.shell(ACCIDENTS[accident])
    assert (served.after_a_kill(), served.after_a_kill("later")) == (["rest"] * 3 + ["move e1"], [])


def test_the_log_is_folded_in_as_play_goes_on_and_that_is_no_outside_change(served, monkeypatch):
    monkeypatch.setattr(mirror, "COMMITS_TO_A_CHECKPOINT", 1)
    database = served.recovery.store.database
    edition = database.outside_edition()
    served.play("rest")
    served.shell(f"cp {DB} alone")
    with closing(Store(served.place / "alone")) as alone:
        assert (moves(alone), database.outside_edition()) == (["rest"] * 4, edition)


def test_a_restore_does_not_claim_to_have_written_to_a_file_that_is_gone(tmp_path):
    file = tmp_path / "db"
    with closing(Store(file)) as store, refused(saying="replaced"), store.database.writing():
        shutil.copy(file, tmp_path / "copy").replace(file)


def test_a_rescue_file_that_is_no_database_replaces_nothing(tmp_path):
    folder = DataFolder(tmp_path / "data")
    folder.open_store().close()
    with closing(sqlite3.connect(folder.rescue)) as other:
        other.execute("CREATE TABLE diary (day)")
    before = folder.database.read_bytes()
    with refused(saying="data-rescued.sqlite: no such table: tables. Move that file"):
        Recovery(folder)
    assert folder.database.read_bytes() == before


@contextmanager
def paused(server):
    """On a busy machine, a change to the folder can stall until the server takes it for done."""
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def test_a_server_plays_on_after_a_restore_into_its_deleted_folder(tmp_path):
    with Server(tmp_path) as server:
        tokens, bots = server.open(record()), server.with_bots("greedy", "greedy")
        host, (ann, bo) = tokens["host"], tokens["seats"]
        (backup := tmp_path / "backup").write_bytes(
            server.http.get("/backup", headers=OWNER).content
        )
        assert server.move(ann, "rest").status_code == 200
        with paused(server):
            shutil.rmtree(server.data)
        assert server.move(bo, "rest").status_code == 503
        server.wait_for_error("was deleted or moved")
        assert "was deleted or moved. Put it back" in server.home().text
        assert server.http.get("/backup", headers=OWNER).status_code == 200
        assert server.moves(host) == ["rest"]
        played = server.view(bots)["played"]

        with paused(server):
            answer("restore", backup, "--data", server.data)
        server.wait_for_error("It has put them back")
        assert server.move(bo, "rest").status_code == 200
        played = server.wait_for(bots, lambda view: view["played"] > played)["played"]
    with closing(Store(server.data / "haulage.sqlite")) as store:
        assert (moves(store, host), len(moves(store, bots)) >= played) == (["rest"] * 2, True)
    assert "Traceback" not in server.errors.read_text()


def test_a_server_that_is_terminated_before_its_next_look_loses_nothing(tmp_path):
    never_looking = (
        "import runpy, sys, haulage.table.play.recovery as recovery; recovery.PAUSE = 3600; "
        "del sys.argv[1:3]; runpy.run_module('haulage', run_name='__main__')"
    )
    with Server(tmp_path, python=(sys.executable, "-c", never_looking)) as server:
        tokens = server.open(record())
        assert server.move(tokens["seats"][0], "rest").status_code == 200
        shutil.rmtree(server.data)
        server.process.terminate()
        server.process.wait()
    with closing(Recovery(DataFolder(server.data))) as restarted:
        assert [table.host for table in restarted.store.listings()] == [tokens["host"]]
        assert moves(restarted.store, tokens["host"]) == ["rest"]


def test_reading_alone_is_never_taken_for_another_programs_writing(tmp_path):
    Store(tmp_path / "db").close()
    with closing(MirroredDatabase(tmp_path / "db", tmp_path / "rescue")) as database:
        first = database.outside_edition()
        for _ in range(5):
            time.sleep(0.02)  # A file's times are coarse.
            assert database.outside_edition() == first
