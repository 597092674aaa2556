"""Switching the house rules on, when a campaign is set up."""

import pytest

from haulage.talathen.campaign import load_pack
from haulage.talathen.house_rules import NUMBERS, with_house_rules
from tests.table.test_decks import as_file, bring, get, pack_of, post, revision

AUTHORS = load_pack().rules.written()


def rules_of(server, **body):
    return pack_of(server, post(server, "/new/talathen", **body).json()["token"])["rules"]


def test_they_are_off_unless_asked_for_and_go_with_any_deck_and_crew(server):
    assert rules_of(server) == AUTHORS
    assert rules_of(server, house_rules=True) == AUTHORS | NUMBERS
    own = {"pack": revision(server, 2), "setup": {"income": 4}}
    assert rules_of(server, house_rules=True, **own) == AUTHORS | NUMBERS


@pytest.mark.parametrize("form", ["/setup/talathen", "/new/talathen"])
def test_a_form_offers_them_as_ours_unless_the_deck_has_them(server, form):
    assert "They are ours" in get(server, form).text
    key = bring(server, as_file(with_house_rules(load_pack())), "house.json")["key"]
    assert "They are ours" not in get(server, f"{form}?pack={key}").text
