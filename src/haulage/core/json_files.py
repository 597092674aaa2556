"""JSON files: parsed with messages that say what to mend, and written to be read by people."""

import json
import unicodedata
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from haulage.core.decoding import ZIP, decode, encoding_warnings
from haulage.core.files import FilePath, naming, read_file, write_file
from haulage.core.refusal import Refusal
from haulage.core.words import quoted

Json = dict[str, Any]

DEEPEST_NESTING = 32
TOO_DEEP = f"This is nested too deeply: the limit is {DEEPEST_NESTING} levels."
SLIPS = {
    "/#": "JSON has no comments",
    "“”„‘’'": 'Quotes must be the straight, double kind (")',
    "\u00a0": "This is a no-break space, where only a plain one will do",
}


def read_json(path: FilePath, warn: Callable[[str], None] = warnings.warn) -> Json:
    content = read_file(path)
    with naming(path):
        data = parse_json(content)
    for warning in encoding_warnings(content):
        warn(f"{path}: {warning}")
    return data


def parse_json(content: bytes) -> Json:
    if content.startswith(ZIP):
        raise Refusal(
            "This is a workbook or an archive, where a pack or a record, in JSON, belongs."
        )
    return parse_json_text(decode(content))


def parse_json_text(text: str) -> Json:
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


def write_json(path: FilePath, data: Json) -> None:
    write_file(path, format_json(data).encode())


def format_json(data: Json) -> str:
    """JSON with a line for each key of the two outer levels, and for each move."""
    return _indented(data, depth=0) + "\n"


def _number(written: str) -> float:
    """A number, as an int if it is whole: some programs write 12 as 12.0."""
    number = float(written)
    return int(number) if number.is_integer() else number


def _composed(value: object) -> Any:
    """The value with its accents composed, so that both spellings of é name one place."""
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
    """What the writer did wrong, where the parser says only what it expected."""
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
