"""Every claim in the reason of a hint or a review is true."""

from pathlib import Path
from random import Random

import pytest

from haulage import bots, logistico
from haulage.bots.logistico.advice import HINT_CHOICES
from haulage.bots.logistico.judge import Judge
from haulage.bots.logistico.reasons import reason
from haulage.logistico.game import BUILT_IN, built_in_map, dealt
from haulage.logistico.jobs import Job
from haulage.logistico.notation import parse_move
from haulage.logistico.pieces import Colour, Vehicle
from tests.bots.claims import false_claims
from tests.bots.variety import odd_pack
from tests.logistico.positions import position

CASES = sorted((Path(__file__).parent / "cases").glob("*.json"))
RED, PLANE = Colour.RED, Vehicle.PLANE


def false_reasons(view):
    """Among all the turns that a hint or a review chooses from, since their playouts are slow."""
    judge = Judge(view, 0)
    hints = [bots.Hint(c.move, c.profit, judge.reason(c)) for c in judge.choices(HINT_CHOICES)]
    return [(str(hint.move), false) for hint in hints if (false := false_claims(view, hint))]


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_the_hints_of_a_late_position_are_true(case):
    game = logistico.load(case)
    view = game.view(game.seat)
    assert [claim for hint in bots.hints(view) for claim in false_claims(view, hint)] == []
    assert false_reasons(view) == []


@pytest.mark.parametrize("seed", range(8))
def test_every_reason_is_true_on_any_map_and_under_any_rules(seed):
    chance = Random(seed)
    pack = odd_pack(chance) if seed % 2 else built_in_map(BUILT_IN[seed % len(BUILT_IN)])
    players = min(2 + seed // 2, pack.rules.most_players)
    game, views = dealt(pack, list("ABCDE"[:players]), seed), []
    while not game.over:
        views.append(game.view(game.seat))
        game.play(bots.greedy(views[-1], seed))
    for view in views:
        if view.round >= game.round - 1 or chance.random() < 0.1:
            assert false_reasons(view) == []


def said(move, *targets, **changes):
    """The reason for a plane's move, if the valuation meant its red goods for these areas."""
    demands = dict.fromkeys(["n2", "n3", "n4", "e2", "e3", "e4"], "purple")
    demands |= dict.fromkeys(targets, "red")
    game = position(**{"goods": {"n1": ["red", "red"]}, "demands": demands} | changes)
    plans = [Job(PLANE, RED, None, target) for target in targets]
    return reason(game.view(0), parse_move(move), plans)


def test_the_last_round_has_no_next():
    assert said("load red", "e1", round=19) == "loads red for e1 next round"
    assert said("load red", "e1", round=20) == "loads red"


def test_a_good_that_another_vehicle_must_deliver_is_said_to_be_for_that_one():
    assert said("load red", "n2", truck="n1", round=20) == "loads red for the truck to take to n2"


def test_l17_no_round_is_named_for_a_delivery_that_would_make_no_profit():
    assert said("load red", "e1", rules={"costs": [0, 1, 10]}) == "loads red for e1"


def test_l23_no_round_is_named_for_more_actions_than_a_debtor_has():
    rules = {"actions_in_debt": 1}
    assert said("load red", "e1", rules=rules, money=4) == "loads red for e1 next round"
    assert said("load red", "e1", rules=rules, money=3) == "loads red for e1"


def test_l20_a_plane_need_not_act():
    assert said("move e1") == "flies to e1"


def test_a_plane_that_could_deliver_is_not_said_to_earn_nothing():
    assert said("rest", "e1") == "rests"


def test_l12_storage_is_saved_only_on_a_good_that_would_have_been_stored():
    laden = {"cargo": {"plane": ["red"]}}
    assert said("unload red", **laden) == "leaves red at n1 to save its storage"
    assert said("unload red", **laden, rules={"storage": 0}) == "leaves red at n1"
    assert said("load red, move e1, unload red") == "leaves red at e1"
