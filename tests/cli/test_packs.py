import json
import subprocess
import sys

import pytest

from haulage.sheets import read_cards
from haulage.talathen.campaign import load_pack, new_campaign
from tests.cli.running import answer, haulage
from tests.logistico.positions import record
from tests.sheets.making import CARDS, HEADINGS, SAVED, text
from tests.talathen import campaigns
from tests.talathen.test_packing import repack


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


def test_a_saved_campaign_gives_its_present_pack_and_says_so(tmp_path):
    saved, pack, page = (tmp_path / name for name in ("saved.json", "pack.json", "a.html"))
    order = repack(campaigns.card("Nets"), name="Second")
    campaigns.campaign(order, "switch round_up to yes").save(saved)
    for result in haulage("export", saved, pack), haulage("print", saved, "--out", page):
        assert "This is the present one" in result.stderr
    assert ("nets" in load_pack(pack).card, load_pack(pack).rulings.round_up) == (True, True)
    assert "Nets" in page.read_text("utf-8")
    assert answer("check", saved)["name"] == new_campaign(pack=saved).pack.name == "Second"
    assert read_cards(saved.read_bytes(), "saved.json").pack.name == "Second"


def test_a_campaign_that_does_not_replay_still_gives_its_first_pack(tmp_path):
    saved, pack = tmp_path / "saved.json", tmp_path / "pack.json"
    saved.write_text(json.dumps(campaigns.record() | {"moves": ["launch"]}))
    assert "the pack that it began with. moves[0]" in haulage("export", saved, pack).stderr
    assert "rope" in load_pack(pack).card
    assert "rope" in new_campaign(pack=saved).pack.card


def test_check_takes_a_built_in_pack_by_its_name():
    assert answer("check", "five-isles")["name"] == "The Five Isles"


def test_an_overlong_name_is_refused():
    result = haulage("check", "x" * 5000)
    assert (result.returncode, result.stderr[:11]) == (2, "Cannot read")


def test_the_built_in_packs_are_read_without_guessing_their_encoding():
    code = "import sys, haulage.cli.sources as s; s.open_pack('house-rules'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert ("haulage.catalog" in modules, "chardet" in modules) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "command"),
    [
        ("logistico", "check FILE"),
        ("logistico", "replay FILE"),
        ("logistico", "hint FILE --bot random"),
        ("logistico", "review FILE"),
        ("logistico", "export FILE OUT.json"),
        ("talathen", "print FILE --out OUT.html"),
        ("talathen", "simulate talathen --from FILE --games 1 --rounds 1"),
    ],
)
def test_utf_8_with_a_stray_byte_is_warned_of(tmp_path, game, command):
    data = record() if game == "logistico" else campaigns.record()
    data["pack"] = data["pack"] | {"name": "Île de Ré", "about": "STRAY"}
    file = tmp_path / "game.json"
    file.write_bytes(json.dumps(data, ensure_ascii=False).encode().replace(b"STRAY", b"\xe9"))
    paths = {"FILE": file, "OUT.json": tmp_path / "a.json", "OUT.html": tmp_path / "a.html"}
    result = haulage(*(paths.get(word, word) for word in command.split()))
    assert (result.stdout + result.stderr).count("This was read as Windows-1252") == 1
