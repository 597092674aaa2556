"""Changes by a percentage: their rounding, their place in the sum, and their words."""

import pytest

from haulage import Refusal
from haulage.talathen.card_words import card_words
from haulage.talathen.free_text import suggested_changes
from tests.talathen.campaigns import bought, buying, dealt, extra, gm, played, with_cards


@pytest.mark.parametrize(
    ("before", "by", "after"),
    [(5, "-50%", 3), (1, "-50%", 1), (7, "−100 %", 0), (14, "+20%", 16), (4, "percent 20", 4)],
)
def test_what_is_added_or_taken_is_rounded_down(before, by, after):
    game = buying(pack=with_cards(extra("It", "immediate", f"stockpile of Fuel by {by}")))
    bought(played(game, f"adjust stockpile of Fuel to {before}: so"), "It")
    played(game, f"adjust treasury to {before}: so", f"adjust treasury by {by}: so")
    assert int(game.readings()["stockpile"]["fuel"]) == gm(game).treasury == after


def test_percentages_count_last_and_the_sum_shows_what_each_comes_to():
    changes = {"Crash": "by -50%", "Mine": "by +2", "Pact": "to 7", "Boom": "by +20%"}
    cards = [extra(name, "asset", f"income {turn}") for name, turn in changes.items()]
    game = dealt(*(f"sign {name}: so" for name in changes), pack=with_cards(*cards))
    assert gm(game).sums["income"][""] == (
        "8 → 7 for Pact + 2 for Mine − 4 (50%) for Crash + 1 (20%) for Boom = 6"
    )
    assert gm(game).income == 6


def test_a_total_below_0_has_no_share():
    cards = with_cards(extra("Ruin", "asset", "income by -100%", "income by -10"))
    assert gm(dealt("sign Ruin: so", pack=cards)).sums["income"][""] == (
        "8 − 10 for Ruin − 0 (100%) for Ruin = −2, so the minimum: 0"
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("stockpile of Fuel by -50%", "50% (rounded down) taken from the stockpile of Fuel."),
        ("treasury by +10%", "10% (rounded down) added to the treasury."),
    ],
)
def test_a_card_states_the_rounding_and_its_words_read_back(change, words):
    game = dealt(pack=with_cards(extra("It", "immediate", change)))
    assert card_words(game.pack, game.pack.card["it"]) == f"At once: {words}"
    assert list(map(str, suggested_changes(words, game.choices()))) == [change]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("income by -101%", "not a whole percentage from -100% to"),
        ("income by +2.5%", "not a whole percentage"),
        ("income by 0%", "changes nothing"),
        ("income to 50%", "not a whole number"),
        ("wounded of Kel by -50%", "no amount"),
        ("risk of Naboo by +50%", "no amount"),
        ("mental of Kel by +50%", "no amount"),
    ],
)
def test_a_percentage_that_means_nothing_is_refused(change, why):
    with pytest.raises(Refusal, match=why):
        dealt(pack=with_cards(extra("It", "immediate", change)))
