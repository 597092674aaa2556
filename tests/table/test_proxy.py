"""The manual's recipe for nginx, with TLS, on loopback."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.logistico.positions import record
from tests.needs import need
from tests.server import KEY, pushed

NAME = "games.example"  # as in the server's --public-url
HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
AROUND_THE_SITE = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    access_log access.log;
    {site}
}}"""


def wait_until_open(port, nginx):
    while nginx.poll() is None:
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port)).close()
        time.sleep(0.05)
    raise AssertionError("nginx did not start.")


@pytest.fixture
def proxy(server, tmp_path):
    """Its port, and a TLS context that trusts its certificate."""
    program = need(shutil.which("nginx"), "Install nginx (`sudo apt install nginx-light`).")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout games.key -out games.crt"
    names = ["-subj", f"/CN={NAME}", "-addext", f"subjectAltName=DNS:{NAME}"]
    subprocess.run([*certify.split(), *names], cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = re.search(r"```nginx\n(.*?)```", HOSTING.read_text("utf-8"), re.DOTALL)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace("/etc/ssl/", "")
    site = site.replace("127.0.0.1:8417", f"127.0.0.1:{server.port}")
    (tmp_path / "nginx.conf").write_text(AROUND_THE_SITE.format(site=site))
    command = [program, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as nginx:
        try:
            wait_until_open(port, nginx)
            yield port, ssl.create_default_context(cafile=tmp_path / "games.crt")
        finally:
            nginx.terminate()


def test_the_owner_invites_and_a_friend_plays_through_the_proxy(server, proxy, tmp_path):
    (port, tls), origin = proxy, f"https://{NAME}"
    headers = {"Host": NAME, "Origin": origin}
    address = f"https://127.0.0.1:{port}"
    with httpx.Client(base_url=address, headers=headers, verify=tls, trust_env=False) as http:

        def ask(method, path, **more):
            return http.request(method, path, extensions={"sni_hostname": NAME}, **more)

        welcome = ask("GET", "/", params={"key": KEY})
        assert (welcome.status_code, welcome.headers["location"]) == (303, "/")
        assert "; Secure" in welcome.headers["set-cookie"]
        tokens = ask("POST", "/api/tables", json={"record": record()}).json()
        ann, bo = tokens["seats"]
        invitations = ask("POST", f"/t/{tokens['host']}/invite", json={}).text
        assert f"{origin}/t/{tokens['watch']}" in invitations
        assert ask("GET", f"/t/{ann}").status_code == 200
        assert "5 MB" in ask("POST", "/new/record", content=b" " * 5_000_001).json()["error"]

        line = socket.create_connection(("127.0.0.1", port))
        with connect(f"wss://{NAME}/live", sock=line, ssl=tls, origin=origin) as live:
            live.send(bo)
            assert pushed(live)["revision"] == 0
            ask("POST", f"/api/seats/{ann}/moves", json={"move": "rest", "version": 0})
            assert pushed(live)["revision"] == 1
    assert [log.name for log in tmp_path.glob("*.log") if ann in log.read_text()] == []
