"""`backup` and `restore` beside a running server, and deleting a table."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from haulage.table.play.backup import back_up, opened_backup, restore
from haulage.table.play.table import Table
from haulage.table.refusals import Deleted
from haulage.table.storage.database import FORMAT
from haulage.table.storage.store import Store
from tests.cli.running import answer, haulage
from tests.logistico.positions import record
from tests.refusals import refused
from tests.server import OWNER, Server, pushed
from tests.talathen import campaigns

FROZEN = Path(__file__).parents[1] / "frozen"


def fates(*arguments):
    return [table["fate"] for table in answer("restore", *arguments)["tables"]]


def restored(backup, store, replace=False):
    with opened_backup(backup) as saved:
        return [fate for _, fate in restore(saved, store, replace=replace).tables]


def test_a_backup_moves_tables_with_their_links_notes_and_bots_to_a_running_server(
    server, tmp_path
):
    gm = server.open(campaigns.dealt().record())["host"]
    server.http.post(f"/t/{gm}/notes", json={"notes": "Bo is the traitor."})
    assert server.move(gm, "finance Fin").status_code == 200
    host = server.with_bots("greedy", "greedy")
    answer("backup", file := tmp_path / "games.sqlite", "--data", server.data)
    server.http.post(f"/t/{host}/delete", headers=OWNER)
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0
    with Server(tmp_path) as other:
        assert set(fates(file, "--data", other.data)) - {"deleted"} == {"added"}
        assert other.view(gm) == server.view(gm)
        assert "Bo is the traitor." in other.http.get(f"/t/{gm}").text
        played = other.view(host)["played"]
        other.wait_for(host, lambda view: view["played"] > played)
        # The seed came too, so the next roll is the same at both.
        assert other.move(gm, "support Mara").json() == server.move(gm, "support Mara").json()


def test_a_backup_holds_the_title_the_deadline_the_talk_and_the_passes(server, tmp_path):
    tokens = server.open(campaigns.dealt().record())
    gm, bo = tokens["host"], tokens["seats"][1]
    server.http.put(f"/api/seats/{gm}/title", json={"title": "Sundays"})
    server.http.put(f"/api/seats/{gm}/deadline", json={"seconds": 3600})
    said = server.http.post(f"/api/seats/{bo}/messages", json={"text": "Away today."}).json()
    server.http.post(f"/t/{bo}/notes", json={"notes": "Ask about fuel."})
    server.move(bo, "leave invest, and pay up to 4\npass")
    answer("backup", file := tmp_path / "games.sqlite", "--data", server.data)
    with Server(tmp_path) as other:
        fates(file, "--data", other.data)
        view = other.view(bo)
        assert (view["title"], view["passed"], [*view["left_orders"]]) == (
            "Sundays",
            ["bo"],
            ["fin"],
        )
        assert other.http.get(f"/api/seats/{gm}/messages").json() == {"messages": [said]}
        assert "Ask about fuel." in other.http.get(f"/t/{bo}").text
        assert (
            "deadline <time"
            in other.http.post(f"/t/{bo}/talathen", json={}).json()["parts"]["awaited"]
        )


def test_a_table_that_has_moved_on_is_put_back_only_on_request_and_nothing_is_lost(tmp_path):
    with Server(tmp_path) as server:
        tokens, file = server.open(record(moves=["rest"])), tmp_path / "games.sqlite"
        host, (ann, leaked) = tokens["host"], tokens["seats"]
        file.write_bytes(server.http.get("/backup", headers=OWNER).content)
        bo = server.http.post(f"/t/{host}/relink", json={"token": leaked}).json()["token"]
        later = server.move(bo, "move e1").json()
        assert "--replace puts it back" in haulage("restore", file, "--data", server.data).stdout
        assert server.view(bo) == later

        with server.following(ann) as socket:
            pushed(socket)
            assert fates(file, "--data", server.data, "--replace") == ["replaced"]
            back = server.view_after_push(socket, ann, lambda view: view["played"] == 1)
        assert back["version"] > later["version"]
        assert "from a backup" in back["notices"][0]
        assert server.move(bo, "rest", 1).status_code == 409
        assert server.move(leaked, "rest", back["version"]).status_code == 404
        assert server.move(bo, "rest").status_code == 200

        with closing(Store(server.data / "haulage.sqlite")) as store:
            [newer] = [table.host for table in store.listings() if table.deleted]
        server.http.post(f"/t/{newer}/bring-back", headers=OWNER)
        assert (server.moves(host), server.moves(newer)) == (["rest"] * 2, ["rest", "move e1"])


def test_an_old_backup_restores_once_and_a_later_one_catches_up(tmp_path):
    old = Path(shutil.copy(FROZEN / "tables-1.sqlite", tmp_path))
    before = old.read_bytes()
    with closing(Store(tmp_path / "a")) as home, closing(Store(tmp_path / "b")) as away:
        assert restored(old, home) == restored(old, away) == ["added", "added"]
        assert restored(old, home, replace=True) == ["same", "same"]
        Table(away, away.table_of("talathen-host")).play("talathen-host", "next", 5)
        (tmp_path / "later").write_bytes(back_up(tmp_path / "b").content)
        home.delete(home.table_of("logistico-ann"))

        stale = Table(home, home.table_of("talathen-host"))
        stale.view("talathen-host")
        assert restored(tmp_path / "later", home) == ["brought-back", "replaced"]
        with pytest.raises(Deleted):  # A server that has not yet noticed acknowledges nothing.
            stale.play("talathen-host", "next", 5)
        assert Table(home, home.table_of("talathen-host")).view("talathen-host")["played"] == 4
    assert old.read_bytes() == before


@pytest.mark.parametrize(
    ("version", "length", "saying"),
    [
        (FORMAT + 1, None, "newer release"),
        (0, None, "another program's"),
        (FORMAT, None, "another program's"),
        (FORMAT, 5000, "cut short"),
        (FORMAT, 0, "not a backup"),
    ],
)
def test_what_is_no_sound_backup_is_refused_by_its_name(tmp_path, version, length, saying):
    with closing(sqlite3.connect(file := tmp_path / "found.db")) as db:
        db.executescript(f"CREATE TABLE a (b); CREATE TABLE c (d); PRAGMA user_version = {version}")
    file.write_bytes(file.read_bytes()[:length])
    with closing(Store(tmp_path / "ours")) as store:
        for words in (saying, "found.db"):
            with refused(saying=words):
                restored(file, store)


def test_a_backup_overwrites_nothing_unasked_and_never_the_games(server, tmp_path):
    (taken := tmp_path / "taken").write_text("mine")
    for arguments, saying in [
        ((taken, "--data", server.data), "there already"),
        ((server.data / "haulage.sqlite", "--data", server.data, "--force"), "outside"),
        ((tmp_path / "new", "--data", tmp_path / "nowhere"), "no games in"),
        ((tmp_path / ("long" * 99), "--data", server.data), "Cannot write"),
    ]:
        result = haulage("backup", *arguments)
        assert (result.returncode, saying in result.stderr) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_damaged_table_is_named_and_its_last_good_backup_is_kept(tmp_path):
    (data := tmp_path / "data").mkdir()
    shutil.copy(FROZEN / "tables-3.sqlite", data / "haulage.sqlite")
    good = tmp_path / "good"
    assert answer("backup", good, "--data", data)["damaged"] == []
    before = good.read_bytes()
    with closing(sqlite3.connect(data / "haulage.sqlite")) as db, db:
        db.execute("UPDATE journal SET move = 'nonsense'")
    nightly = haulage("backup", good, "--data", data, "--force")
    assert (nightly.returncode, good.read_bytes()) == (2, before)
    assert "damaged, so the backup lacks it: Ann and Bo (Talathen" in nightly.stderr
    assert answer("backup", tmp_path / "other", "--data", data)["damaged"] == ["Ann and Bo"]


def test_a_restore_says_where_it_went_and_leaves_deleted_tables_deleted(tmp_path):
    said = haulage("restore", FROZEN / "tables-3.sqlite", "--data", tmp_path / "typo").stdout
    assert said.startswith(f"Restored into {tmp_path / 'typo'}, which had no games.")
    with closing(Store(tmp_path / "typo" / "haulage.sqlite")) as store:
        game = store.table_of("logistico-ann")
        assert store.is_deleted(game)
        store.bring_back(game)
        assert restored(FROZEN / "tables-3.sqlite", store, replace=True) == ["deleted", "same"]
        assert not store.is_deleted(game)


def test_a_deleted_table_stands_still_until_it_is_brought_back(server):
    host = server.with_bots("greedy", "greedy")
    with server.following(host) as socket:
        server.view_after_push(socket, host, lambda view: view["played"])
        server.http.post(f"/t/{host}/delete", headers=OWNER)
        with pytest.raises(ConnectionClosed, match=r"4404.*was deleted"):
            server.view_after_push(socket, host, lambda _: False)
    gone = server.http.get(f"/api/seats/{host}")
    assert (gone.status_code, "bring it back" in gone.text) == (404, True)
    server.http.post(f"/t/{host}/bring-back", headers=OWNER)
    played = server.view(host)["played"]
    assert server.wait_for(host, lambda view: view["played"] > played)["played"] > 1
    server.http.post(f"/t/{host}/delete", headers=OWNER)
