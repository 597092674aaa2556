"""Changes in a sheet: as people type them, as old sheets meant them, and what is wrong in them."""

import pytest

from haulage.talathen.changes.change import join_changes
from tests.sheets.making import faults, read, text, xlsx

HEADINGS = ("Name", "Deck", "Cost", "Kind", "Term", "Does", "On signing", "Otherwise")
FUEL = ("Fuel", "basic", 1, "", "", "", "", "")
CREW = ("Name", "Mental", "Smuggling", "Talents")


def sheet(does, kind="immediate", term="", signing="", otherwise="", cost=1):
    return xlsx(
        Cards=[HEADINGS, ("Odd", "rebel", cost, kind, term, does, signing, otherwise), FUEL]
    )


def odd(content):
    return read(content).pack.card["odd"]


@pytest.mark.parametrize(
    "cell",
    [
        "cost of common by -1; income by +2",
        "cost of common by -1\nincome by +2",
        "cost of common by -1;\r\n\r\nincome by +2;",
        "Cost of Common cards by –1. Income by 2.",
        "COST OF COMMON BY − 1 ;  income\u00a0by +2",
        "cost of common by -1, income by +2",
        "cost of common by -1 and income by +2",
        "• cost of common by -1,\n• income by +2",
        "1. cost of common by -1\v2. income by +2",
        "- `cost of common by -1`\n- `income by +2`",
        "cost of “common” by —1;income by +2",
    ],
)
def test_a_list_of_changes_as_people_type_it(cell):
    card = odd(f'Name,Deck,Cost,Does\nOdd,common,1,"{cell}"')
    assert join_changes(card.effect.does).lower() == "cost of common by -1; income by +2"


@pytest.mark.parametrize("name", ["Salt and Pepper", '"One by 1, income by 1"', '"A; B"'])
def test_a_name_is_not_taken_for_two_changes(name):
    [change] = odd(sheet(f"counter of {name} by +1")).effect.does
    assert change.subject == name.strip('"')


def test_a_loan_has_changes_on_signing_and_otherwise():
    card = odd(sheet("-", "", 2, "treasury by +6", "treasury by -9; income by -1"))
    assert (card.kind, card.effect) == ("contract", None)
    assert join_changes(card.signing.does) == "treasury by +6"
    assert join_changes(card.otherwise.does) == "treasury by -9; income by -1"


@pytest.mark.parametrize("cost", ["", "-", "n/a", 0])
def test_only_an_event_needs_no_cost(cost):
    assert odd(sheet("treasury by -2", "Event", cost=cost)).cost == 0
    if cost != 0:
        assert list(faults(sheet("income by +1", "asset", cost=cost))) == ["C2"]


def test_a_sheet_of_events_needs_no_column_of_costs():
    assert odd("Name,Deck,Kind,Does\nOdd,rebel,event,treasury by -2").kind == "event"
    assert '"Cost"' in faults("Name,Deck,Kind,Does\nOdd,rebel,asset,income by +1")["1"]


def test_the_other_sheets_take_changes_and_openness():
    pack = read(
        xlsx(
            Worlds=[("Name", "Risk", "Open"), ("A", "low", "closed"), ("B", "low", None)],
            Crew=[CREW, ("Zed", "y", "g", "smuggling of this by +b")],
            Despair=[("Name", "Fate", "Does"), ("Fined", "escaped", "treasury by -1")],
        )
    ).pack
    assert [world.open for world in pack.worlds] == [False, True]
    assert join_changes(pack.start.characters[0].talents) == "smuggling of this by +b"
    assert join_changes(pack.despair[0].effect.does) == "treasury by -1"


def test_a_model_gives_the_hold_unless_one_is_stated():
    def holds(*rows):
        crew = [CREW, ("Zed", "y", "g")]
        return [ship.hold for ship in read(xlsx(Ships=rows, Crew=crew)).pack.start.ships]

    assert holds(("Name", "Model", "Hold"), ("A", "GR-75"), ("B", "GR-75", 1)) == [5, 1]
    assert holds(("Name", "Model"), ("A", "HWK-290")) == [2]
    assert odd("Name,Deck,Cost,Ship name,Ship model\nOdd,rebel,1,A,GR-75").effect.ship.hold == 5
    found = faults("Name,Deck,Cost,Ship name,Ship model\nA,rebel,1,A,Firespay\nB,rebel,1,B,")
    assert ('mean "Firespray"' in found["E2"], "needs a hold" in found["3"]) == (True, True)
    found = faults(xlsx(Ships=[("Name", "Model", "Hold"), ("A", "Firespay"), ("B",)]))
    assert set(found) == {"B2", "C3"}


PROSE = ["Raises income by 1", "Open to all players", "Cost of repairs reduced by 1", "+1 income"]
OLD = [("Name", "Deck", "Cost"), *((f"Card {n}", "common", 1) for n in range(len(PROSE)))]


@pytest.mark.parametrize(
    ("heading", "cells", "why"),
    [
        ("Does", PROSE, 'head it "Effect"'),
        ("Otherwise", PROSE, "free text"),
        ("Type", ["Weapon", "Asset", "Event", "Asset"], 'head it "Kind"'),
    ],
)
def test_an_old_sheets_own_column_is_still_not_read(heading, cells, why):
    reading = read(text([(*row, cell) for row, cell in zip(OLD, (heading, *cells), strict=True)]))
    assert reading.pack == read(text(OLD)).pack
    [warning] = reading.warnings
    assert f'"{heading}" is not read' in warning
    assert why in warning


def test_an_old_workbooks_notes_are_still_notes():
    crew = [CREW, ("Zed", "y", "g", "Grit, Shortcut")]
    worlds = [("Name", "Risk", "Open"), ("A", "low", "At night")]
    missions = [("Name", "Risk", "Open"), ("Raid", "high", "yes")]
    ships = [("Name", "Model", "Owner"), ("Tug", "HWK", "Zed")]
    reading = read(xlsx(Crew=crew, Worlds=worlds, Missions=missions, Ships=ships))
    assert reading.left_out == ("Missions", "Ships")
    assert (reading.pack.start.characters[0].talents, reading.pack.worlds[0].open) == ((), True)


def test_a_term_alone_still_makes_a_contract_and_a_lasting_change_says_so():
    old = read("Name,Deck,Cost,Term,Gives income\nOdd,rebel,1,2,1")
    new = read(sheet("income by +1", "", 2))
    assert [each.pack.card["odd"].kind for each in (old, new)] == ["contract", "contract"]
    assert [len(each.warnings) for each in (old, new)] == [0, 1]
    assert '"asset"' in new.warnings[0]


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        ("immediate", "incme by +1", 'Did you mean "income"?'),
        ("immediate", "a free lunch", 'needs "by" or "to"'),
        ("immediate", "card-name of Fuel to Gas", "A name changes nothing"),
        ("immediate", "talents of chosen to none", "Write the talent itself"),
        ("asset", "treasury by +1", "can only be changed once"),
        ("immediate", "counter of all by +1", "Name the counter"),
        ("immediate", "local of all by +1", "Name the card"),
        ("event", "hold of chosen by +1", "nobody is there to choose"),
        ("goods", "risk of this by +1", '"this" can mean nothing'),
        ("immediate", "income by 0", "It changes nothing"),
        ("immediate", "round by -1", "might never end"),
        ("immediate", "actions-each to 0", "It goes from 1 to 9"),
        ("asset", "mental of all by ^b", "can be upgraded"),
        ("asset", "mental of all by -p", "not in this pool"),
        ("immediate", "risk of Nabo by +1", 'Did you mean "naboo"?'),
        ("immediate", "manufacturing of Odd by +1", "There is no resource"),
        ("event", "cost of Odd by +1", "never for sale"),
    ],
)
def test_a_change_that_cannot_work_is_named_with_its_cell_and_cause(kind, change, cause):
    [(cell, said)] = faults(sheet(f"income by +1; {change}; income by +2", kind)).items()
    assert (cell, said.startswith("Change 2 of 3: "), cause in said) == ("F2", True, True), said


@pytest.mark.parametrize(
    ("content", "cell", "cause"),
    [
        (sheet("", signing="income by +1"), "G2", "Only a contract"),
        (sheet("", "contract", 1, otherwise="risk of Nabo by +1"), "H2", "no trade world"),
        (sheet("; ".join(["income by +1"] * 21)), "F2", "at most 20"),
        (sheet("+1 income", "asset"), "F2", "is not a change"),
        ("Name,Deck,Cost,Does\nOdd,rebel,1,incom by 1", "D2", 'mean "income"'),
        ("Name,Deck,Cost,Kind,Gives credits\nOdd,rebel,1,asset,2", "E2", "only be given once"),
        ("Name,Deck,Cost,Asks credits,Otherwise\nOdd,rebel,1,1,income by -1", "E2", "no term"),
        (text([CREW, ("Zed", "y", "g", "hold of chosen by +1")]), "D2", "Nobody buys a talent"),
        (text([CREW, ("Zed", "y", "g", "cost of Zzz by -1")]), "D2", 'no card or deck "Zzz"'),
        ("Name,Fate,Does\nHit,wounded,clout of chosen by -1", "C2", "Nobody buys a despair"),
    ],
    ids=range(10),
)
def test_a_fault_of_any_column_of_changes_has_its_cell(content, cell, cause):
    assert cause in faults(content)[cell]


def test_an_unknown_name_is_listed_together_with_the_other_faults():
    assert set(faults(sheet("risk of Nabo by +1", cost="2.5"))) == {"C2", "F2"}


def test_a_warning_has_its_cell():
    rows = [
        ("Name", "Deck", "Cost", "Kind", "Term", "Does", "Effect"),
        ("A", "rebel", 1, "immediate", "", "", "+1 income"),
        ("B", "rebel", 1, "immediate", "", "income by +1; wounded of Kell to 0", ""),
        ("C", "rebel", 1, "asset", 1, "income by +1", ""),
    ]
    warnings = sorted(read(text(rows)).warnings)
    places = ["2, column G (Effect): A", "3, column F (Does): Change 2 of 2", "4, column E (Term)"]
    for warning, place in zip(warnings, places, strict=True):
        assert warning.startswith(f'Sheet "mine.csv", row {place}')


def test_an_upkeep_makes_a_contract_and_is_faulted_at_its_cell():
    rows = "Name,Deck,Cost,Kind,Upkeep credits,Upkeep cards\nFuel,basic,1,,,\nOdd,rebel,1,{}"
    card = odd(rows.format(",2,1 Fuel"))
    assert (card.kind, card.upkeep.credits, card.upkeep.cards) == ("contract", 2, {"fuel": 1})
    assert "Only a contract or an asset" in faults(rows.format("goods,2,"))["E3"]
    assert 'Did you mean "Fuel"?' in faults(rows.format("asset,,Fule"))["F3"]


def test_a_column_of_notes_on_upkeep_is_not_read_and_says_how_it_would_be():
    found = read("Name,Deck,Cost,Upkeep\nOdd,rebel,1,a little")
    assert found.pack.card["odd"].upkeep is None
    assert any('head it "Upkeep credits" or "Upkeep cards"' in each for each in found.warnings)


def test_requirements_are_read_and_faulted_at_their_cell():
    rows = "Name,Deck,Cost,Kind,Requires\nFuel,basic,1,,\nYard,rebel,1,asset,\nOdd,rebel,1,asset,{}"
    assert odd(rows.format("Yard; yard")).requires == ("yard",)
    assert faults(rows.format("Fuel")) == {"E4": '"Fuel" is not an asset.'}
    assert "requires itself" in faults(rows.format("Odd"))["E4"]


def test_an_older_sheets_requires_is_still_the_gms_notes():
    found = read("Name,Deck,Cost,Requires\nOdd,rebel,1,a good pilot")
    assert found.pack.card["odd"].requires == ()
    assert any('head it "Requires assets"' in each for each in found.warnings)


def test_a_character_needs_both_pools():
    rows = "Name,Deck,Cost,Gives character,Character mental,Character smuggling\nOdd,rebel,1,Vex,{}"
    assert str(odd(rows.format("gg,yyg")).effect.character.smuggling) == "yyg"
    assert faults(rows.format("gg,")) == {"F2": "This is missing."}
