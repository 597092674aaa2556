"""The card list and a card's text name only what has been face up, unless the GM says otherwise."""

import re

from tests.table.twins import timeless
from tests.talathen import campaigns

RESOURCES = {"ammo", "food", "fuel"}


def part(server, token, name, **page):
    answer = server.http.post(f"/t/{token}/talathen", json=page).raise_for_status()
    return answer.json()["parts"][name]


def card_list(server, token):
    return part(server, token, "dialog-body", dialog="cards")


def listed(server, token):
    return set(re.findall(r'id="listed-([^"]+)"', card_list(server, token)))


def card(server, token, key):
    return part(server, token, "dialog-body", dialog="card", about=key)


def test_a_card_joins_the_list_once_it_is_face_up_and_stays_under_a_new_name(server):
    tokens = server.open(campaigns.record())
    gm, ann = tokens["host"], tokens["seats"][0]
    assert listed(server, ann) == RESOURCES
    assert "5 more cards" in card_list(server, ann)
    server.move(gm, campaigns.DEAL).raise_for_status()
    assert listed(server, ann) == {*RESOURCES, "rope", "guns-for-hire"}
    assert card(server, ann, "grant") == card(server, ann, "no-such-card")
    server.move(gm, "next\nsend Kel to Naboo\nrun Kel = S" + "\nnext" * 4).raise_for_status()
    assert listed(server, gm) - listed(server, tokens["watch"]) == {"codes"}
    assert "Grant" in card(server, ann, "grant")  # It is back in its deck.
    server.move(gm, "adjust card-name of grant to Gift: a new word").raise_for_status()
    assert "gift" in listed(server, ann)


def test_the_gm_shows_the_whole_list_which_tells_nothing_of_where_cards_lie(server):
    lists = []
    swapped = campaigns.DEAL.replace("codes", "charter").replace("charter", "codes", 1)
    for deal in (campaigns.DEAL, swapped):
        tokens = server.open(campaigns.campaign(deal).record())
        ann, switch = tokens["seats"][0], f"/t/{tokens['host']}/talathen/whole-card-list"
        withheld = card_list(server, ann)
        server.http.post(switch, json={"on": True}).raise_for_status()
        assert "codes" in listed(server, ann)
        assert "Codes" in card(server, ann, "codes")
        lists.append((withheld, timeless(card_list(server, ann))))
        server.http.post(switch, json={"on": False}).raise_for_status()
        assert card_list(server, ann) == withheld
    assert lists[0] == lists[1]


def test_a_deal_is_told_as_a_list_with_the_worlds_folded_away(server):
    game = campaigns.dealt()
    ann = server.open(game.record())["seats"][0]
    latest, log = (part(server, ann, name) for name in ("latest", "log-latest"))
    assert (latest.count("<li>"), "Naboo" in latest) == (4, False)
    assert log.count('role="listitem"') == 3
    assert "<b>Naboo:</b> Rope, over 4 face down" in log.partition("<details")[2]
    assert len(game.log()[0].events) == 6
