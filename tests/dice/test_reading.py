"""Rolls as people say them, and as Haulage writes them."""

from itertools import product
from random import Random

import pytest
from typer.testing import CliRunner

from haulage import cli
from haulage.dice import Pool, Roll, roll
from haulage.dice.reading import parse_roll, parse_symbols
from haulage.dice.symbols import NOUNS, symbol_prose, tally_words
from haulage.talathen.pools import roll_words
from haulage.talathen.slots import SLOTS
from tests.refusals import refused

SAID = {
    "S S T": [
        "2 successes, a threat",
        "2 successes and 1 threat",
        "Two successes and a threat.",
        "2 SUCCESSES AND A THREAT",
        "2 successes. A threat!",
        "2 success & one disadvantage",
        "2 succ + 1 disadv., no advantage",
        "2x success; 1 × threat",
        "2 successes with a threat",
        "2 successes but a threat",
        "success success threat",
        "a success a success a threat",
        "2S, a threat",
        "2S1T",
        "2\N{NO-BREAK SPACE}successes,\n1 threat, 2 blanks",
    ],
    "A": ["an advantage", "1 adv", "a", "A", "a -", "nothing but an advantage", "1 advantages"],
    "triumph": ["a triumph", "A triumph.", "A Triumph", "one triumph and no threats"],
    "triumph T": ["A triumph and a threat"],
    "S A T": ["s a t", "S A T", "sat", "success, a, threat", "s, a, t"],
    "A triumph": ["A triumph", "A, triumph", "1a triumph", "an advantage and a triumph"],
    "F F despair": ["2 fails and a despair", "two failures plus despair"],
    "-": ["nothing", "Nothing.", "none", "all blank", "no successes", "zero threats", "0 S"],
    "net triumph S S": ["Net: 1 triumph and 2 successes.", "a triumph and 2 net successes"],
    "net F": ["Fails, with 1 failure.", "net net F"],
    "y:SA p:-": ["y:SA, p:-.", "net y:sa p:-"],
}


@pytest.mark.parametrize(("meant", "typed"), [(key, text) for key in SAID for text in SAID[key]])
def test_a_roll_is_read_as_it_is_meant(meant, typed):
    assert str(parse_roll(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("s s a triumph", 'whether "a" means one or an advantage'),
        ("a a despair", 'whether "a" means one or an advantage'),
        ("S S A threat", 'Write "1 threat" or "A, threat"'),
        ("A triumph, 2S", 'whether "A" means one'),
        ("2 successes A triumph", 'whether "A" means one'),
        ("2 successes and a T", 'whether "a" means one'),
        ("a threats", "unclear"),
        ("successes and a threat", '"successes" does not say how many'),
        ("successes 2 threat", '"successes" does not say how many'),
        ("failure with 2 advantages", "does not say how many"),
        ("fail, 2 adv", '"fail" does not say how many'),
        ("S2 T", "a count goes first"),
        ("success 2", '"2" is not a symbol'),
        ("2SA", "which symbols the number counts"),
        ("2 sucesses", 'Did you mean "successes"'),
        ("2 successes - 1 advantage", "is not a symbol"),
        ("2 - success", "is not a symbol"),
        ("twenty one threats", "is not a symbol"),
        ("2.5 successes", "is not a symbol"),
        ("2 successes (1 threat)", "is not a symbol"),
        ("1 or 2 successes", '"or" is not a symbol'),
        ("Passes, with 1 threat", "A roll with 1 threat fails"),
        ("and", "No symbol"),
        pytest.param("- " * 2000, "characters", id="long"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(typed, saying):
    with refused(saying=saying):
        parse_roll(typed)


def outcome(result):
    return result.successes, result.advantages, result.triumphs, result.despairs


def test_whatever_is_written_for_a_roll_reads_back():
    chance = Random(1)
    for seed in range(300):
        pool = Pool.parse("".join(chance.choices("yyygbrrrpk", k=chance.randint(1, 12))))
        fell, fixed = roll(pool, seed), tuple(chance.choices(list(NOUNS), k=chance.randint(0, 2)))
        for rolled in (fell, Roll(fell.symbols), Roll(fell.symbols, net=True)):
            counted = rolled.plus(fixed)
            for text in (str(rolled), rolled.words.capitalize(), f"Net: {rolled.words}."):
                assert outcome(parse_roll(text)) == outcome(rolled), text
            logged = roll_words(rolled, pool, counted)
            assert outcome(parse_roll(logged)) == outcome(counted), logged
        assert sorted(parse_roll(tally_words(fell.symbols)).symbols) == sorted(fell.symbols)


def test_the_symbols_in_a_price_read_back():
    for symbol, count in product(NOUNS, range(1, 13)):
        assert parse_symbols(symbol_prose(symbol, count)) == (symbol,) * count


def test_what_the_command_prints_for_a_roll_reads_back():
    for seed in range(15):
        printed = CliRunner().invoke(cli.app, ["roll", "yyyyrrrr", "--seed", str(seed)]).output
        _, faces, verdict = printed.splitlines()
        rolled = outcome(roll("yyyyrrrr", seed))
        assert outcome(parse_roll(faces)) == outcome(parse_roll(verdict)) == rolled


def test_a_record_keeps_its_meaning_where_an_advantage_stands_before_a_word():
    for size in (1, 2, 3):
        for symbols in product(NOUNS, repeat=size):
            text = " ".join(symbols)
            assert SLOTS["roll"].read(text, None).symbols == symbols
            assert SLOTS["changes"].read(f"+b +{text}", None)[1].symbols == symbols
    assert outcome(parse_roll("net A despair")) == (0, 1, 0, 1)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("add a threat", "+T"),
        ("Add a boost die and remove two difficulty dice", "+b -pp"),
        ("+a triumph and an advantage, UPGRADE an ability", "+triumph A ^g"),
    ],
)
def test_changes_are_counted_in_words_too(typed, written):
    slot = SLOTS["changes"]
    assert slot.write(slot.read(typed, None)) == written


def test_an_unclear_change_is_refused_as_symbols_and_not_as_dice():
    with refused(saying="one or an advantage"):
        SLOTS["changes"].read("+s a triumph", None)
