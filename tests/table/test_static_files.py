"""What keeps a first visit light: files without comments, and a first update packed hard."""

import gzip
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from haulage import logistico
from haulage.table.web.static_files import FOLDERS, SOURCE_TYPES, minified, static_url
from tests.needs import need

SAME_SYNTAX = Path(__file__).with_name("same_syntax.js")
PARSERS = Path(__file__).parents[2] / "node_modules"


@pytest.mark.parametrize(("name", "kind"), [("dom.js", "javascript"), ("common.css", "css")])
def test_a_file_is_sent_without_comments_and_its_lines_keep_their_numbers(server, name, kind):
    source = (FOLDERS["web"] / name).read_text("utf-8")
    sent = server.http.get(static_url(f"web/{name}"))
    assert sent.headers["content-type"] == f"text/{kind}; charset=utf-8"
    assert "/*" in source
    assert "/*" not in sent.text
    for line, whole in zip(sent.text.splitlines(), source.splitlines(), strict=True):
        assert line in whole or "/*" in whole


def test_a_pages_first_update_is_compressed_hard_and_only_once(server):
    watch = server.open(logistico.new_game(["Ann", "Bo", "Cleo", "Dev"], seed=1).record())["watch"]
    answer = server.http.post(f"/t/{watch}/logistico", json={})
    assert "parts" in answer.json()
    assert answer.num_bytes_downloaded < 0.9 * len(gzip.compress(answer.content, 1))


@pytest.mark.slow
def test_every_minified_file_parses_as_its_source_does(tmp_path):
    node = need(PARSERS.exists() and shutil.which("node"), "Install Node.js, and run `npm ci`.")
    (spoilt := tmp_path / "spoilt.js").write_text("const text = `\n// no comment\n`;")
    files = [file for folder in FOLDERS.values() for file in folder.rglob("*")]
    pairs = {
        str(file): (file.read_text("utf-8"), minified(file))
        for file in (*files, spoilt)
        if file.suffix in SOURCE_TYPES
    }
    changed = subprocess.check_output([node, SAME_SYNTAX], input=json.dumps(pairs), text=True)
    assert changed.splitlines() == [str(spoilt)]
