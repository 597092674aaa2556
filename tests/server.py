"""The real server, in a process of its own, on loopback."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
from websockets.sync.client import connect

from haulage.bots.logistico.warmup import load_kernel, must_compile
from tests.forking import ROOT, Forked, can_fork

KEY = "the owner's key"
OWNER = {"Authorization": f"Bearer {KEY}"}
NEW_PYTHON = (sys.executable,)  # For a test of how the server starts or ends.


def pushed(socket, patience=60):
    while not (text := socket.recv(patience)):
        pass
    return json.loads(text)


class Client:
    """A client of a running server, from its owner's link."""

    def connect(self, link):
        self.link = link
        self.port = urlsplit(self.link).port
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)
        assert self.http.get("/api/health").status_code == 200
        return self

    def open(self, record):
        response = self.http.post("/api/tables", json={"record": record}, headers=OWNER)
        assert response.status_code == 200, response.text
        return response.json()

    def with_bots(self, *bots):
        """The host's token at a new game of Logistico. None is a person."""
        players = [{"name": f"Seat {seat}", "bot": bot} for seat, bot in enumerate(bots)]
        body = {"players": players, "map": "five-isles", "rules": {}}
        return self.http.post("/new/logistico", json=body, headers=OWNER).json()["token"]

    def home(self):
        return self.http.get(self.link, follow_redirects=True)

    @contextmanager
    def following(self, token, **options):
        with connect(f"ws://127.0.0.1:{self.port}/live", proxy=None, **options) as socket:
            socket.send(token)
            yield socket

    def wait_for(self, token, wanted, patience=60):
        with self.following(token) as socket:
            return self.view_after_push(socket, token, wanted, patience)

    def view_after_push(self, socket, token, wanted, patience=60):
        """The first view of which `wanted` holds, looking only after each push."""
        deadline = time.monotonic() + patience
        while True:
            pushed(socket, deadline - time.monotonic())
            if wanted(view := self.view(token)):
                return view

    def moves(self, host):
        return self.http.get(f"/api/seats/{host}/record").json()["moves"]

    def view(self, token):
        return self.http.get(f"/api/seats/{token}").json()

    def move(self, token, move, version=None, **more):
        version = self.view(token)["version"] if version is None else version
        body = {"move": move, "version": version} | more
        return self.http.post(f"/api/seats/{token}/moves", json=body)


class Server(Client):
    """`haulage serve`. In a test it is forked, unless it is given a `python` to start with.

    With a `path`, it finds other programs in that folder alone.
    """

    def __init__(self, folder, *flags, key=KEY, module="haulage", python=None, path=None):
        if must_compile():
            load_kernel()  # Once and here, or every server would start a compiler.
        self.python, self.module, self.path = python, module, path
        self.folder, self.flags, self.key, self.port = folder, flags, key, 0
        self.data, self.errors = folder / "data", folder / "errors.txt"

    def __enter__(self):
        self.process = self._start()
        link = next((line.strip() for line in self.process.stdout if "http://" in line), None)
        assert link, self.errors.read_text()
        self.connect(link)
        return self

    def _start(self):
        arguments = ["serve", "--no-browser", *self.flags]
        arguments += ["--port", str(self.port), "--data", self.data]
        env = os.environ | {"HAULAGE_KEY": self.key}
        env["PYTHONWARNINGS"] = "ignore:resource_tracker"  # It is killed while the lab has workers.
        if self.path:
            env["PATH"] = str(self.path)
        cwd = self.folder if self.module == "haulage" else ROOT
        if self.python is None and can_fork():
            return Forked(self.module, arguments, env=env, cwd=cwd, errors=self.errors)
        command = [*(self.python or NEW_PYTHON), "-m", self.module, *arguments]
        with self.errors.open("a") as errors:
            return subprocess.Popen(
                command, env=env, cwd=cwd, stdout=subprocess.PIPE, stderr=errors, text=True
            )

    def __exit__(self, *_):
        """Killed with no chance to tidy up, so that only what was committed is left."""
        self.http.close()
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.__exit__()
        self.__enter__()

    def wait_for_error(self, words):
        deadline = time.monotonic() + 60
        while words not in self.errors.read_text():
            assert time.monotonic() < deadline, self.errors.read_text()
            time.sleep(0.05)
