"""A disk that is really full, and a folder that is really read-only."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.logistico.positions import record
from tests.needs import need
from tests.server import OWNER, Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These use Linux's own tools.")


def on_a_small_disk(folder):
    """A Python that has a disk of 2 MB at `folder`, which no other process sees."""
    folder.mkdir()
    mounting = 'mount -t tmpfs -o size=2m none "$0" && exec "$@"'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", mounting, folder]
    need(subprocess.call([*command, "true"]) == 0, "This system allows no private mounts.")
    return [*command, sys.executable]


def bound_by_permissions():
    dropping = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    return [*(dropping if os.geteuid() == 0 else []), sys.executable]


def test_a_full_disk_refuses_moves_until_it_has_room_and_bots_wait(tmp_path):
    with Server(tmp_path, python=on_a_small_disk(tmp_path / "data")) as server:
        ann = server.open(record())["seats"][0]
        host = server.with_bots("greedy", "greedy")
        filler = Path(f"/proc/{server.process.pid}/root{server.data}/filler")
        with pytest.raises(OSError, match="No space left"):
            filler.write_bytes(bytes(3_000_000))
        before, bots_before = server.view(ann), server.view(host)

        refused = server.move(ann, "move e1")
        assert refused.status_code == 503
        assert "disk is full. Nothing was changed. Free some space" in refused.json()["error"]
        opening = server.http.post("/api/tables", json={"record": record()}, headers=OWNER)
        assert (opening.status_code, server.home().status_code) == (503, 200)
        assert server.view(ann) == before
        server.wait_for_error("The bot will try again.")

        filler.unlink()
        assert server.move(ann, "move e1").json()["played"] == 1
        server.wait_for(host, lambda view: view["played"] > bots_before["played"])
    assert "Traceback" not in server.errors.read_text()


def test_a_folder_that_is_read_only_or_moved_refuses_moves_until_it_is_mended(tmp_path):
    with Server(tmp_path, python=bound_by_permissions()) as server:
        ann = server.open(record())["seats"][0]
        server.data.chmod(0o500)
        read_only = server.move(ann, "move e1")
        server.data.chmod(0o700)
        elsewhere = server.data.rename(tmp_path / "wastebasket")
        moved = server.move(ann, "move e1")
        elsewhere.rename(server.data)
        for refused in (read_only, moved):
            assert refused.status_code == 503
            assert "read-only, or has been moved" in refused.json()["error"]
        assert server.move(ann, "move e1").json()["played"] == 1


def test_a_server_does_not_start_on_a_read_only_folder(tmp_path):
    tmp_path.chmod(0o500)
    command = [*bound_by_permissions(), "-m", "haulage", "serve", "--no-browser", "--port", "0"]
    result = subprocess.run(
        [*command, "--data", tmp_path], capture_output=True, text=True, timeout=60
    )
    tmp_path.chmod(0o700)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(f"Cannot use the folder {tmp_path}")
