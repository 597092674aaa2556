from fractions import Fraction
from functools import reduce
from operator import add

import icepool
import pytest

from haulage.dice import odds

# Written out again from the rules, so that a slip in the product's table shows. ! is a triumph
# and ? a despair.
SIDES = {
    "b": "- - S SA AA A",
    "g": "- S S SS A A SA AA",
    "y": "- S S SS SS A SA SA SA AA AA !",
    "k": "- - F F T T",
    "p": "- F FF T T T TT FT",
    "r": "- F F FF FF T T FT FT TT TT ?",
}


def net(side):
    n = side.count
    return n("S") + n("!") - n("F") - n("?"), n("A") - n("T"), n("!"), n("?")


def by_icepool(pool, pick):
    return reduce(add, (icepool.Die([pick(net(side)) for side in SIDES[d].split()]) for d in pool))


def test_the_published_odds():
    exact = odds("yr")
    both = sum(n for o, n in exact.table().items() if o.successes > 0 and o.advantages > 0)
    assert (exact.success, exact.advantage) == (Fraction(25, 72), Fraction(11, 36))
    assert Fraction(both, exact.ways) == Fraction(1, 48)
    assert odds("ggpp").success == Fraction(891, 2048)


@pytest.mark.parametrize("pool", [*SIDES, "yygpp", "ygbrpk", "yyggbrrppk", "g" * 12 + "p" * 12])
def test_the_joint_table_is_icepools(pool):
    oracle = by_icepool(pool, icepool.Vector)
    assert odds(pool).table() == {tuple(outcome): ways for outcome, ways in oracle.items()}


@pytest.mark.parametrize("pool", ["y" * 20 + "r" * 20, "ygbrp" * 8, "k" * 40])
def test_forty_dice_do_not_overflow(pool):
    exact = odds(pool)
    expected = [by_icepool(pool, lambda net, i=i: net[i]).probability(">", 0) for i in range(4)]
    assert [exact.success, exact.advantage, exact.triumph, exact.despair] == expected


def test_the_joint_table_counts_every_way_past_64_bits():
    assert sum(odds("ygbrpk" * 4).table().values()) == (12 * 8 * 6) ** 8 > 2**64
