"""Games that are made from a view, and the cards that they deal."""

from collections import Counter
from random import Random

import pytest

from haulage import bots, logistico
from haulage.logistico.game import dealt, from_record, load_pack
from haulage.logistico.hidden_cards import HiddenCards
from tests.bots.variety import odd_pack
from tests.logistico.games import WHOLE, after, hands, with_history
from tests.logistico.positions import position, record
from tests.refusals import refused

SEA_OF = dict(load_pack().map.cards)


def rivals_cards(view, draws=60):
    hidden, chance = HiddenCards(view), Random(1)
    return [
        (seat, card)
        for _ in range(draws)
        for seat, hand in enumerate(hidden.draw(chance))
        for card in hand
        if seat != view.seat
    ]


def assert_reopens(sample):
    again = from_record(sample.record())
    assert (again.moves, again.log(), hands(again)) == (sample.moves, sample.log(), hands(sample))
    for played in (0, len(sample.moves) // 2, None):
        one, other = again.view(1, played=played), sample.view(1, played=played)
        assert with_history(one) == with_history(other)


@pytest.mark.parametrize("seat", [0, 2, None])
def test_a_sample_is_the_same_position_at_every_turn(seat):
    for played in range(len(WHOLE.moves) + 1):
        view = WHOLE.view(seat, played=played)
        sample = view.sample(played)
        assert with_history(sample.view(seat)) == with_history(view)
        assert sample.moves == WHOLE.moves[:played]
        assert list(map(len, hands(sample))) == [player.card_count for player in view.players]
        cards = Counter(card for hand in (*hands(sample), *view.spent) for card in hand)
        assert set(cards.values()) == {1}
        assert cards.keys() <= SEA_OF.keys()


@pytest.mark.parametrize("played", [0, 1, 5, 20, 37, len(WHOLE.moves)])
def test_a_sample_has_the_true_log_and_a_record_that_opens(played):
    sample = WHOLE.view(0, played=played).sample(played)
    assert sample.log() == WHOLE.log()[:played]
    assert_reopens(sample)


def test_a_sample_plays_on_to_the_end_and_is_saved(tmp_path):
    sample = after(40).view().sample()
    sample.play(bots.random(sample.view(sample.seat)))
    assert [entry.move for entry in sample.log()] == list(range(41))
    while not sample.over:
        sample.play(bots.random(sample.view(sample.seat)))
    assert sample.view().history[:40] == after(40).view().history
    assert_reopens(sample)
    assert_reopens(sample.view(1).sample())
    sample.save(tmp_path / "sample.json")
    assert logistico.load(tmp_path / "sample.json").view(0) == sample.view(0)


def test_the_seed_decides_the_cards():
    view = after(3).view(0)
    assert hands(view.sample()) == hands(view.sample(0))
    assert len({tuple(hands(view.sample(seed))) for seed in range(-10, 10)}) == 20


def test_a_rival_may_hold_any_card_that_is_not_known_to_be_elsewhere():
    """Two cards name the start of Ann's boat. One gave Bo's truck its start, so both are out."""
    view, opening = after(20).view(0), after(0).view()
    trucks = {player.places["truck"] for player in opening.players}
    boats = {"redcliff", "lantern", "beacon"}
    spent = {card for cards in view.spent for card in cards}
    left = SEA_OF.keys() - trucks - boats - spent - set(view.cards)
    drawn = rivals_cards(view, 300)
    for rival in (1, 2):
        served = {area for turn in view.history if turn.seat == rival for area in turn.deliveries}
        assert {card for seat, card in drawn if seat == rival} == left - served
    assert {card for seat, card in drawn if seat == 1} != left


@pytest.mark.parametrize("players", [4, 5])
def test_the_cards_that_are_left_out_can_have_given_the_start_places(players):
    island_of = load_pack().map.island_of
    for seed in range(40):
        view = logistico.new_game(list("ABCDE"[:players]), seed).view(0)
        out = set(SEA_OF).difference(*hands(view.sample(seed)))
        places = [player.places for player in view.players]
        assert {each["truck"] for each in places} <= out
        out -= {each["truck"] for each in places}
        assert Counter(each["boat"] for each in places) <= Counter(map(SEA_OF.get, out))
        if players < 5:
            planes = Counter(island_of[each["plane"]] for each in places)
            assert planes <= Counter(map(island_of.get, out))


def test_a_card_that_only_one_rival_can_hold_goes_to_that_rival():
    """Two cards are unseen, and Cy has delivered to the area of one."""
    data = record(cards=["n2", "n3", "e3"], bo={"cards": ["n1"]}, demands={"n1": "red"})
    cy = {"name": "Cy", "cards": ["e1"], "cargo": {"plane": ["red"]}}
    data["setup"]["players"].append(data["setup"]["players"][1] | cy)
    view = from_record(data | {"moves": ["rest", "rest", "unload red"]}).view(0)
    assert set(rivals_cards(view)) == {(1, "n1"), (2, "e1")}


@pytest.mark.parametrize(
    ("ann", "bo", "possible"),
    [
        ([], ["n1"], "n1 n2 n3 e1 e3"),
        (["n1", "n2", "n3", "e1"], ["e3", "n4"], "e3 n4 e2 e4"),  # more than the deck has
        (["n1", "n2", "n3", "n4", "e1", "e2", "e3"], ["e4", "e4"], "e4"),
        (["n1", "n2", "n3", "n4", "e1", "e2", "e3", "e4"], ["n1"], "n1 n2 n3 n4 e1 e2 e3 e4"),
    ],
)
def test_a_set_up_written_by_hand_is_sampled(ann, bo, possible):
    view = position(cards=ann, bo={"cards": bo}, round=2, moves=["move e1"]).view(0)
    assert {card for _, card in rivals_cards(view)} == set(possible.split())
    assert view.sample().view(0) == view
    assert_reopens(view.sample())


@pytest.mark.parametrize("seed", range(4))
def test_under_odd_rules(seed):
    game = dealt(odd_pack(Random(seed)), ["Ann", "Bo", "Cy"][: 2 + seed % 2], seed)
    while not game.over:
        game.play(bots.random(game.view(game.seat)))
        assert game.view(0).sample().view(0) == game.view(0)
    assert_reopens(game.view().sample())


def test_the_sample_of_a_preview_has_the_move_played():
    for played, turn in enumerate(WHOLE.view().history):
        previewed = bots.preview(WHOLE.view(turn.seat, played=played), turn.move)
        real = WHOLE.view(turn.seat, played=played + 1)
        assert with_history(previewed.sample().view(turn.seat)) == with_history(real)
    assert_reopens(previewed.sample())


def test_a_view_that_no_moves_lead_to_gives_no_record(tmp_path):
    changed = after(3).view(0)
    changed.demands.clear()
    twice = bots.preview(bots.preview(position(boat="s1").view(0), "move s2"), "move s3")
    for view in (changed, twice):
        with refused(saying="has no record"):
            view.sample().save(tmp_path / "sample.json")
    assert list(tmp_path.iterdir()) == []
