from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from haulage.dice import Pool, Roll
from haulage.dice.faces import FACES
from haulage.dice.possible import can_show
from haulage.dice.reading import parse_roll
from haulage.dice.symbols import NOUNS, showing

TYPED = [Roll(symbols) for n in range(7) for symbols in combinations_with_replacement(NOUNS, n)]


@pytest.mark.parametrize("dice", ["g", "yr", "ybpk", "ggrp"])
def test_what_a_pool_can_show_is_what_some_fall_of_its_dice_shows(dice):
    pool = Pool.parse(dice)
    falls = product(*({(die, face) for face in FACES[die]} for die in pool.dice))
    rolls = [showing(faces) for faces in falls]
    raw, net = [Counter(roll.symbols) for roll in rolls], {roll.words for roll in rolls}
    for typed in TYPED:
        assert can_show(pool, typed) == (Counter(typed.symbols) in raw), typed
        as_net = parse_roll(str(Roll(typed.symbols, net=True)))
        assert can_show(pool, as_net) == (typed.words in net), typed


def test_symbols_that_each_fit_may_not_fit_together():
    assert not can_show(Pool.parse("g"), parse_roll("S S A"))
