import json
import signal
import sys

import pytest

from tests.cli.running import haulage
from tests.logistico.positions import record
from tests.server import NEW_PYTHON, OWNER, Server


@pytest.mark.slow
def test_the_key_is_made_once_and_its_link_opens_the_home_page(tmp_path):
    with Server(tmp_path, key="") as server:
        link = server.link
        server.restart()
        assert server.link == link
        home = server.home()
    assert (home.status_code, home.url.query) == (200, b"")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process Ctrl-C.")
def test_ctrl_c_stops_it_quietly(tmp_path):
    with Server(tmp_path, python=NEW_PYTHON) as server:
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
    assert server.errors.read_text() == ""


@pytest.mark.slow
def test_a_second_server_on_the_same_folder_gets_a_plain_message(server):
    result = haulage("serve", "--no-browser", "--port", 0, "--data", server.data)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("Another Haulage is using")


def test_a_busy_port_gets_a_plain_message(server, tmp_path):
    result = haulage("serve", "--no-browser", "--port", server.port, "--data", tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(f"Port {server.port} is in use.")


@pytest.mark.parametrize(
    ("bots", "seated"), [([None, "random"], [None, "random"]), ("me", None), ([[], "genius"], None)]
)
def test_an_opened_file_seats_the_bots_that_it_notes_if_they_exist(server, bots, seated):
    host = server.http.post("/new/record", json=record() | {"bots": bots}, headers=OWNER).json()[
        "token"
    ]
    assert server.http.get(f"/api/seats/{host}/record").json().get("bots") == seated


@pytest.mark.parametrize("path", ["/new/record", "/text", "/editor/file/draft"])
@pytest.mark.parametrize(("encoding", "warned"), [("utf-8", False), ("cp1252", True)])
def test_an_upload_that_is_read_as_windows_1252_is_warned_of(server, path, encoding, warned):
    content = json.dumps(record(name="Zoë"), ensure_ascii=False).encode(encoding)
    answer = server.http.post(path, content=content, headers=OWNER).raise_for_status().json()
    assert ["Windows-1252" in warning for warning in answer["warnings"]] == [True] * warned
