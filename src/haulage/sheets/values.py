"""What people type in a cell, read as the value that they mean, or refused if that is in doubt."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal

from haulage.core.refusal import Refusal
from haulage.core.schema import LARGEST_NUMBER
from haulage.core.words import listed, quoted, slip_suggestion
from haulage.talathen.keys import key_of

UNIT = r"(?:credits?|creds?|cr|c|[$€£¤₡]|copy|copies|cards?|pcs?|rounds?|box|boxes|[x×])\.?"
NUMBER = re.compile(
    rf"(?:{UNIT} ?)?([-+]?[0-9.,' ]*?[0-9][.,]?(?:e[-+]?[0-9]{{1,3}})?) ?(?:{UNIT})?"
)
IN_DOUBT = re.compile(r"([-+]?[1-9][0-9]{0,2})[.,]([0-9]{3})")
GROUPED = re.compile(r"([-+]?[0-9]{1,3}([.,' ])[0-9]{3}(?:\2[0-9]{3})*)((?!\2)[.,][0-9]*)?")
LONGEST_NUMBER = 40  # characters
MINUS = str.maketrans("−–", "--")

SIGN = re.compile(r"(?<![^\sx×:=,;])[−–](?=\d)")  # Any other dash is part of a name.
COUNT_FIRST = re.compile(r"([-+]?\d+(?:[.,]\d+)?)(?: ?[x×] | ?×| )(.+)")
COUNT_LAST = re.compile(r"(.+?)(?: [x×] ?| ?[:=] ?| (?=[-+]))([-+]?\d+)")
BETWEEN_ITEMS = re.compile(r"[;\n]|,(?!\d+ )|(?<!\d),")
IDLE_MARKS = re.compile(r"['‘’\"“”]")
HYPHEN = re.compile(r"(?<=\w)-(?=\w)")

YES = ("yes", "y", "true", "1", "x", "on", "✓", "✔")
NO = ("no", "n", "false", "0", "off")
DASHES = ("-", "–", "—")
NOTHING = (*DASHES, "none", "n/a", "nothing")


def one_line(text: str) -> str:
    return " ".join(text.split())


def folded(text: str) -> str:
    """A word, whatever its letter case, width, spacing and punctuation."""
    return key_of(unicodedata.normalize("NFKC", text)).replace("-", " ")


def spelling(name: str) -> str:
    """A name with the punctuation that may tell it from another: `Shield -1`, but `X wing`."""
    return one_line(HYPHEN.sub(" ", IDLE_MARKS.sub("", name.casefold())))


def whole_number(text: str) -> int:
    """The number in `3`, `3.0`, `3,00`, `3 cr`, `x3` or `1 200`. `1,200` is in doubt."""
    if text.startswith("="):
        raise Refusal(f"{quoted(text)} is a formula with no value. Type the number.")
    plain = one_line(unicodedata.normalize("NFKC", text).translate(MINUS).lower())
    match = NUMBER.fullmatch(plain) if len(plain) <= LONGEST_NUMBER else None
    digits = match[1] if match else ""
    if doubt := IN_DOUBT.fullmatch(digits):
        small = f"{doubt[1]}.{doubt[2]}".rstrip("0").rstrip(".")
        raise Refusal(
            f"{quoted(text)} could be {small} or {doubt[1]}{doubt[2]}. Write only digits."
        )
    if grouped := GROUPED.fullmatch(digits):
        digits = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    try:
        number = Decimal(digits.replace(",", "."))
    except ArithmeticError:
        raise Refusal(f"{quoted(text)} is not a number.") from None
    if abs(number) > LARGEST_NUMBER:
        raise Refusal(f"{quoted(text)} is past the limit of {LARGEST_NUMBER:,}.")
    if number % 1:
        raise Refusal(f"{quoted(text)} is not a whole number.")
    return int(number)


def yes_or_no(text: str) -> bool:
    if folded(text) not in YES + NO or text.startswith("-"):
        raise Refusal(f"{quoted(text)} should be yes or no.")
    return folded(text) in YES


def open_or_closed(text: str) -> bool:
    return folded(text) == "open" or (folded(text) != "closed" and yes_or_no(text))


def choice(text: str, what: str, meanings: Mapping[str, str]) -> str:
    word = folded(text).removesuffix(f" {what}").removesuffix(" cards").removesuffix(" card")
    if word in meanings:
        return meanings[word]
    choices = listed(dict.fromkeys(meanings.values()), "or")
    advice = slip_suggestion(word, meanings, meanings.__getitem__) or f" Choose {choices}."
    raise Refusal(f"There is no {what} {quoted(text)}.{advice}")


def items(text: str) -> list[str]:
    return [item for item in map(one_line, BETWEEN_ITEMS.split(text)) if item]


def amounts(text: str) -> dict[str, int]:
    """The counts in `2 Fuel, Munitions`, `2 × Fuel` or `Fuel x2`."""
    found: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for item in items(SIGN.sub("-", text)):
        count, name = "1", item
        if first := COUNT_FIRST.fullmatch(item):
            count, name = first.groups()
        elif last := COUNT_LAST.fullmatch(item):
            name, count = last.groups()
        name = spellings.setdefault(spelling(name), name)
        found[name] = found.get(name, 0) + whole_number(count)
    return found
