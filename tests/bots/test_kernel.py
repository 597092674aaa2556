"""The compiled search against the referee."""

from random import Random

import pytest

from haulage import bots
from haulage.bots.logistico import styles
from haulage.bots.logistico.encoding import encoding_of
from haulage.bots.logistico.kernel.layout import BEAM_ROOM, FEATURE_SCALE, FEATURES, SHORTLIST_ROOM
from haulage.bots.logistico.searcher import Searcher
from haulage.bots.logistico.warmup import load_kernel
from haulage.bots.logistico.weights import fitted_weights
from haulage.logistico.game import dealt, from_record, load_pack
from haulage.logistico.notation import Go, Rest, Sell
from haulage.logistico.options import local_steps, objection, tried
from haulage.logistico.steps import take_steps
from haulage.logistico.view import own_turn
from tests.bots.variety import odd_pack
from tests.logistico.positions import position, record
from tests.refusals import refused

LEVELS = [styles.GENTLE, styles.GREEDY, styles.PLANNER, styles.BROAD, styles.WIDE]
UNPRUNED = {
    **styles.GREEDY,
    "beam": BEAM_ROOM,
    "shortlist": SHORTLIST_ROOM,
    "errands": 50,
    "thorough": True,
}


def fields(encoded, seat):
    """All that one seat knows of a kernel's position."""
    known = {name: encoded[name].tolist() for name in encoded.dtype.names}
    return known | {"cards": known["cards"][seat]}


@pytest.mark.parametrize("seed", range(40))
def test_every_turn_passes_the_referee_and_leaves_what_the_kernel_expected(seed):
    chance = Random(seed)
    pack, players = odd_pack(chance), chance.randint(2, 5)
    game, encoding = dealt(pack, list("ABCDE"[:players]), seed), encoding_of(pack)
    while (seat := game.seat) is not None:
        choices = Searcher(game.view(seat), seed).choices(chance.choice(LEVELS), 3, alike=1)
        move, _, _, expected = chance.choice(choices)
        load_kernel().pass_on(encoding.board, expected)
        game.play(move)
        view = game.view(seat)
        assert [player.money for player in view.players] == expected.money[:players].tolist()
        assert (view.over, view.round) == (expected.over, expected.this_round)
        if not view.over:
            assert fields(expected, seat) == fields(
                encoding.position(view, {seat: view.cards}), seat
            )


def outcome(turn):
    cargo = {v: goods for v, goods in turn.cargo.items() if not (turn.sold and v is turn.vehicle)}
    things = sorted(cargo.items()), sorted(turn.goods.items()), sorted(turn.demands), turn.cards
    return repr((None if turn.sold else turn.place, things))


def best_profits(turns):
    best = {}
    for turn in turns:
        best[outcome(turn)] = max(turn.profit, best.get(outcome(turn), turn.profit))
    return best


def every_turn(start):
    """Through the referee alone, one step at a time."""
    seen, waiting = set(), [start]
    while waiting:
        turn = waiting.pop()
        if (key := (outcome(turn), turn.actions, bool(turn.steps))) not in seen:
            seen.add(key)
            if not objection(turn):
                yield turn
            moves = map(Go, turn.board.stops(turn.vehicle))
            waiting += tried(turn, [*moves, *local_steps(turn), Sell(), Rest()])


def small_position(chance):
    areas, colours = ["n1", "n2", "n3", "e1", "e2", "e3"], ["red", "blue"]
    game = position(
        rules={"costs": [0, 1, 2, 4, 9], "holds": {"boat": 2, "plane": 1, "truck": 1}},
        round=chance.randint(1, 3),
        money=chance.choice([-1, 40, 40]),
        boat=chance.choice(["s1", "s2", "s3"]),
        plane=chance.choice(["n1", "e1"]),
        truck=chance.choice(areas),
        cargo={chance.choice(["boat", "plane", "truck"]): [chance.choice(colours)]},
        cards=chance.sample(areas, 1),
        goods={area: [chance.choice(colours)] for area in chance.sample(areas, 2)},
        demands={area: chance.choice(colours) for area in chance.sample(areas, 3)},
        bo={"boat": "s2", "truck": "n2"},
    )
    for _ in range(chance.choice([0, 2, 4])):
        game.play(bots.random(game.view(game.seat)))
    return game


@pytest.mark.parametrize("seed", range(60))
def test_the_unpruned_search_finds_every_outcome_of_brute_force_at_its_best_profit(seed):
    game = small_position(Random(seed))
    view = game.view(game.seat)
    found = Searcher(view, 0).choices(UNPRUNED, SHORTLIST_ROOM, alike=SHORTLIST_ROOM)
    turns = [take_steps(own_turn(view), candidate.move.steps) for candidate in found]
    assert [turn.profit for turn in turns] == [candidate.profit for candidate in found]
    assert best_profits(turns) == best_profits(every_turn(own_turn(view)))


def test_the_features_fill_the_valuations_input():
    searcher = Searcher(position(truck="n2").view(0), 0)
    searcher.best_move(styles.PLANNER)
    assert searcher._search.features.count == FEATURES


def test_the_second_look_at_last_stops_only_adds_turns_and_sometimes_a_better_one():
    game, gains = dealt(load_pack(), list("ABCD"), 1), []
    while not game.over:
        view = game.view(game.seat)
        first, both = (
            {each.move: each.worth for each in Searcher(view, 0).choices(settings, 99, alike=99)}
            for settings in ({**styles.PLANNER, "revisited": 0}, styles.PLANNER)
        )
        assert first.items() <= both.items()
        gains.append(max(both.values()) - max(first.values()))
        game.play(bots.greedy(view))
    assert max(gains) > 0.5


def test_no_neurons_signal_can_overflow_its_32_bits():
    from haulage.bots.logistico.kernel.inputs import LARGEST_FEATURE  # which loads Numba

    largest = int(LARGEST_FEATURE * FEATURE_SCALE)
    assert largest * abs(fitted_weights().hidden.astype(int)).sum(axis=-1).max() < 2**31


def wide_map(areas):
    data = record(plane="a0", bo={"plane": "a0"}, truck="a0", goods={"a0": ["red"]}, round=20)
    names = [f"a{number}" for number in range(areas)]
    data["pack"]["map"] = {"islands": {"all": names}, "airfields": ["a0", names[-1]]}
    data["setup"]["demands"] = {names[-1]: "red"}
    return from_record(data)


def test_the_largest_map_is_searched_and_a_larger_one_is_refused():
    assert str(bots.greedy(wide_map(250).view(0))) == "load red, move a249, unload red"
    with refused(saying="251 areas and sea spaces, and the bots can search at most 250"):
        bots.planner(wide_map(251).view(0))


def test_the_largest_heap_is_counted_and_a_larger_one_is_refused():
    def view(goods):
        return position(goods={"n1": ["purple"] * goods}, demands={"e1": "purple"}, round=20).view(
            0
        )

    assert str(bots.greedy(view(127))) == "load purple, move e1, unload purple"
    with refused(saying="128 purple goods"):
        bots.greedy(view(128))
