"""JSON files, read as people save them and written whole or not at all."""

import codecs
import json
import os
import secrets
from collections import Counter
from pathlib import Path
from typing import Any

from haulage.core.refusal import Refusal
from haulage.core.words import quoted

Json = dict[str, Any]
FilePath = str | os.PathLike[str]

LARGEST_FILE = 5_000_000
TOO_LARGE = f"This is larger than the limit of {LARGEST_FILE // 1_000_000} MB."


def read_json(path: FilePath) -> Json:
    try:
        with Path(path).open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    try:
        return parse_json(content)
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def parse_json(content: bytes) -> Json:
    if len(content) > LARGEST_FILE:
        raise Refusal(TOO_LARGE)
    text = _decode(content)
    if not text.strip():
        raise Refusal("This is empty.")
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
        json.dumps(data, ensure_ascii=False).encode()  # Half a surrogate pair cannot be stored.
    except Refusal:
        raise
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"This is not valid JSON at {place}: {error.msg}.") from None
    except RecursionError:
        raise Refusal("This is nested too deeply to be a pack or a record.") from None
    except UnicodeEncodeError:
        raise Refusal("This holds a \\u escape that is only half a character.") from None
    except ValueError:
        raise Refusal("This holds a number with too many digits.") from None
    if not isinstance(data, dict):
        raise Refusal("This should be one JSON object, in curly brackets.")
    return data


def format_json(data: Json) -> str:
    """One key to a line for the two outer levels, and one move to a line: short, and readable."""
    return _indented(data, depth=0) + "\n"


def write_json(path: FilePath, data: Json) -> None:
    target = Path(path)
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        try:
            with draft.open("x", encoding="utf-8", newline="\n") as file:
                file.write(format_json(data))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None


def make_folder(path: Path, mode: int = 0o777) -> None:
    try:
        path.mkdir(mode, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the folder {path}: {error.strerror}.") from None


def _decode(content: bytes) -> str:
    """By the byte-order mark, else UTF-8, else Windows-1252: guessers misread short files."""
    marked = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if marked else ["utf-8-sig", "cp1252"]:
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Refusal("This is not a text file. Packs and records are JSON.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f"The key {quoted(key)} stands twice in one object, so one would be lost.")
    return data


def _indented(value: object, depth: int) -> str:
    if depth > 2 or not value or not isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        opening, closing = "{}"
        lines = [f"{_indented(k, depth)}: {_indented(v, depth + 1)}" for k, v in value.items()]
    else:
        opening, closing = "[]"
        lines = [_indented(item, depth + 1) for item in value]
    margin = "\n" + "  " * depth
    return opening + ",".join(f"{margin}  {line}" for line in lines) + margin + closing
