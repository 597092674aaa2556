"""What the Adjust dialog offers. The browser's tests submit its forms."""

import html
import re
from contextlib import closing
from functools import partial
from typing import get_args

import pytest

from haulage.table.play.talathen.view import CampaignView
from haulage.table.storage.store import Store
from haulage.table.talathen import dialogs
from haulage.table.talathen.adjust import GROUP_OF
from haulage.talathen import orders
from haulage.talathen.dials import DIALS
from tests.table.campaign_tables import Seated
from tests.talathen import campaigns
from tests.talathen.campaigns import card

CARDS = [
    *campaigns.CARDS,
    card("Haggler", kind="asset", term=2, effect={"does": ["cost of rebel by -1"]}),
    card("Parade", kind="immediate", effect={"does": ["counter of Glory by +1"]}),
    card("Ambush", kind="event", effect={"credits": -1}),
]


@pytest.fixture
def dialog(tmp_path):
    def drawer(game):
        table = Seated(store, game)
        view = CampaignView(table.state, table.viewers["GM"])
        drawn = partial(dialogs.draw, "adjust", campaign=view, owner=False)
        return lambda about: " ".join(html.unescape(drawn(about)).split())

    with closing(Store(tmp_path / "tables.sqlite")) as store:
        yield drawer


def dealt(*moves, cards=()):
    return campaigns.dealt(*moves, pack={"cards": [*CARDS, *cards]})


def reminded(text, *moves):
    gift = card("Plan B: Run", effect={"gm": text})
    spend = ("adjust handed of plan by 1: x", *["next"] * 3, "spend plan: x")
    return dealt("adjust chief to Ann: x", *spend, *moves, cards=[gift])


def offered(page):
    return re.findall(r'<option value="([^"]*)"', page.partition("<form")[2])


def test_the_menu_has_every_dial_and_every_order_that_adds_or_removes():
    kinds = get_args(orders.Enlistment | orders.Discharge | orders.CardChange)
    assert set(GROUP_OF) == {*DIALS, *(kind.form.split()[0] for kind in kinds)}


def test_a_campaign_with_nothing_in_it_has_every_form(dialog):
    bare = {"pack": {"cards": [], "despair": campaigns.PACK["despair"]}, "setup": {}}
    draw = dialog(campaigns.from_record(campaigns.record() | bare))
    for entry in GROUP_OF.keys() - {"talents"}:
        assert f'id="adjust-{entry}"' in draw(entry)


@pytest.mark.parametrize("about", ["", "nonsense", "reminder", "reminder ²", "\n", " of "])
def test_what_is_not_understood_opens_the_treasury(dialog, about):
    assert 'id="adjust-treasury"' in dialog(dealt())(about)


@pytest.mark.parametrize("about", ["hold of gone", "cost of ambush", "cancel charter", "sign rope"])
def test_no_other_subject_takes_the_place_of_one_that_is_not_there(dialog, about):
    assert '<option value="" selected>Choose…' in dialog(dealt("sign haggler: x"))(about)


def test_a_bent_value_shows_its_sum_also_for_a_card_out_of_sight(dialog):
    page = dialog(dealt("sign haggler: x"))("cost of codes")
    assert 'class="now">3<' in page
    assert "4 − 1 for Haggler = 3" in page


def test_decks_and_all_are_subjects_where_an_order_takes_them(dialog):
    draw = dialog(dealt())
    assert {"common", "all", "rope"} <= set(offered(draw("cost")))
    assert "all" not in offered(draw("local")) + offered(draw("name")) + offered(draw("holder"))
    assert "all" in offered(dialog(dealt(cards=[card("All Hands")]))("cost"))


def test_the_counters_are_the_packs_and_the_gms_own(dialog):
    draw = dialog(dealt("adjust counter of Heat by 2: x"))
    assert offered(draw("counter"))[:3] == ["Glory", "Heat", ""]
    assert 'class="now">2<' in draw("counter of heat")


def test_the_round_says_which_terms_would_end(dialog):
    page = dialog(dealt("sign haggler: x", "sign charter: x"))("round")
    assert "Round 3 or later ends <strong>Haggler" in page
    assert "Round 4 or later ends <strong>Charter" in page


def test_an_event_that_has_turned_up_cannot_be_pulled(dialog):
    moves = ("plant ambush on naboo: x", "plant ambush on varn: x", "next", "send Kel to Naboo")
    game = dealt(*moves, "run Kel = S", "next")
    assert "ambush" in campaigns.on_sale(game, "naboo")
    events = [each for each in offered(dialog(game)("pull")) if "ambush" in each]
    assert events == ["ambush from varn"]


def test_a_reminder_with_no_guess_gives_its_reason_to_any_form(dialog):
    draw = dialog(reminded("A favour is owed."))
    for about, form in (("reminder 1", "treasury"), ("reminder 1 hold of mule", "hold")):
        page = draw(about)
        assert f'id="adjust-reminder-1-{form}"' in page
        assert 'value="Plan B: Run"' in page
        assert 'data-then="done 1"' in page


def test_a_reminder_that_is_ticked_off_cannot_be_applied_again(dialog):
    assert "<form" not in dialog(reminded("+1 income", "done 1"))("reminder 1")


def test_a_reminders_longer_wound_counts_from_the_next_run(dialog):
    page = dialog(reminded("wounded of chosen by +2"))("reminder 1")
    assert '<option value="to" selected>' in page
    assert 'value="3"' in page


@pytest.mark.parametrize("verb", ["remove", "dismiss", "scrap", "disband", "cancel", "pull"])
def test_nothing_is_chosen_for_removal_until_the_gm_chooses(dialog, verb):
    page = dialog(dealt("sign haggler: x"))(verb)
    assert '<option value="" selected>Choose…' in page
    assert ">Adjust</button>" not in page


def test_the_button_names_who_is_removed(dialog):
    assert ">Remove Bo</button>" in dialog(dealt())("remove bo")


def test_a_switch_for_all_starts_at_the_value_that_changes_something(dialog):
    assert '<option value="no" selected>' in dialog(dealt())("open of all")
