"""What a card says that it does, and what the log says that it did, held against what changed."""

import re
from random import Random

import pytest

from haulage.talathen.card_words import card_words
from haulage.talathen.dials import DIALS
from tests.talathen.campaigns import bought, buying, extra, said, with_cards
from tests.talathen.random_packs import NAMES

RISKS = {"low": 0, "medium": 1, "high": 2}
NUMBERS = [
    name for name, dial in DIALS.items() if dial.value in ("count", "risk") and name != "wounded"
]


def differences(before, after):
    return {
        (dial, subject): (before[dial].get(subject, "0"), value)
        for dial, values in after.items()
        for subject, value in values.items()
        if before[dial].get(subject, "0") != value
    }


def played_card(change):
    """What an immediate card says, what the log says of it, and the readings that it changes."""
    game = buying(
        "adjust chief to Ann: so", pack=with_cards(extra("It", "immediate", change, cost=0))
    )
    before, log = game.readings(), bought(game, "It")[1:]
    words = card_words(game.pack, game.pack.card["it"]).removeprefix("At once: ")
    words = words.replace(" for good", "")
    return words, log, differences(before, game.readings())


@pytest.mark.parametrize("name", NUMBERS)
def test_a_number_moves_as_the_card_and_the_log_say_and_no_other_does(name):
    kind = DIALS[name].subject
    subject, step = NAMES[kind][0] if kind else "", Random(name).randint(1, 2)
    words, [told], changed = played_card(f"{name}{subject and ' of '}{subject} by +{step}")
    if name == "actions-each":  # Each post's own follow.
        changed = {at: values for at, values in changed.items() if at[0] != "actions"}
    [((dial, key), (old, new))] = changed.items()
    assert (dial, key.lower()) == (name, subject.lower())
    assert int(RISKS.get(new, new)) - int(RISKS.get(old, old)) == step
    assert re.match(rf"(\+|the campaign skips ){step} ", words)
    what = re.fullmatch(rf"It takes (.+) from {old} to {new}\.", told)[1]
    assert subject.lower() in what.lower()
    assert subject.lower() in words.lower()
    assert what in words or name in ("treasury", "manufacturing", "round")


@pytest.mark.parametrize(
    ("change", "words", "value"),
    [
        ("open of Naboo to no", "Naboo is closed", "no"),
        ("station of Kronos to yes", "the Rebels have a station on Kronos", "yes"),
        ("chief to Bo", "Bo becomes chief of staff", "Bo"),
        ("chief to none", "nobody is chief of staff", "none"),
        ("holder of finances to Kel", "Kel takes over as Head of Finances", "Kel"),
        ("holder of finances to none", "nobody is left as Head of Finances", "none"),
        ("captured of Fin to yes", "Fin is captured", "yes"),
        ("wounded of Kel to 3", "Kel is wounded through round 3", "3"),
        ("rich of Fin to no", "Fin is not rich", "no"),
        ("ship of Kel to Mule", "Mule becomes the usual ship of Kel", "Mule"),
        ("ship of Kel to none", "Kel has no usual ship", "none"),
        ("player of Fin to Ann", "Fin is played by Ann", "Ann"),
        ("held of Hawk to yes", "Hawk is held by the Empire", "yes"),
        ("free of Red to no", "Red cannot escort", "no"),
    ],
)
def test_what_is_no_sum_reads_alike_on_the_card_and_in_the_log(change, words, value):
    on_card, log, changed = played_card(change)
    assert (on_card, log) == (f"{words}.", [f"It: {words}."])
    assert [(dial, new) for (dial, _), (_, new) in changed.items()] == [(change.split()[0], value)]


@pytest.mark.parametrize(
    ("change", "words", "told", "changes"),
    [
        (
            "mental of Fin by ^g +b",
            "1 ability die upgraded in and 1 boost die added to the mental pool of Fin.",
            "It takes the mental pool of Fin from ygg to yygb.",
            1,
        ),
        (
            "support by +b",
            "1 boost die added to the smugglers' support.",
            "It adds 1 boost die to every smuggling roll in round 2.",
            0,
        ),
        (
            "wounded of Kel by +1",
            "Kel misses 1 more round for a wound.",
            "It: Kel is wounded through round 2.",
            1,
        ),
        (
            "cost of basic by +1",
            "+1 to the cost of basic cards.",
            "It: +1 to the cost of basic cards.",
            3,
        ),
        (
            "stockpile of all by +1",
            "+1 to the stockpile of every card of goods.",
            "It: +1 to the stockpile of every card of goods.",
            6,
        ),
        (
            "wounded of all to 0",
            "every character is healed.",
            "It: “every character is healed” changes nothing.",
            0,
        ),
    ],
)
def test_dice_wounds_and_groups_are_told_in_one_sentence(change, words, told, changes):
    on_card, log, changed = played_card(change)
    assert (on_card, log, len(changed)) == (words, [told], changes)


def test_the_gms_change_to_all_names_its_value():
    assert said(buying(), "adjust player of all to bo: a quiet night") == [
        "GM: Every character is played by Bo. Reason: “a quiet night”."
    ]
