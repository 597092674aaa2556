import pytest
from hypothesis import given
from hypothesis import strategies as st

from haulage.dice import Pool
from haulage.dice.faces import Die
from haulage.dice.pool import upgraded
from tests.refusals import refused


@pytest.mark.parametrize(
    "typed",
    [
        "yygpp",
        "PGYPY",
        "2y 1g 2p",
        "2y1g2p",
        "2Y+1G, 2P",
        " 2 y,\tg + pp ",
        "2 proficiency 1 ability 2 difficulty",
        "2 yellow dice, 1 green die, 2 purples, 0 red",
        "Two yellow dice, a green & two purple, and no boost.",
        "an ability and 2 proficiency and 2 difficulty dice",
    ],
)
def test_a_pool_is_typed_as_people_type_it(typed):
    assert Pool.parse(typed).words == "2 proficiency, 1 ability, 2 difficulty"


@pytest.mark.parametrize("typed", ["gkk", "g 2blk", "gblkblk", "g 2 black", "g 2 setbacks"])
def test_blk_is_a_setback_and_no_boost(typed):
    assert Pool.parse(typed).words == "1 ability, 2 setback"


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("1d6", '"1d6" has numbers'),
        ("yyg + 2D10", '"2d10" has numbers'),
        ("yyyggbbd", '"d" in "yyyggbbd" is not a die'),
        ("2y ggx", '"x" in "ggx" is not a die'),
        ("2y 1w", '"w" is not a die'),
        ("y2 g1 p", "a count goes first"),
        ("yyg for the raid", '"for" is not a die'),
        ("yyg # raid", '"# raid" is not understood'),
        ("2 abilty", 'Did you mean "ability"'),
        ("y 2", '"2" is not understood'),
        ("-1g", "not understood"),
        ("2.5g", "not understood"),
        ("2 3g", "not understood"),
        ("2yg", "unclear"),
        ("", "empty"),
        ("0g", "empty"),
        ("20g 21p", "at most 40"),
        ("9999999g", "at most 40"),
        pytest.param("9" * 5000 + "g", "at most 40", id="long"),
    ],
)
def test_what_is_not_understood_is_refused(typed, saying):
    with refused(saying=saying):
        Pool.parse(typed)


@given(st.lists(st.sampled_from(Die), min_size=1, max_size=40))
def test_a_pool_parses_back_from_its_letters_and_its_words(dice):
    pool = Pool.of(dice)
    assert Pool.parse(str(pool)) == Pool.parse(pool.words) == pool


@pytest.mark.parametrize(
    ("before", "die", "after"),
    [("ggp", "g", "ygp"), ("gpp", "p", "grp"), ("yp", "g", "ygp"), ("gr", "p", "grp")],
)
def test_t2_an_upgrade_turns_a_die_or_adds_the_lesser(before, die, after):
    assert str(upgraded(Pool.parse(before), Die(die))) == after
