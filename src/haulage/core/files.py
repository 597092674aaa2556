"""Files, read as people save them and written whole or not at all."""

import codecs
import json
import os
import re
import secrets
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from haulage.core.refusal import Refusal
from haulage.core.words import quoted

Json = dict[str, Any]
FilePath = str | os.PathLike[str]

LARGEST_FILE = 5_000_000
TOO_LARGE = f"This is larger than the limit of {LARGEST_FILE // 1_000_000} MB."
DEEPEST_NESTING = 32
TOO_DEEP = f"This is nested too deeply: the limit is {DEEPEST_NESTING} levels."

PRIVATE = 0o600  # the mode of a file that holds secrets
ZIP = b"PK\x03\x04"
FALLBACK_ENCODING = "cp1252"
# What a chat puts round a file. Its lines are left blank, so that the others keep their numbers.
CODE_FENCE = re.compile(r"\A(\s*+)```\w*+ *+(\n.*\n)```\s*+\Z", re.DOTALL)
SLIPS = {
    "/#": "JSON has no comments",
    "“”„‘’'": 'Quotes must be the straight, double kind (")',
    "\u00a0": "This is a no-break space, where only a plain one will do",
}


def read_file(path: FilePath) -> bytes:
    """Only just past the limit, which whatever parses it enforces."""
    try:
        with Path(path).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def read_json(path: FilePath) -> Json:
    content = read_file(path)
    with naming(path):
        return parse_json(content)


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """A refusal of a file as a whole says which file."""
    try:
        yield
    except Refusal as refusal:
        if type(refusal) is not Refusal:  # The special kinds know their own place.
            raise
        raise Refusal(f"{path}: {refusal}") from None


def parse_json(content: bytes) -> Json:
    if content.startswith(ZIP):
        raise Refusal(
            "This is a workbook or an archive, where a pack or a record, in JSON, belongs."
        )
    text = decode(content)
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
        _require_shallow(data)
        unescaped = json.dumps(data, ensure_ascii=False)
        unescaped.encode()  # Half a surrogate pair cannot be stored.
        if not unicodedata.is_normalized("NFC", unescaped):
            data = _composed(data)
    except Refusal:
        raise
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"This is not valid JSON at {place}: {_slip(error)}.") from None
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except UnicodeEncodeError:
        raise Refusal("This holds a \\u escape that is only half a character.") from None
    except ValueError:
        raise Refusal("This holds a number with too many digits.") from None
    if not isinstance(data, dict):
        raise Refusal("This should be one JSON object, in curly brackets.")
    return data


def decode(content: bytes) -> str:
    """The text of a file, with plain line ends."""
    if len(content) > LARGEST_FILE:
        raise Refusal(TOO_LARGE)
    if content.startswith(b"{\\rtf"):
        raise Refusal("This was saved as rich text. Save it again as plain text.")
    try:
        text = content.decode(encoding_of(content))
    except UnicodeDecodeError:
        raise Refusal("This is not a text file in UTF-8, UTF-16 or Windows-1252.") from None
    if not text.strip():
        raise Refusal("This is empty.")
    return CODE_FENCE.sub(r"\1\2", text.replace("\r\n", "\n").replace("\r", "\n"))


def encoding_of(content: bytes) -> str:
    """By the byte-order mark, else UTF-8, else Windows-1252: guessers misread short files."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if content[:2].count(0) == 1:  # Half of a Latin letter, in UTF-16 without its mark.
        return "utf-16-le" if content[0] else "utf-16-be"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        return "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else FALLBACK_ENCODING
    return "utf-8-sig"


def format_json(data: Json) -> str:
    """One key to a line for the two outer levels, and one move to a line: short, and readable."""
    return _indented(data, depth=0) + "\n"


def write_json(path: FilePath, data: Json) -> None:
    write_file(path, format_json(data).encode())


def write_file(path: FilePath, content: bytes | Iterable[bytes], mode: int = 0o666) -> None:
    target = Path(path)
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        try:
            with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
                file.writelines([content] if isinstance(content, bytes) else content)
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


def _number(written: str) -> float:
    """JSON has one kind of number, and some programs write 12 as 12.0."""
    number = float(written)
    return int(number) if number.is_integer() else number


def _composed(value: object) -> Any:
    """An é is one character or two, by where it was typed, and both must name the same place."""
    if isinstance(value, dict):
        return _without_repeats([(_composed(key), _composed(value[key])) for key in value])
    if isinstance(value, list):
        return [_composed(item) for item in value]
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else value


def _require_shallow(data: object) -> None:
    level = [data]
    for _ in range(DEEPEST_NESTING):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [
            value
            for values in inside
            if isinstance(values, Iterable)
            for value in values
            if isinstance(value, dict | list)
        ]
    if level:
        raise Refusal(TOO_DEEP)


def _slip(error: json.JSONDecodeError) -> str:
    """The parser says what it expected, and a person needs to know what they did."""
    before, found = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 1]
    if not found:
        return "It ends too soon, so it was cut short or a closing bracket is missing"
    if found in "]}" and before.endswith(","):
        return "No comma may follow the last item"
    return next((slip for chars, slip in SLIPS.items() if found in chars), error.msg)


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
