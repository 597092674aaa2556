"""Headings and names that are nearly alike, and the advice that is given on them."""

import pytest

from tests.refusals import refused
from tests.sheets.making import CASES, cards, faults, read, xlsx

ROPE = "Name,Deck,Cost\nRope,common,1\n"


@pytest.mark.parametrize(
    ("file", "cost", "copies"),
    [("old-cost", 5, 1), ("duplication", 1, 4), ("comment-with-comma", 1, 1)],
)
def test_one_rope(file, cost, copies):
    assert cards((CASES / f"{file}.csv").read_bytes()) == [("Rope", "common", cost, copies)]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("Cost", "Cost [v1]"),
        ("Cost", "Cost?"),
        ("Price", "Cost (old)"),
        ("Cost (cr)", "Cost (old)"),
        ("Cost (cr)", "Credits"),
    ],
)
def test_the_more_exact_heading_wins_on_either_side(right, wrong):
    for headings, values in ((f"{right},{wrong}", "5,1"), (f"{wrong},{right}", "1,5")):
        reading = read(f"Name,Deck,{headings}\nRope,common,{values}")
        assert reading.pack.cards[0].cost == 5
        [warning] = reading.warnings
        assert f'"{wrong}" is not read' in warning


def test_a_near_heading_is_read_aloud_unless_it_has_a_rival():
    [warning] = read("Name,Deck,Cost (old)\nRope,common,1").warnings
    assert warning.endswith('The column "Cost (old)" is read as "Cost".')
    assert faults("Name,Deck,Cost (old),Cost (new)\nRope,common,1,5") == {
        "D1": '"Cost (new)" and "Cost (old)" could both be the cost. Head the right one "Cost".'
    }


@pytest.mark.parametrize("headings", ["Type,Deck (colour)", "Category,Type"])
def test_the_deck_is_the_column_that_holds_decks(headings):
    assert cards(f"Name,Cost,{headings}\nRope,1,tool,red") == [("Rope", "illicit", 1, 1)]


def test_names_that_differ_only_in_punctuation_are_never_merged():
    found = faults((CASES / "plus-minus.csv").read_bytes())
    assert list(found) == ["A3", "A5"]
    assert found["A3"].startswith(
        '"Shield -1" differs only in punctuation from "Shield +1" in row 2'
    )
    assert "only in punctuation" in faults("Name,Risk\nHoth,low\nHoth?,high")["A3"]
    alike = "Name,Deck,Cost\nHutt’s X-wing,red,1\nhutts x wing,red,1"
    assert cards(alike) == [("Hutt’s X-wing", "illicit", 1, 2)]


def giving(cell, *names):
    rows = "".join(f"{name};common;1\n" for name in names)
    return f"Name;Deck;Cost;Gives cards\nCrate;common;1;{cell}\n{rows}"


def test_punctuation_in_a_name_that_is_referred_to():
    [warning] = read(giving("Blaster+", "Blaster")).warnings
    assert warning.endswith('"Blaster+" is taken for "Blaster".')
    assert "twice" in faults(giving("Blaster, Blaster+", "Blaster"))["D2"]
    assert '"1 x Shield +1"' in faults(giving("Shield +1", "Shield", "Shield +1"))["D2"]
    crate = read(giving("1 x Shield +1", "Shield", "Shield +1")).pack.card["crate"]
    assert crate.effect.cards == {"shield-1": 1}


@pytest.mark.parametrize(
    ("heading", "cell"), [("Location", 3), ("Team", "Blue"), ("Terms", "cash"), ("Worlds", 2)]
)
def test_a_column_of_the_gms_own_is_taken_for_no_slip(heading, cell):
    [warning] = read(f"Name,Deck,Cost,{heading}\nRope,common,1,{cell}").warnings
    assert warning.endswith(f'The column "{heading}" is not read.')


@pytest.mark.parametrize(
    "content",
    [
        ROPE + "Net,uncommon,1",
        giving("Blaster Mk II", "Blaster Mk I"),
        giving("Droid R3", "Droid R2"),
        giving("Fuel Cell", "Fuel"),
        xlsx(Crew=[("Name", "Mental", "Smuggling", "Player"), ("Vex", "y", "g", "Player 9")]),
        "Setting,Value\nRound up,yes\nStarting clout,3",
    ],
    ids=range(6),
)
def test_another_thing_is_not_offered_as_a_spelling(content):
    [reason] = faults(content).values()
    assert reason.startswith("There is no")
    assert "Did you mean" not in reason


def test_a_card_of_the_wrong_kind_is_not_said_to_be_missing():
    with refused(saying='"Fuels" is not a resource.'):
        read("Name,Deck,Cost,Gives manufacturing\nFuel,basic,1\nFuels,red,1\nWell,red,1,Fuels")


@pytest.mark.parametrize(
    "line", ["# a, b, c, d, e", "#todo, later", "// soon, maybe", "# Net,common,1", "# see p, 1, 2"]
)
def test_a_comment_may_hold_commas(line):
    assert cards(ROPE + line) == [("Rope", "common", 1, 1)]
    assert (
        read(ROPE + line).warnings[0].endswith("row 3: This row is a comment, so it is not read.")
    )


def test_a_name_may_open_with_a_number_sign():
    assert [name for name, *_ in cards(ROPE + "#1 Fan,red,1\n#Luck,red,1")][1:] == [
        "#1 Fan",
        "#Luck",
    ]
    assert list(faults(ROPE + "#1 Fan,rde,")) == ["B3", "C3"]
