"""Changes to a pool of dice, such as `+2b -p ^g +S` (T3)."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.dice.pool import Pool, several, upgraded, without
from haulage.dice.reading import NotSymbols, parse_symbols

MOST_CHANGES = 20
SIGNS = {"add": "+", "remove": "-", "upgrade": "^", "−": "-"}
SIGN = re.compile(r"([-−+^]|\b(?:add|remove|upgrade)\b)", re.IGNORECASE | re.ASCII)


class DiceChange(NamedTuple):
    """Dice added (+), removed (-) or upgraded (^), or symbols added."""

    sign: str
    dice: Pool
    symbols: tuple[str, ...] = ()


def parse_dice_changes(text: str) -> tuple[DiceChange, ...]:
    """Read `+2b -p ^g +S`, or `add 2 boost, remove 1 difficulty, upgrade ability`."""
    before, *parts = SIGN.split(text)
    if before.strip() or len(parts) > 2 * MOST_CHANGES:
        raise Refusal(
            f"{quoted(text)} does not change dice. Write up to {MOST_CHANGES} changes like "
            '"+2b -p ^g +S": add two boost dice, remove a difficulty die, upgrade an ability die, '
            "add a success."
        )
    return tuple(map(_change, parts[::2], parts[1::2]))


def write_dice_changes(changes: Iterable[DiceChange]) -> str:
    return " ".join(f"{sign}{dice}{' '.join(symbols)}" for sign, dice, symbols in changes)


def changed(pool: Pool, changes: Iterable[DiceChange]) -> Pool:
    for sign, dice, _ in changes:
        for die in dice.dice:
            if sign == "+":
                pool += several(die, 1)
            else:
                pool = without(pool, die) if sign == "-" else upgraded(pool, die)
    return pool


def fixed_symbols(changes: Iterable[DiceChange]) -> tuple[str, ...]:
    return tuple(symbol for change in changes for symbol in change.symbols)


def _change(sign: str, what: str) -> DiceChange:
    sign = SIGNS.get(sign.lower(), sign)
    try:
        symbols = parse_symbols(what) if what.strip() else ()
    except NotSymbols:
        symbols = ()
    if symbols and sign != "+":
        raise Refusal("A symbol can only be added. To cancel one, add its opposite.", "T3")
    return DiceChange(sign, Pool() if symbols else Pool.parse(what), symbols)
