"""A sheet at a running table is merged into the pack, or replaces it if the GM says so."""

import re
from html import unescape

from haulage.sheets.workbook import write_workbook
from tests.table.test_talathen import seated
from tests.talathen.campaigns import buying, campaign


def preview(server, gm, cells, *renamed):
    query = {"name": "Pasted", "renamed": " ".join(renamed)}
    answer = server.http.post(f"/t/{gm}/talathen/pack", params=query, content=cells).json()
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


def test_what_is_renamed_in_the_workbook_can_be_ticked_as_the_same(server):
    gm, *_ = seated(server, buying())
    renamed = buying(
        "adjust card-name of rope to Cable: x", "adjust world-name of varn to Varna: x"
    )
    workbook = write_workbook(renamed.pack)
    keys = re.findall(r'data-renamed="(.*?)"', shown := preview(server, gm, workbook))
    assert (len(keys), "Cable is new" in shown) == (2, True)
    shown = preview(server, gm, workbook, *keys)
    assert "is new" not in shown
    [order] = re.findall(r'data-order="(.*?)"', shown, re.DOTALL)
    assert buying(*unescape(order).splitlines()).pack == renamed.pack


def test_a_new_card_is_not_taken_for_one_that_the_sheet_has_or_only_resembles_in_cost(server):
    gm, *_ = seated(server, buying())
    for rows in ("Rope,common,1\nRopes,common,1", "Tea,rebel,4"):
        assert "data-renamed" not in preview(server, gm, f"Name,Deck,Cost\n{rows}")


def test_a_row_changes_the_kind_of_a_card_that_the_packs_start_names(server):
    gm, *_ = seated(server, buying(pack={"start": {"stockpile": {"Codes": 1}}}))
    [order] = orders(preview(server, gm, "Name,Kind\nCodes,immediate"))
    assert server.move(gm, order).status_code == 200
