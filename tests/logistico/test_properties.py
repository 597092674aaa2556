"""What holds after every turn of random play."""

import json
from collections import Counter
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from haulage import Refusal, bots, logistico
from haulage.logistico.events import Cause, Paid
from haulage.logistico.game import dealt, from_record
from haulage.logistico.notation import Go, Rest, Sell
from haulage.logistico.options import idle, legal_steps, local_steps, objection, tried
from haulage.logistico.steps import take_step, take_steps
from haulage.logistico.view import own_turn
from tests.bots.variety import odd_pack
from tests.logistico.positions import position

DELIVERIES = (Cause.DELIVERY, Cause.BONUS_DELIVERY)
CARD_USES = (Cause.BONUS_DELIVERY, Cause.SHOWN_CARD)


def all_goods(view):
    aboard = [goods for player in view.players for goods in player.cargo.values()]
    return Counter(good for goods in [*view.goods.values(), *aboard] for good in goods)


def views(game):
    return [game.view(seat) for seat in range(len(game.names))]


def play_a_turn(game, chance):
    """Walk at random, trying to stop on the way. A refused stop must change nothing."""
    start = turn = own_turn(game.view(game.seat))
    if chance.random() < 0.1:
        return game.play(bots.greedy(game.view(game.seat)))
    for _ in range(12):
        onward = tried(turn, legal_steps(turn))
        options = [each for each in onward if not each.sold or chance.random() < 0.1]
        if not options:
            break
        turn = chance.choice(options)
        if chance.random() < 0.4:
            before = views(game), game.moves
            with suppress(Refusal):
                return game.play(turn.move)
            assert objection(turn)
            assert (views(game), game.moves) == before
    return game.play(idle(start).move)  # Whoever is due always has this move.


@settings(max_examples=12)
@given(st.integers(2, 5), st.integers(0, 2**32), st.booleans(), st.randoms(use_true_random=True))
def test_nothing_changes_except_by_a_rule(players, seed, rotating, chance):
    game = logistico.new_game(list("ABCDE"[:players]), seed, rules={"rotating_start": rotating})
    while not game.over:
        seat, before = game.seat, views(game)
        events = play_a_turn(game, chance)
        old, new, paid = before[seat], game.view(seat), [e for e in events if isinstance(e, Paid)]

        for number, (was, now) in enumerate(zip(old.players, new.players, strict=True)):
            assert now.money - was.money == sum(e.amount for e in paid if e.seat == number)

        served = Counter(old.demands[area] for area in old.demands.keys() - new.demands.keys())
        assert new.demands.items() <= old.demands.items()
        assert served.total() == sum(event.cause in DELIVERIES for event in paid)

        ended = take_steps(own_turn(old), events[0].move.steps)
        sunk = Counter(ended.aboard if ended.sold else ())
        assert all_goods(old) == all_goods(new) + served + sunk

        assert set(new.cards) <= set(old.cards)
        assert len(old.cards) - len(new.cards) == sum(event.cause in CARD_USES for event in paid)
        rivals = [
            (a.cards, b.cards) for a, b in zip(before, views(game), strict=True) if a is not old
        ]
        assert all(was == now for was, now in rivals)

    assert game.round <= 20
    again = from_record(json.loads(json.dumps(game.record())))
    assert (again._state, again.log()) == (game._state, game.log())


@settings(max_examples=30)
@given(st.randoms(use_true_random=True))
def test_the_steps_that_are_listed_are_those_that_the_referee_accepts(chance):
    game = dealt(odd_pack(chance), ["Ann", "Bo"], seed=1)
    while not game.over:
        turn = own_turn(game.view(game.seat))
        for _ in range(10):
            listed, moves = legal_steps(turn), map(Go, turn.board.stops(turn.vehicle))
            accepted = tried(turn, [*moves, *local_steps(turn), Sell(), Rest()])
            assert Counter(listed) == Counter(each.steps[-1] for each in accepted)
            turn = take_step(turn, chance.choice(listed)) if listed else turn
        game.play(bots.random(game.view(game.seat)))


WORDS = ["move", "load", "unload", "give", "take", "show", "sell", "rest", ",", ",", "red"]
WORDS += ["boat", "plane", "truck", "n1", "n2", "s1", "s2", "e1"]


@given(st.one_of(st.text(), st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join)))
def test_any_text_is_played_or_refused_without_a_trace(text):
    game = position(boat="s1", truck="n2", goods={"n1": ["red"]}, cards=["n2"])
    before = views(game)
    try:
        game.play(text)
    except Refusal:
        assert (views(game), game.moves) == (before, ())
    else:
        assert views(from_record(game.record())) == views(game) != before
