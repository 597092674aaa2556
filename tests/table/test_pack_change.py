"""A sheet at a running table is merged into the pack, or replaces it if the GM says so."""

import re
from html import unescape

from tests.table.test_talathen import seated
from tests.talathen.campaigns import buying, campaign


def preview(server, gm, cells):
    answer = server.http.post(f"/t/{gm}/talathen/pack?name=Pasted", content=cells).json()
    return answer.get("error") or answer["parts"]["differences"]


def orders(shown):
    forms = re.findall(r'data-verb="(.*?)".*?data-tail="(.*?)"', shown, re.DOTALL)
    return [unescape(" ".join(form)) for form in forms]


def test_in_mid_round_rows_are_merged_and_may_name_what_only_the_campaign_has(server):
    gm, *_ = seated(server, buying("acquire Tug hold 2: a gift"))
    shown = preview(server, gm, "Name,Does\nGrant,risk of Scoria by -1; hold of Tug by +1")
    assert ("The card Grant" in shown, "There is no" in shown) == (True, False)
    [order] = orders(shown)
    assert (order.startswith("revise held follow"), "Rope" in order) == (True, False)
    assert server.move(gm, order).status_code == 200
    assert orders(preview(server, gm, "Name,Cost\nGrant,1")) == []


def test_before_a_deal_both_ways_are_shown(server):
    gm, *_ = seated(server, campaign())
    merging, replacing = preview(server, gm, "Name,Deck,Cost\nTea,common,1").split("<details")
    assert ["Tea is new" in each for each in (merging, replacing)] == [True, True]
    assert ["Rope is gone" in each for each in (merging, replacing)] == [False, True]
    merging, replacing = preview(server, gm, "Name,Cost\nRope,3").split("<details")
    assert ("cost from 1 to 3" in merging, "No column is headed" in replacing) == (True, True)


def test_held_copies_are_asked_about_only_if_one_would_change(server):
    gm, *_ = seated(server, buying("buy rope from Naboo"))
    sheets = ("Name,Gives income\nRope,1", "Name,Cost\nRope,2", "Name,Gives income\nCodes,1")
    assert ["data-held" in preview(server, gm, each) for each in sheets] == [True, False, False]
