"""The real server, started as a user starts it, on loopback."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from haulage.bots.logistico.warmup import load_kernel, must_compile

KEY = "the owner's key"
OWNER = {"Authorization": f"Bearer {KEY}"}


class Server:
    def __init__(self, folder, *flags, key=KEY, module="haulage"):
        if must_compile():
            load_kernel()  # Once and here, or every server would start a compiler.
        self.module = module
        self.folder, self.flags, self.key, self.port = folder, flags, key, 0
        self.errors = folder / "errors.txt"

    def __enter__(self):
        command = [sys.executable, "-m", self.module, "serve", "--no-browser", *self.flags]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), "--data", self.folder / "data"],
                env=os.environ | {"HAULAGE_KEY": self.key},
                cwd=Path(__file__).parents[1],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self.link = next((line.strip() for line in self.process.stdout if "http://" in line), None)
        assert self.link, self.errors.read_text()
        self.port = urlsplit(self.link).port
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)
        assert self.http.get("/api/health").status_code == 200
        return self

    def __exit__(self, *_):
        """Killed with no chance to tidy up, so that only what was committed is left."""
        self.http.close()
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.__exit__()
        self.__enter__()

    def open(self, record):
        response = self.http.post("/api/tables", json={"record": record}, headers=OWNER)
        assert response.status_code == 200, response.text
        return response.json()

    def view(self, token):
        return self.http.get(f"/api/seats/{token}").json()

    def move(self, token, move, version=None, **more):
        version = self.view(token)["version"] if version is None else version
        body = {"move": move, "version": version} | more
        return self.http.post(f"/api/seats/{token}/moves", json=body)
