"""What the trade map and a world's dialog say, and to whom."""

import re

import pytest

from haulage.table.talathen.trade_map import TradeMap
from tests.table.test_talathen_changes import Pages, asset, text, with_cards
from tests.talathen import campaigns


def item(pages, id, viewer="ann"):
    return re.search(rf'<li id="{id}".*?</li>', pages.parts(viewer)["board"], re.DOTALL)[0]


def dialog(pages, world, viewer="ann", **page):
    return pages.parts(viewer, dialog="world", about=world, **page)["dialog-body"]


def test_a_world_shows_its_boxes_its_bent_risk_and_its_cards(server):
    pack = with_cards(asset("Bribe", "risk of Naboo by +1"))
    naboo = item(Pages(server, campaigns.dealt("sign bribe: a test", pack=pack)), "world-naboo")
    assert re.findall(r'aria-label="(.*?),"', naboo) == ["3 common boxes", "2 rebel boxes"]
    assert text(naboo) == (
        "Naboo medium risk, c c c r r 4 face down, Rope costs 1 Risk: low + 1 for Bribe = medium"
    )


@pytest.mark.parametrize(
    ("orders", "standing"),
    [
        ((), "planned"),
        (("launch",), "en route"),
        (("run Kel = S",), "through"),
        (("run Kel = F", "despair Kel = captured"), "failed"),  # A fighter can still save him.
        (("run Kel = F", "despair Kel = captured", "accept Kel"), "captured"),
        (("run Kel = F", "despair Kel = escaped", "accept Kel"), "failed"),
    ],
)
def test_a_ship_shows_its_escort_and_how_its_run_stands(server, orders, standing):
    pages = Pages(server, campaigns.smuggling("send Kel to Varn with 2 red", *orders))
    ship = item(pages, "ship-kel", "watch")
    assert text(ship) == f"Kel to Varn, {standing}"
    assert "With 2 fighters" in ship


def test_a_wanted_card_is_marked_unless_it_lies_face_down(server):
    pages = Pages(server, campaigns.smuggling("request guns for hire: Raid", "request codes: Spy"))
    assert "★ Guns for Hire" in text(item(pages, "world-scoria"))
    assert "★" not in item(pages, "world-naboo")
    assert re.findall(r"Wanted for (\w+)", text(dialog(pages, "scoria", "gm"))) == ["Raid"]


def test_only_the_gm_is_sent_a_face_down_card_and_only_on_opening_its_world(server):
    pages = Pages(server, campaigns.smuggling())
    assert "Codes" in dialog(pages, "scoria", "gm")
    assert "Codes" not in pages.parts("gm")["board"]
    for viewer in ("ann", "watch"):
        sent = "".join(pages.parts(viewer, dialog="world", about="scoria").values())
        assert "Guns for Hire" in sent
        assert "codes" not in sent.lower()


def test_the_odds_that_are_offered_are_those_of_the_run_once_it_is_planned(server):
    def odds(markup, start):
        return re.findall(r"\d+%", text(markup.partition(start)[2]))[:3]

    home = Pages(server, campaigns.smuggling())
    sent = Pages(server, campaigns.smuggling("send Kel to Scoria with 2 red"))
    planned = odds(sent.parts()["decisions"], "run-kel")
    assert odds(dialog(home, "scoria", escorts={"kel": 2}), "send-kel") == planned
    assert odds(dialog(sent, "scoria"), "send-kel") == planned
    assert odds(dialog(home, "scoria"), "send-kel") != planned
    assert odds(dialog(home, "naboo", escorts={"kel": 2}), "send-kel") != planned


def test_a_taken_world_offers_only_its_own_run_and_only_to_those_who_send(server):
    pages = Pages(server, campaigns.smuggling("send Kel to Varn with 3 red"))
    assert re.findall(r'id="send-(\w+)"', dialog(pages, "varn")) == ["kel"]
    assert "of 3 Red" in text(dialog(pages, "varn"))
    assert "Stay home" in dialog(pages, "varn")
    assert not re.search("Stay home|Change the run|<select", dialog(pages, "varn", "watch"))


def test_only_the_fighters_that_were_offered_can_escort(server):
    named = "adjust fighter-commander to Bo: a test"
    waiting = dialog(Pages(server, campaigns.smuggling(named)), "varn")
    assert "Bo, the fighter commander, has offered no escorts yet." in waiting
    assert "<input" not in waiting
    offered = text(dialog(Pages(server, campaigns.smuggling(named, "offer 1 red")), "varn"))
    assert ("of 1 Red" in offered, "Gold" in offered, "yet" in offered) == (True, False, False)


@pytest.mark.parametrize("key", ["", "local", "nowhere"])
def test_a_dialog_of_no_trade_world_says_so(server, key):
    assert "This world is gone" in dialog(Pages(server, campaigns.smuggling()), key)


def test_a_sector_picture_alone_keeps_the_usual_layout():
    view = campaigns.smuggling().view()
    usual, pictured = (TradeMap.of(view, {}, each) for each in ({}, {"sector": {"": "stars"}}))
    assert (pictured.wide, pictured.narrow, pictured.picture) == (usual.wide, usual.narrow, "stars")


def test_the_printout_has_the_gms_places_even_without_a_picture(server):
    route = f"/t/{server.open(campaigns.record())['host']}/talathen"
    assert 'x="25.0%"' not in server.http.get(f"{route}/print").text
    server.http.post(f"{route}/places", json={"places": {"varn": [0.25, 0.5]}}).raise_for_status()
    assert 'x="25.0%" y="50.0%"' in server.http.get(f"{route}/print").text
