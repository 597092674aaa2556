"""Applying what the lab has tried: at a table, as a deck, as a map, and as a card's cost."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

from haulage.core.refusal import Refusal
from haulage.lab.report import Remedy, Report, too_few
from haulage.lab.study import Brief
from haulage.logistico.game import built_in_map
from haulage.table.lab.changes import offered
from haulage.talathen.campaign import from_record, load_pack, read_pack
from tests.server import OWNER
from tests.table.lab import playtest, post, text_of
from tests.talathen import campaigns

pytestmark = pytest.mark.slow


def tried(server, start, what_if, body=None, **choices):
    page = post(server, start, body).json()["url"]
    asked = {"question": "playtest", "bot": "spender", "what_if": what_if} | choices
    return playtest(server, f"{page}/ask", asked)


def shown(server, lab, offer="what-if"):
    """The words of the change, and the request that agrees to it."""
    markup = post(server, f"{lab}/apply", {"offer": offer}).json()["markup"]
    seen = re.search(r'data-agree="(\w+)"', markup)
    return text_of(markup), {"offer": offer, "seen": seen and seen[1]}


def applied(server, lab, offer="what-if"):
    return post(server, f"{lab}/apply", shown(server, lab, offer)[1]).json()


def pack_at(server, url):
    key = re.search(r"pack=(\w+)", url)[1]
    return server.http.get(f"/decks/{key}/pack", headers=OWNER).json()


def test_a_remedy_goes_by_its_place_and_brings_the_what_if_that_it_rests_on():
    mended = replace(too_few(1, ""), remedy=Remedy("", ("b=2",)))
    report = Report("", "", [too_few(1, ""), mended], [], proposal=Remedy("", ("c=3",)))
    asked = SimpleNamespace(brief=Brief(None, settings=("a=1",)), compared=(), of_draft=False)
    job = SimpleNamespace(asked=asked, answer=SimpleNamespace(report=report))
    assert (offered(job, "1"), offered(job, "proposal")) == (("a=1", "b=2"), ("a=1", "c=3"))
    with pytest.raises(Refusal, match="no such change"):
        offered(job, "0")


def test_a_running_campaign_takes_only_what_the_gm_has_seen_and_takes_it_once(server):
    host = server.open(campaigns.record())["host"]
    what_if = {"start.treasury": "+5", "cards.Rope.cost": "3", "rulings.round_up": "yes"}
    lab = tried(server, f"/lab/new/campaign/{host}?ask=true", what_if, rounds=1)
    words, agreed = shown(server, lab)
    assert ("The treasury 12 17" in words, "The cost of Rope 1 3" in words) == (True, True)
    assert server.moves(host) == []

    server.move(host, "adjust treasury to 2: a fine")
    again = text_of(post(server, f"{lab}/apply", agreed).json()["markup"])
    assert ("nothing was changed" in again, "The treasury 2 7" in again) == (True, True)
    _, agreed = shown(server, lab)
    with ThreadPoolExecutor() as pool:
        presses = pool.map(lambda _: post(server, f"{lab}/apply", agreed).json()["url"], range(3))
    assert (set(presses), server.view(host)["treasury"]) == ({f"/t/{host}"}, 7)
    assert [move.split()[0] for move in server.moves(host)[1:]] == ["adjust", "switch", "revise"]
    assert "applied this already" in shown(server, lab)[0]

    def go_back():
        back = {"version": server.view(host)["version"], "played": 0}
        post(server, f"/t/{host}/talathen/back", back).raise_for_status()

    go_back()
    _, agreed = shown(server, lab)
    server.move(host, campaigns.DEAL)  # A ruling is switched only before the deal.
    assert "Switching a ruling" in post(server, f"{lab}/apply", agreed).json()["error"]
    assert len(server.moves(host)) == 1

    go_back()
    server.move(host, "adjust card-name of Rope to Cord: a whim").raise_for_status()
    assert "the cost of Rope at 3" in post(server, f"{lab}/apply", agreed).json()["error"]
    post(server, f"/t/{host}/delete")
    assert "was deleted" in post(server, f"{lab}/apply", agreed).json()["error"]


def test_a_campaign_takes_all_remedies_at_once_and_its_players_learn_of_no_unseen_card(server):
    gift = campaigns.card("Gift", kind="immediate", effect={"credits": 20})
    cards = [gift, campaigns.card("Rope", worth=2), campaigns.card("Zyzzyva", "rebel")]
    pack = {"cards": cards, "local": {"common": 2, "illicit": 1}, "worlds": []}
    table = server.open(campaigns.record(pack=pack, manufacturing={}))
    page = post(server, f"/lab/new/campaign/{table['host']}?ask=true").json()["url"]
    choices = {"question": "playtest", "bot": "spender", "rounds": 1, "seconds": 20}
    choices["what_if"] = {"cards.Zyzzyva.cost": "9"}
    lab = playtest(server, f"{page}/ask", choices, whole=True)
    words = text_of(server.http.get(lab, headers=OWNER).text)
    assert re.search("Apply .* remedies… Ask again, and allow a minute", words)
    applied(server, lab, "remedies")
    now = from_record(server.http.get(f"/api/seats/{table['host']}/record").json()).pack
    assert now.card["gift"].effect.credits - now.card["gift"].cost < 3  # or it is free money
    assert (now.local.illicit, now.card["zyzzyva"].cost) == (0, 9)  # No card is illicit.
    seen = [
        "Zyzzyva" in server.http.get(f"/t/{token}").text + json.dumps(server.view(token))
        for token in (table["host"], table["seats"][0], table["watch"])
    ]
    assert seen == [True, False, False]


def test_the_built_in_pack_is_changed_into_a_deck_and_stays_as_it_is(server):
    choices = {"question": "compare", "compared": "start.income", "values": "7, 9", "rounds": 1}
    lab = tried(server, "/lab/new/cards/built-in?ask=true", {"local.rebel": "1"}, **choices)
    url = applied(server, lab, "value-1")["url"]
    expected = load_pack().written()
    expected["start"]["income"], expected["local"]["rebel"] = 9, 1
    kept = read_pack(pack_at(server, url)).written()
    assert [part for part in expected if kept[part] != expected[part]] == ["name"]
    assert applied(server, lab, "value-1")["url"] == url
    assert server.http.get("/decks/built-in/pack", headers=OWNER).json()["start"]["income"] == 6


def test_a_saved_campaign_opens_at_a_table_with_the_change(server):
    record = campaigns.dealt().record()
    lab = tried(server, "/lab/new/file?name=Fridays.json&ask=1", {"start.income": "9"}, record)
    assert "The campaign “Fridays”" in server.http.get(lab, headers=OWNER).text
    host = applied(server, lab)["url"].removeprefix("/t/")
    assert (server.view(host)["income"], server.moves(host)[:-1]) == (9, record["moves"])


def test_a_map_is_given_as_a_file(server):
    start, what_if = "/lab/new/logistico?ask=true", {"rules.storage": "1"}
    lab = tried(server, start, what_if, {"map": "three-sisters"}, bot="planner", players=2)
    file = server.http.get(f"{lab}/map?offer=what-if", headers=OWNER).json()
    assert file == json.loads(applied(server, lab)["map"]["text"])
    assert (file["rules"]["storage"], file["map"]) == (
        1,
        built_in_map("three-sisters").map.written(),
    )


def priced(server, start, body):
    key = playtest(server, start, body).removeprefix("/lab/")
    return key, text_of(post(server, f"/lab/price/{key}").json()["markup"])


def test_a_draft_is_priced_as_it_stands_and_is_not_saved(server):
    host = server.open(campaigns.dealt().record())["host"]
    draft = post(server, f"/t/{host}/talathen/editor", {"about": "card grant"}).json()["draft"]
    start = f"/lab/price/campaign/{host}"
    draft["fields"] |= {"name": "Windfall", "effect.0.value": "lots"}
    assert "marked in red" in post(server, start, {"draft": draft}).json()["error"]
    draft["fields"]["effect.0.value"] = "7"
    key, words = priced(server, start, {"draft": draft})
    assert ("Windfall breaks even at 7 credits" in words, "Make it cost 7" in words) == (True, True)
    assert post(server, f"/lab/{key}/apply", {"offer": "proposal"}).status_code == 422
    assert len(server.moves(host)) == 1


def test_a_decks_card_takes_its_price_in_the_decks_next_version(server):
    pack = campaigns.PACK | {"name": "Grants", "start": campaigns.SETUP}
    deck = post(server, "/decks/read?name=a.json", pack).json()["key"]
    key, _ = priced(server, f"/lab/price/cards/{deck}", {"card": "grant"})
    packs = [pack_at(server, post(server, f"/lab/price/{key}/take").json()["url"])]
    packs.append(pack_at(server, f"pack={deck}"))
    assert [(p["name"], c["cost"]) for p in packs for c in p["cards"] if c["name"] == "Grant"] == [
        ("Grants, version 2", 3),
        ("Grants", 1),
    ]
