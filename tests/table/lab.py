"""What the owner does in the lab at the table."""

import re
import time
from html import unescape

from tests.server import OWNER


def post(server, path, body=None):
    return server.http.post(path, json=body or {}, headers=OWNER)


def playtest(server, start, body=None, whole=False):
    """The path of a new playtest, stopped once it has a game unless it is to be `whole`."""
    started = post(server, start, body)
    assert started.is_success, started.text
    path = started.json()["url"]
    while not (now := post(server, f"{path}/progress").json())["over"]:
        if now["games"] and not whole:
            post(server, f"{path}/stop")
        time.sleep(0.02)
    return path


def text_of(markup):
    return " ".join(unescape(re.sub("<[^>]+>", " ", markup)).split())
