"""The board can be drawn for everyone in any position, and offers only what would be accepted."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haulage import talathen
from haulage.table.play.talathen.extras import Extras
from haulage.table.play.talathen.hosted import HostedTalathen
from haulage.table.storage.viewer import Role, Viewer
from tests.talathen import campaigns
from tests.talathen.random_play import play_on

VIEWERS = (Viewer(Role.SEAT, 0), Viewer(Role.SEAT, 1), Viewer(Role.HOST), Viewer(Role.WATCH))
BUTTON = re.compile(r'<button[^>]*data-order="([^"]*)"([^>]*)>')


def markup(server, token, **page):
    answer = server.http.post(f"/t/{token}/talathen", json=page).raise_for_status()
    return "".join(answer.json()["parts"].values())


@pytest.mark.slow
@settings(max_examples=3)
@given(st.integers(0, 2**32), st.randoms(use_true_random=True))
def test_every_button_gives_an_order_that_stands(server, seed, chance):
    game = talathen.new_campaign(seed, players=["Ann", "Bo"])
    tokens = server.open(game.record())
    while game.round < 3:
        played = len(game.moves)
        play_on(game, chance)
        for move in game.moves[played:]:
            server.move(tokens["host"], move).raise_for_status()
        seat = chance.randrange(4)
        buttons = BUTTON.findall(
            markup(server, [*tokens["seats"], tokens["host"], tokens["watch"]][seat])
        )
        orders = [html.unescape(order) for order, rest in buttons if "disabled" not in rest]
        for order in chance.sample(orders, min(len(orders), 4)):
            trial = HostedTalathen(game.snapshot(), Extras())
            trial.submit(VIEWERS[seat], order, None, lambda line, _, at=trial: at.game.play(line))
            if order.startswith("pass"):
                assert order.split()[1] not in {each.player for each in trial.agenda}
            else:
                assert len(trial.game.moves) == len(game.moves) + 1


@pytest.mark.parametrize("orders", range(6))
def test_a_campaign_with_nothing_in_it_has_every_dialog(server, orders):
    bare = {"pack": {"cards": [], "despair": campaigns.PACK["despair"]}, "setup": {}}
    gm = server.open(campaigns.record() | bare | {"moves": ["deal = -", *["next"] * orders]})[
        "host"
    ]
    for dialog in ("back", "rulings", "recap", "report", "log", "handover", "economy"):
        assert 'id="dialog-title"' in markup(server, gm, dialog=dialog, about="0")
