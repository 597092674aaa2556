"""Do the Dockerfile's steps with no Docker engine, in a temporary root, and play on the result.

python -m tests.deploy.image [--python PYTHON]

That Python stands in for the base image. The checks do the same, but borrow their own libraries.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
from contextlib import contextmanager, suppress
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import httpx

from tests.processes import ending_descendants
from tests.waiting import until

ROOT = Path(__file__).parents[2]
OWN_PLACES = re.compile(r"/(?:opt|usr/src|var/lib|var/cache)/haulage")


def rooted(text, root):
    return OWN_PLACES.sub(lambda place: f"{root}{place[0]}", text)


def lines_of(text):
    """A Dockerfile's or a unit's lines, with the continued ones joined and no comments."""
    lines = map(str.strip, text.replace("\\\n", " ").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


class Image:
    def __init__(self, root, python=sys.executable, *, borrow_libraries=False):
        self.root, self._borrow, self.settings = root, borrow_libraries, {}
        (base := root / "bin").mkdir()
        (base / "python").symlink_to(Path(python).resolve())
        self.environment = {"PATH": f"{base}:{os.defpath}"}
        for line in lines_of((ROOT / "Dockerfile").read_text("utf-8")):
            self._do(*rooted(line, root).split(maxsplit=1))
        if borrow_libraries:
            [packages] = root.glob("opt/haulage/lib/*/site-packages")
            (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    def _do(self, instruction, rest):
        match instruction:
            case "COPY":
                self._copy(*rest.split())
            case "RUN":
                self._run(rest)
            case "ENV":
                values = Template(rest).substitute(self.environment)
                self.environment |= dict(pair.split("=", 1) for pair in shlex.split(values))
            case "FROM" | "USER" | "VOLUME" | "EXPOSE" | "HEALTHCHECK" | "ENTRYPOINT":
                assert instruction not in self.settings
                self.settings[instruction] = rest
            case _:
                raise AssertionError(f"This check does not know {instruction}.")

    def _copy(self, *words):
        *sources, target = words
        sent = lines_of((ROOT / ".dockerignore").read_text("utf-8"))
        assert Path(target).is_relative_to(self.root)
        Path(target).mkdir(parents=True, exist_ok=True)
        for source in sources:
            assert f"!{source}" in sent
            if (ROOT / source).is_dir():
                ignored = shutil.ignore_patterns("__pycache__")
                shutil.copytree(ROOT / source, target, ignore=ignored, dirs_exist_ok=True)
            else:
                shutil.copy(ROOT / source, target)

    def _run(self, command):
        """As whoever runs the check, who stands in for the image's user."""
        self.owners = re.findall(r"-o (\d+) -g (\d+)", command)
        command = re.sub(r"-o \d+ -g \d+", "", command)
        if self._borrow:
            command = command.replace("-m venv", "-m venv --without-pip")
            pip = rf"{sys.executable} -m pip --python \1/python install --no-deps --no-compile"
            command = re.sub(r"(\S+)/pip install", pip, command)
        environment = os.environ | self.environment | {"PYTHONPATH": "", "PIP_QUIET": "1"}
        subprocess.run(command, shell=True, check=True, cwd=self.root, env=environment)

    def started(self, *arguments, may_say=""):
        """As `docker run IMAGE ARGUMENTS`, but on loopback."""
        command = [*json.loads(self.settings["ENTRYPOINT"]), *arguments]
        return serving(command, self.environment, may_say)

    def is_healthy(self, port):
        check = self.settings["HEALTHCHECK"].partition(" CMD ")[2]
        command = json.loads(check.replace(f":{self.settings['EXPOSE']}/", f":{port}/"))
        return subprocess.run(command, env=self.environment, capture_output=True).returncode == 0


@contextmanager
def serving(command, environment, may_say=""):
    """The owner's client, once the server is up. It must end by itself, quietly, on SIGTERM."""
    with subprocess.Popen(
        [*command, "--host", "127.0.0.1", "--port", "0"],
        env=environment,
        cwd="/",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as server:
        try:
            link = urlsplit(next(line for line in server.stdout if "http://" in line).strip())
            owner = {"Authorization": f"Bearer {link.query.removeprefix('key=')}"}
            options = {"headers": owner, "timeout": 30, "trust_env": False}
            with httpx.Client(base_url=f"http://{link.netloc}", **options) as http:
                http.get("/api/health").raise_for_status()
                yield http
            with ending_descendants(server):
                server.terminate()
                assert server.wait(10) == -signal.SIGTERM  # Docker would kill it after ten seconds.
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)  # as the end of a container or a unit does
        _, later = server.stdout.read().split("Ctrl-C stops the table.\n")
        assert re.fullmatch(may_say, later), later


def play_with_bots(image):
    with image.started() as http:
        assert image.is_healthy(http.base_url.port)
        players = [{"name": "Ann", "bot": "planner"}, {"name": "Bo", "bot": "gentle"}]
        body = {"players": players, "map": "five-isles", "rules": {}}
        token = http.post("/new/logistico", json=body).json()["token"]
        until(lambda: http.get(f"/api/seats/{token}").json()["played"] >= 2, patience=600)
    assert list(Path(image.settings["VOLUME"]).rglob("*.nbc"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable)
    with TemporaryDirectory() as temporary:
        play_with_bots(Image(Path(temporary), parser.parse_args().python))
    print("It installs, is healthy, keeps its compiled bots in the volume, and stops cleanly.")
