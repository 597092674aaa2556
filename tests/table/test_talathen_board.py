"""The board can be drawn for everyone in any position, and offers only what would be accepted."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haulage import talathen
from haulage.table.talathen.binder import Binder
from haulage.table.talathen.page import Showing, scene
from haulage.table.talathen.sitting import TalathenSitting
from haulage.table.talathen.visit import Visit
from haulage.table.viewer import Role, Viewer
from haulage.talathen.campaign import from_record
from haulage.talathen.dials import DIALS
from tests.talathen import campaigns
from tests.talathen.random_play import play_on

GM = Viewer(Role.HOST)
VIEWERS = (GM, Viewer(Role.SEAT, 0), Viewer(Role.SEAT, 1), Viewer(Role.WATCH))
BUTTON = re.compile(r'<button[^>]*data-order="([^"]*)"([^>]*)>')


def markup(game, viewer, **showing):
    name = TalathenSitting(game, Binder()).name_of(viewer)
    visit = Visit(game, Binder(), viewer, name, version=0, status="")
    return "".join(scene(Showing(**showing), visit)["parts"].values())


@settings(max_examples=3)
@given(st.integers(0, 2**32), st.randoms(use_true_random=True))
def test_every_button_gives_an_order_that_stands(seed, chance):
    game = talathen.new_campaign(seed, players=["Ann", "Bo"])
    while game.round < 3:
        play_on(game, chance)
        viewer = chance.choice(VIEWERS)
        buttons = BUTTON.findall(markup(game, viewer))
        orders = [html.unescape(order) for order, rest in buttons if "disabled" not in rest]
        for order in chance.sample(orders, min(len(orders), 4)):
            trial = TalathenSitting(game.snapshot(), Binder())
            trial.give(viewer, order, None, lambda line, _, trial=trial: trial.game.play(line))
            assert len(trial.game.moves) == len(game.moves) + 1


@pytest.mark.parametrize("orders", range(6))
def test_a_campaign_with_nothing_in_it_has_every_sheet(orders):
    bare = {"pack": {"cards": [], "despair": campaigns.PACK["despair"]}, "setup": {}}
    game = from_record(campaigns.record() | bare | {"moves": ["deal = -", *["next"] * orders]})
    for sheet in ("back", "rulings", "recap", "report", "handover", "economy"):
        assert 'id="sheet-title"' in markup(game, GM, sheet=sheet, about="0")


OTHERS = ("recruit", "join", "acquire", "sign", "scrap", "cancel", "plant", "pull")


@pytest.mark.parametrize("about", [*DIALS, *OTHERS])
def test_every_adjustment_has_its_form(about):
    page = markup(campaigns.campaign(), GM, sheet="adjust", about=about)
    assert f'id="adjust-{about}"' in page
    assert bool(re.search(r'\(now |class="now"', page)) == (about in DIALS and "name" not in about)
