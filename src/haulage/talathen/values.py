"""The values that orders and changes hold, and that can be read without a campaign."""

import json
import re

from haulage.core.refusal import Refusal
from haulage.core.schema import LARGEST_NUMBER, plain_name
from haulage.core.words import YES_NO, quoted
from haulage.dice.pool import Pool
from haulage.talathen.keys import NOBODY, find, key_of
from haulage.talathen.rules import Risk


def whole_number(text: str, lowest: int) -> int:
    typed = text.replace("−", "-")
    if re.fullmatch(r"[-+]?[0-9]{1,7}", typed) and lowest <= int(typed) <= LARGEST_NUMBER:
        return int(typed)
    raise Refusal(f"{quoted(text)} is not a whole number from {lowest} to {LARGEST_NUMBER}.")


def yes_no(text: str) -> bool:
    if text.lower() not in YES_NO:
        raise Refusal(f'{quoted(text)} should be "yes" or "no".')
    return YES_NO[text.lower()]


def some_pool(text: str) -> Pool | str:
    return NOBODY if key_of(text) == NOBODY else Pool.parse(text)


def risk(text: str) -> Risk:
    return Risk(find(text, list(Risk), "risk"))


def new_name(text: str) -> str:
    return plain_name(unquoted(text))


def unquoted(text: str) -> str:
    """Text without the quotes that it needs if it holds a colon or one of an order's own words."""
    try:
        return str(json.loads(text)) if text.startswith('"') else text
    except ValueError:
        return text


def in_quotes(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
