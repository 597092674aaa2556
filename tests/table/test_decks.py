"""The owner's decks: bringing, naming, listing and removing them, and a campaign's present one."""

import json
import re
from html import unescape

import pytest

from haulage import sheets
from haulage.sheets.workbook import write_workbook
from haulage.talathen.campaign import PACKS, load_pack
from haulage.talathen.notation import write_order
from haulage.talathen.orders import Repack
from tests.server import OWNER

BUILT_IN = load_pack()
OWN_CARDS = "Name,Deck,Cost,Copies\nTea,common,{},30\nOre,basic,1,1"


def get(server, path, key=OWNER):
    return server.http.get(path, headers=key)


def post(server, path, **body):
    return server.http.post(path, json=body, headers=OWNER)


def bring(server, content, name="friday.csv"):
    answer = server.http.post("/decks/read", params={"name": name}, content=content, headers=OWNER)
    return answer.raise_for_status().json()


def revision(server, cost, name="friday.csv"):
    return bring(server, OWN_CARDS.format(cost), name)["key"]


def listed(server):
    """Each deck's name by its key, in the order of the cards page."""
    links = re.findall(r'href="/decks\?pack=(\w+)#shown"[^>]*>([^<]*)<', get(server, "/decks").text)
    return {key: unescape(name) for key, name in links}


def changed(**changes):
    """The built-in pack, with a first card that costs more."""
    first, *others = BUILT_IN.cards
    cards = (first.model_copy(update={"cost": first.cost + 1}), *others)
    return BUILT_IN.model_copy(update={"cards": cards, **changes})


def as_file(pack):
    return json.dumps(PACKS.written(pack))


def pack_of(server, host):
    return get(server, f"/api/seats/{host}/record").json()["pack"]


@pytest.fixture(autouse=True)
def _without_decks(server):
    post(server, "/decks/remove", keys=[*listed(server)]).raise_for_status()


def test_the_fifth_revision_of_a_file_leads_the_list_and_the_others_are_folded_away(server):
    files = ["friday.csv", "friday.csv", "friday (1).csv", "friday (2).csv", "friday.tsv"]
    keys = [revision(server, cost, name) for cost, name in enumerate(files)]
    names = ["friday", *(f"friday, version {number}" for number in (2, 3, 4, 5))]
    assert [*listed(server).items()] == [*zip(keys, names, strict=True)][::-1]
    assert "<summary>4 other versions</summary>" in get(server, "/decks").text


def test_the_same_cards_are_one_deck_from_any_file_and_come_to_the_top(server):
    first, second = revision(server, 1), revision(server, 2, "saturday.csv")
    post(server, f"/decks/{first}/rename", name="Blockade").raise_for_status()
    files = [get(server, f"/decks/{first}/{kind}").content for kind in ("workbook", "pack")]
    for content in (OWN_CARDS.format(1), *files):
        again = bring(server, content, "another name")
        assert (again["key"], "nothing was added" in again["shown"]) == (first, True)
    assert [*listed(server).items()] == [(first, "Blockade"), (second, "saturday")]


@pytest.mark.parametrize(
    ("write", "pack", "file", "name"),
    [
        (write_workbook, changed(), "mine.xlsx", "mine"),
        (as_file, changed(), "mine.json", "mine"),
        (as_file, changed(name="Unnamed pack"), "mine.json", "mine"),
        (as_file, changed(name="Blockade"), "mine.json", "Blockade"),
        (as_file, changed(), f"{BUILT_IN.name.upper()} (1).json", "Your cards"),
    ],
)
def test_a_deck_has_its_packs_own_name_or_else_its_files(server, write, pack, file, name):
    key = bring(server, write(pack), file)["key"]
    assert listed(server) == {key: name}
    assert pack_of(server, post(server, "/new/talathen", pack=key).json()["token"])["name"] == name


def test_the_unchanged_template_is_the_built_in_pack(server):
    assert bring(server, write_workbook(BUILT_IN), "mine.xlsx")["key"] == "built-in"
    assert listed(server) == {}


def test_a_sheet_with_faults_is_not_kept(server):
    assert (revision(server, "dear"), listed(server)) == (None, {})


def test_a_deck_keeps_what_its_sheet_was_warned_of(server):
    key = bring(server, "Name,Deck,Cost,Whimsy\nTea,common,1,high")["key"]
    page = get(server, f"/decks?pack={key}").text
    assert ("Whimsy" in page, "Your sheet sets the cards" in page) == (True, True)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        (" SATURDAY ", "Another deck is called “SATURDAY”."),
        (BUILT_IN.name, "The built-in pack is called"),
        (" ", "A name cannot be blank."),
        ("W" * 81, "longer than 80 characters"),
        ("Two\nlines", "line break"),
    ],
)
def test_a_name_that_cannot_be_is_refused(server, name, said):
    key, other = revision(server, 1), revision(server, 2, "saturday.csv")
    assert said in post(server, f"/decks/{key}/rename", name=name).json()["error"]
    assert listed(server) == {key: "friday", other: "saturday"}


def test_a_removed_deck_leaves_its_campaigns_alone_and_is_asked_for_again(server):
    key = revision(server, 7)
    host = post(server, "/new/talathen", pack=key).json()["token"]
    post(server, "/decks/remove", keys=[key]).raise_for_status()
    assert (listed(server), pack_of(server, host)["cards"][0]["cost"]) == ({}, 7)
    assert get(server, f"/setup/talathen?pack={key}").headers["location"] == f"/decks?pack={key}"
    assert "has been removed" in post(server, f"/decks/{key}/rename", name="A").json()["error"]
    assert revision(server, 7) == key


def test_decks_are_offered_as_text_to_the_owner_and_never_to_a_friend(server):
    key = revision(server, 1, "<b a=''>Traitor.csv")
    friend = post(server, "/friends", name="Dev", tables=1).json()["key"]
    for path in ("/", "/setup/talathen", "/decks"):
        own = get(server, path).text
        assert (key in own, "&lt;b a=" in own, "<b a=" in own) == (True, True, False)
        theirs = get(server, path, {"Authorization": f"Bearer {friend}"}).text
        assert (key in theirs, "Traitor" in theirs) == (False, False)


def test_a_campaigns_present_cards_are_downloaded_and_kept(server):
    host = post(server, "/new/talathen", title="Sundays").json()["token"]
    keep = f"/t/{host}/talathen/keep-deck"
    assert "built-in cards, unchanged" in post(server, keep).json()["error"]
    server.move(host, write_order(Repack(changed()))).raise_for_status()
    server.move(host, "deal").raise_for_status()

    workbook = get(server, f"/t/{host}/talathen/workbook", key={}).content
    assert sheets.read_cards(workbook, "a.xlsx").pack == changed(name="Sundays")
    key = post(server, keep).json()["token"]
    assert post(server, keep).json()["token"] == bring(server, workbook)["key"] == key
    assert listed(server) == {key: "Sundays"}
    assert (
        f'href="/t/{host}">Back to the table' in get(server, post(server, keep).json()["url"]).text
    )


def test_only_the_owner_is_offered_to_keep_a_campaigns_cards(server):
    host = post(server, "/new/talathen").json()["token"]
    server.http.cookies.clear()
    for key in (OWNER, {}):
        update = server.http.post(f"/t/{host}/talathen", json={"dialog": "rulings"}, headers=key)
        dialog = update.json()["parts"]["dialog-body"]
        assert f"/t/{host}/talathen/workbook" in dialog
        assert ("keep-deck" in dialog) == (key is OWNER)
