import json
import subprocess
import sys

from haulage.talathen.campaign import load_pack
from tests.cli.running import answer, haulage
from tests.sheets.making import CARDS, HEADINGS, SAVED, text


def listed(found):
    return [tuple(card[key] for key in HEADINGS) for card in found["cards"]]


def test_check_lists_a_sheets_cards_and_warns_of_its_short_decks():
    found = answer("check", SAVED / "messy.ods")
    assert listed(found) == CARDS
    assert sum("rule T9" in warning for warning in found["warnings"]) == 3


def test_check_takes_pasted_cells():
    command = [sys.executable, "-m", "haulage", "check", "-", "--json"]
    result = subprocess.run(command, input=text(separator="\t").encode(), capture_output=True)
    assert listed(json.loads(result.stdout)) == CARDS


def test_check_gives_a_program_each_faults_place():
    result = haulage("check", SAVED / "faulty.xlsx", "--json")
    places = [(f["sheet"], f["row"], f["column"]) for f in json.loads(result.stdout)["faults"]]
    assert places == [("Market", row, "C") for row in (2, 3, 4)]
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 3)


def test_the_template_becomes_the_built_in_pack_again_and_replaces_no_file(tmp_path):
    book, pack = tmp_path / "cards.xlsx", tmp_path / "pack.json"
    answer("export", "talathen", book)
    answer("export", book, pack)
    assert load_pack(pack).written() == load_pack().written()
    again = haulage("export", SAVED / "messy.ods", pack)
    assert (again.returncode, "--force" in again.stderr) == (2, True)
    assert load_pack(pack).written() == load_pack().written()


def test_print_writes_one_page_for_the_paper(tmp_path):
    result = haulage(
        "print", SAVED / "messy.ods", "--paper", "Letter", "--out", tmp_path / "a.html"
    )
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "row 10: This row is a total" in result.stderr
    assert '<html lang="en" data-paper="letter">' in page
    assert page.count("Café Rations") == 2


def test_check_takes_a_built_in_pack_by_its_name():
    assert answer("check", "five-isles")["name"] == "The Five Isles"
