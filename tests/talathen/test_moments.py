"""Moments tell what their step did, and nothing that is hidden."""

import random
from collections import Counter

import pytest

from haulage import talathen
from haulage.talathen import moments, orders
from haulage.talathen.books import Moved
from haulage.talathen.campaign import STEPS_KEPT
from haulage.talathen.moments import moments_of
from haulage.talathen.state import STOCKPILE, SUPPLY, market
from tests.talathen import evenings
from tests.talathen.campaigns import DEAL, campaign, smuggling
from tests.talathen.random_play import play_on
from tests.talathen.test_secrets import SWAPPED, UNSEEN


def counts(cards):
    return Counter(card.key for card in cards for _ in range(card.count))


def credits_moved(step, source, target):
    moves = (e for e in step.events if isinstance(e, Moved))
    return [e.items.get("credits", 0) for e in moves if (e.source, e.target) == (source, target)]


def check(moment, step):
    """Hold a moment against the states and the books, of which it has seen only views."""
    order, before, after, _ = step
    worlds = {world.name: key for key, world in after.pack.world.items()}
    match moment:
        case moments.Dealt():
            up = Counter(order.hands["local"])
            up.update(hand[0] for key, hand in order.hands.items() if key != "local" and hand)
            assert counts(card for _, card in moment.cards) == up
            assert moment.face_down == sum(map(len, order.hands.values())) - up.total()
            assert moment.income == credits_moved(step, SUPPLY, STOCKPILE)[0]
        case moments.Acted():
            assert (moment.officer.key, moment.action) == (order.officer, order.action)
            assert moment.roll.symbols == order.roll.symbols
            assert bool(moment.choice) == (order.officer in after.now.offers)
        case moments.Ran():
            run = after.now.runs[moment.smuggler.key]
            assert (moment.smuggler.key, worlds[moment.world]) == (order.smuggler, run.world)
            assert moment.roll.symbols == order.roll.symbols
            assert moment.roll.passed == (run.stage == "through")
            assert moment.earned == sum(credits_moved(step, SUPPLY, STOCKPILE))
        case moments.Despaired():
            assert moment.face.name == before.pack.despair_face[order.result.face].name
            assert moment.rerolled == isinstance(order, orders.Reroll)
            assert moment.fighters == sum(after.now.runs[order.smuggler].escort.values())
        case moments.Fated():
            smuggler, fate = after.characters[order.smuggler], moment.face.fate
            assert (fate == "victory") == (after.now.runs[order.smuggler].stage == "through")
            assert fate != "captured" or smuggler.captured
            assert fate != "wounded" or not smuggler.fit_in(after.round)
            assert smuggler.name in moment.results[0]
            assert moment.results[0] not in step.told[:1] or isinstance(order, orders.Accept)
        case moments.Revealed():
            stack = Counter(before.at(market(worlds[moment.world])))
            assert worlds[moment.world] in after.now.revealed
            assert counts(moment.known + moment.turned) >= stack
            assert counts(moment.turned).total() == stack.total() - (
                worlds[moment.world] in before.now.face_up
            )
        case moments.TurnedUp():
            assert moment.event.key in (event.card for event in after.now.events)
        case moments.Bought():
            assert (moment.card.key, moment.card.count) == (order.card, 1)
            assert moment.card.cost == before.pack.card[order.card].cost
            assert moment.player == (order.player and before.players[order.player].name)


@pytest.mark.slow
def test_the_moments_of_random_campaigns_are_true_and_none_is_missing():
    games, seen = [evenings.big()], Counter()
    list(evenings.round_of(games[0]))
    for seed in range(4):
        games.append(game := talathen.new_campaign(seed, players=["Ann", "Bo"]))
        chance = random.Random(seed)
        while game.round < 5:
            play_on(game, chance)
    for step in (step for game in games for step in game.steps()):
        kinds = Counter(type(moment) for moment in moments_of(step))
        for moment in moments_of(step):
            check(moment, step)
        was, now = step.before.now, step.after.now
        assert kinds[moments.Revealed] == len(now.revealed - was.revealed)
        assert kinds[moments.TurnedUp] == max(0, len(now.events) - len(was.events))
        seen += kinds
    assert set(seen) == set(moments.Moment.__args__)


def test_campaigns_that_differ_only_in_face_down_cards_have_the_same_moments():
    one, other = (campaign(deal, *UNSEEN) for deal in (DEAL, SWAPPED))
    assert one.moves != other.moves
    assert one.moments_since(0) == other.moments_since(0) != []


def test_a_refused_fighter_leads_straight_to_the_fate():
    game = smuggling("adjust fighter-commander to Bo: new", "offer 1 red")
    for order in (
        "send Kel to Varn with 1 red",
        "run Kel = F",
        "despair Kel = captured",
        "ask Kel",
    ):
        game.play(order)
    played = len(game.moves)
    game.play("refuse Kel")
    (fated,) = game.moments_since(played)
    assert fated.face.fate == "captured"
    assert "Hawk" in fated.results[0]


def test_only_the_last_few_steps_keep_their_moments():
    game = campaign(DEAL, *["adjust treasury by 1: luck"] * (STEPS_KEPT - 1))
    assert len(game.moments_since(0)) == 1
    assert game.moments_since(1) == game.moments_since(99) == []
    game.play("next")
    assert game.moments_since(0) == []
