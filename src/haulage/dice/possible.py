"""Whether real dice could have shown what was typed in.

A set of totals is one integer, with a bit for each: triumphs pick a plane, advantages a row in it,
and successes a bit in the row. The bad dice's despairs, threats and failures are laid out alike.
"""

from haulage.dice.faces import DESPAIR, FACES, TRIUMPH, Die
from haulage.dice.pool import Pool
from haulage.dice.symbols import Roll

GOOD, BAD = ("S", "A", TRIUMPH), ("F", "T", DESPAIR)


def can_show(pool: Pool, roll: Roll) -> bool:
    # Wide enough that no shift below carries a total over into the next row.
    row = 2 * len(pool.dice) + len(roll.symbols) + 1
    count = roll.symbols.count
    good, bad = (_totals(pool, side, count(side[2]), row) for side in (GOOD, BAD))
    rolled, against = (count(side[0]) + row * count(side[1]) for side in (GOOD, BAD))
    if roll.net:
        return bool(good << against & bad << rolled)
    return bool(good >> rolled & bad >> against & 1)


def _totals(pool: Pool, side: tuple[str, str, str], rare: int, row: int) -> int:
    """The plane of what one side's dice can show along with `rare` triumphs, or despairs."""
    plane, totals = row * row, 1
    for die in pool.dice:
        before, totals = totals, 0
        for first, second, third in _counts(die, side):
            totals |= before << (first + row * second + plane * third)
    return totals >> plane * rare & (1 << plane) - 1


def _counts(die: Die, side: tuple[str, str, str]) -> set[tuple[int, ...]]:
    return {tuple(face.count(symbol) for symbol in side) for face in FACES[die]}
