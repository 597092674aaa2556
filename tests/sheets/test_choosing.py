"""Which sheets of a workbook are read, and that the GM is told."""

import pytest

from haulage.talathen.campaign import load_pack
from tests.refusals import refused
from tests.sheets.making import CASES, cards, faults, read, saved, text, workbook, xlsx

DECK = [("Name", "Deck", "Cost"), ("Rope", "common", 1), ("Fuel", "basic", 1)]
LOOK_ALIKES = {
    "Crew": [("Name", "Species"), ("Vex", "Rodian")],
    "Players": [("Name", "Phone"), ("Ann", "555")],
    "Ships": [("Name", "Type", "Price"), ("Tug", "freighter", 90)],
    "Resources": [("Name", "Link"), ("Maps", "the wiki")],
    "Decks": [("Deck", "Count"), ("common", 40)],
    "Settings": [("Setting", "Value"), ("Card width", 63)],
    "NPCs": [("Name", "Mental", "Smuggling"), ("Vex", "y", "g")],
    "Villains": [("Name", "Fate", "Description"), ("Vex", "dead", "Shot first.")],
    "Cantinas": [("Name", "Capacity"), ("The Pit", 40)],
    "Enemy squadrons": [("Name", "Fighters"), ("Black", 12)],
}


@pytest.mark.parametrize(
    ("file", "title"),
    [("hidden-sheet", "Cut ideas"), ("missions-tab", "Missions"), ("characters-tab", "Characters")],
)
def test_a_sheet_that_is_not_meant_for_us_is_left_out_aloud(file, title):
    content = (CASES / f"{file}.xlsx").read_bytes()
    reading = read(content)
    assert cards(content) == [("Rope", "common", 1, 2), ("Fuel", "basic", 1, 1)]
    assert reading.pack.worlds == load_pack().worlds
    [warning] = reading.warnings
    assert warning.startswith(f'Sheet "{title}": This sheet is not read')
    assert reading.scope("it").endswith(f'Sheets read: "Cards". Left out: "{title}".')


@pytest.mark.parametrize("title", LOOK_ALIKES)
def test_notes_with_our_title_or_our_headings_change_nothing(title):
    reading = read(xlsx(**{title: LOOK_ALIKES[title]}, Market=DECK))
    assert reading.pack == read(text(DECK)).pack
    assert (reading.used, reading.left_out) == (("Market",), (title,))
    assert [warning.split(":")[0] for warning in reading.warnings] == [f'Sheet "{title}"']


def test_a_sheet_under_any_title_is_read_if_its_headings_leave_no_doubt():
    more = [DECK[0], ("Net", "rebel", 2)]
    worlds = [("Planet", "Risk", "Yellow"), ("Far", "low", 2)]
    options = [("Setting", "Value"), ("Starting income", 7)]
    reading = read(xlsx(Cards=DECK, More=more, Map=worlds, Options=options))
    pack = reading.pack
    assert ([*pack.card], [*pack.world], pack.start.income) == (["rope", "fuel", "net"], ["far"], 7)
    assert 'Sheet "Map": This sheet is read as worlds' in reading.warnings[1]
    assert reading.sources == 'Sheets read: "Cards", "More", "Map" and "Options".'


def test_a_sheet_on_its_own_is_known_by_its_headings():
    worlds = [("Name", "Risk"), ("Far", "low")]
    assert [*read(text(worlds)).pack.world] == [*read(xlsx(Sheet1=worlds)).pack.world] == ["far"]
    assert read(text(worlds)).scope("it") == "Your sheet sets the worlds; all else is as in it."


@pytest.mark.parametrize(
    ("title", "headings", "saying"),
    [
        ("Crew", ("Name", "Mental"), 'No column is headed "Smuggling"'),
        ("Worlds", ("Name", "Rsik"), 'Did you mean "Risk"?'),
        ("Cards", ("Name", "Artist"), 'No column is headed "Deck" or "Cost"'),
    ],
)
def test_a_sheet_that_is_meant_for_us_must_be_whole(title, headings, saying):
    with refused(saying=saying):
        read(xlsx(Market=DECK, **{title: [headings, ("Vex", "y")]}))


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_notes_do_not_stand_in_for_hidden_cards(state):
    book = workbook(Missions=[("Name", "Risk"), ("Raid", "high")], Cards=DECK)
    book["Cards"].sheet_state = state
    with refused(saying='Sheet "Cards": This sheet is not read: it is hidden.'):
        read(saved(book))


def test_a_sheet_that_drops_what_the_rest_of_the_pack_needs_says_who_needs_it():
    start = load_pack().start
    ship, *others = start.ships
    [flier] = [each.name for each in start.characters if each.ship == ship.key]
    book = xlsx(Fleet=[("Name", "Hold"), *((each.name, 1) for each in others)])
    assert faults(book) == {
        "": f'This sheet drops the ship "{ship.name}", which is needed for "{flier}". '
        "Add it here, or replace those too with a Crew sheet."
    }
