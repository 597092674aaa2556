import json

import pytest

from haulage.core.decoding import decode, encoding_warnings
from haulage.core.files import LARGEST_FILE
from haulage.core.json_files import parse_json, read_json, write_json
from tests.refusals import refused

DATA = {"name": "Corné", "moves": ["a", "b"], "deep": {"er": {"still": [[1, 2], {}]}}}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "pack.json"
    path.write_text(json.dumps(DATA, indent=1, ensure_ascii=False), encoding, newline=newline)
    warnings = []
    assert read_json(path, warnings.append) == DATA
    assert len(warnings) == (encoding == "cp1252")


def test_a_program_is_warned_of_windows_1252(tmp_path):
    (tmp_path / "pack.json").write_text('{"price": "3 €"}', "cp1252")
    with pytest.warns(UserWarning, match="pack.json: This was read as Windows-1252"):
        assert read_json(tmp_path / "pack.json") == {"price": "3 €"}


@pytest.mark.parametrize(("last", "encoding"), [("é", "cp1252"), ("€", "cp1252"), ("é", "utf-8")])
def test_the_last_letter_of_the_largest_file_counts(last, encoding):
    text = "a" * (LARGEST_FILE - len(last.encode(encoding))) + last
    content = text.encode(encoding)
    assert decode(content)[-2:] == "a" + last
    assert len(encoding_warnings(content)) == (encoding == "cp1252")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ['{"a":1}', '{"costs":[0,1,2,4,6,9],"holds":{},"moves":[]}'])
def test_utf_16_with_no_mark_and_few_letters(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("title", ["BMW", "MZ", "OTTO"])
def test_a_title_is_not_taken_for_the_signature_of_another_kind_of_file(title):
    assert decode(f"{title}\nName,Deck,Cost".encode()) == f"{title}\nName,Deck,Cost"


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        pytest.param(b" ", "empty", id="blank"),
        pytest.param(b'{\n"a": 1\n"b": 2}', "line 3, column 1", id="no comma"),
        pytest.param(b'{\r"a": 1,\r}', "No comma may follow the last item", id="last comma"),
        pytest.param(b'// mine\n{"a": 1}', "no comments", id="comment"),
        pytest.param("{“a”: 1}".encode(), "straight", id="curly quotes"),
        pytest.param(b'{"a": [1', "ends too soon", id="cut short"),
        pytest.param(b'{"a":' * 33 + b"1" + b"}" * 33, "32 levels", id="33 levels"),
        pytest.param(b"PK\x03\x04", "a workbook", id="workbook"),
        pytest.param(b"[1]", "one JSON object", id="list"),
        pytest.param(b'{"a": 1, "a": 2}', '"a" stands twice', id="repeated key"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="deep"),
        pytest.param(b'{"a": ' + b"9" * 5000 + b"}", "too many digits", id="long number"),
        pytest.param(b'{"a": "\\ud800"}', "half a character", id="surrogate"),
        pytest.param(b"\x81\x8d\xff", "not a text file", id="binary"),
        pytest.param(b'\xef\xbb\xbf{"a": "\xe9"}', "not a text file", id="damaged UTF-8"),
        pytest.param(b" " * (LARGEST_FILE + 1), "5 MB", id="large"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, saying):
    path = tmp_path / "bad.json"
    path.write_bytes(content)
    with refused(saying=saying):
        read_json(path)
    with refused(saying="bad.json"):
        read_json(path)


@pytest.mark.parametrize(
    "content",
    [b'```json\n{"Corn\xc3\xa9": 12}\n```\n', b'{"Corn\\u00e9": 12.0}', b'{"Corne\\u0301": 12}'],
    ids=["from a chat", "whole number with a point", "accent apart"],
)
def test_other_spellings_of_the_same_json(content):
    assert repr(parse_json(content)) == "{'Corné': 12}"


def test_what_is_written_reads_back(tmp_path):
    write_json(tmp_path / "game.json", DATA)
    assert json.loads((tmp_path / "game.json").read_bytes()) == DATA


def test_a_failed_write_keeps_the_old_file_and_leaves_no_other(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    write_json(path, DATA)
    monkeypatch.setattr("os.fsync", full_disk)
    with refused(saying="No space left"):
        write_json(path, {"other": 1})
    assert read_json(path) == DATA
    assert list(tmp_path.iterdir()) == [path]
