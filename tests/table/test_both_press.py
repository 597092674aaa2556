"""The GM may act for anyone, so the GM and a player can both answer what they both see."""

import pytest

from tests.server import Server
from tests.talathen.campaigns import buying, dealt, smuggling

DESPAIRING = smuggling("send Kel to Naboo with 3 red", "run Kel = F", "despair Kel = captured")
TWO_ACTIONS = dealt(rulings={"actions_each": 2})
HANDED = buying("adjust chief to Ann: new", "next", "hand 5 credits")


def both(server, game, *orders):
    """The statuses of orders given on one sight of the table, and how many moves they made."""
    tokens = server.open(game.record())
    links = dict(zip(("gm", "ann", "bo"), (tokens["host"], *tokens["seats"]), strict=True))
    version = server.view(tokens["host"])["version"]
    statuses = [server.move(links[who], order, version).status_code for who, order in orders]
    return statuses, len(server.moves(tokens["host"])) - len(game.moves)


@pytest.mark.parametrize(
    ("game", "gm", "ann"),
    [
        (DESPAIRING, "reroll kel = wounded", "reroll Kel losing red"),
        (DESPAIRING, "reroll kel", "accept kel"),
        (TWO_ACTIONS, "finance mara with +b = S", "finance mara"),
        (buying(), "buy fuel from production", "buy Fuel from production for 1"),
        (buying("next"), "hand 2 credits", "hand 2 credits"),
        (HANDED, "spend 2 credits: the raid", "spend 2 credits: a raid"),
    ],
)
def test_what_both_press_counts_once(server, game, gm, ann):
    assert both(server, game, ("gm", gm), ("ann", ann)) == ([200, 409], 1)


@pytest.mark.slow
def test_it_counts_once_across_a_restart(tmp_path):
    with Server(tmp_path) as server:
        tokens = server.open(DESPAIRING.record())
        version = server.view(tokens["host"])["version"]
        server.move(tokens["seats"][0], "reroll kel").raise_for_status()
        server.restart()
        assert server.move(tokens["host"], "reroll kel", version).status_code == 409
        assert server.view(tokens["host"])["squadrons"]["red"]["fighters"] == 2
        assert server.move(tokens["host"], "reroll kel").status_code == 200


def test_a_late_answer_does_not_settle_an_officers_next_roll(server):
    game = dealt("invest Mara = S", rulings={"actions_each": 2})
    orders = ("gm", "pay mara\ninvest mara = S S"), ("ann", "decline mara")
    assert both(server, game, *orders) == ([200, 409], 2)


def test_other_orders_on_an_old_sight_stand(server):
    fuel, food = "buy fuel from production", "buy food from production"
    assert both(server, buying(), ("gm", fuel), ("ann", food), ("gm", fuel)) == ([200] * 3, 3)


def test_a_guess_at_a_secret_order_is_refused_like_any_other(server):
    right, wrong = "plant rope on scoria: plot", "plant rope on varn: plot"
    orders = ("gm", right), ("ann", right), ("ann", wrong)
    assert both(server, buying(), *orders) == ([200, 403, 403], 1)
