import re

import pytest

from haulage import bots
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.game import dealt, from_record, load_pack
from haulage.logistico.notation import parse_move
from haulage.logistico.view import own_turn
from haulage.table.caches import Memo
from haulage.table.logistico.board import draw_places
from haulage.table.logistico.draft import Draft
from haulage.table.logistico.offers import listed_clicks, options
from tests.logistico.positions import position, record
from tests.refusals import refused

BOARD = {"goods": {"n3": ["red"]}, "demands": {"e3": "red", "n4": "grey"}, "cards": ["e1"]}


def drafted(*targets, **changes):
    draft = Draft.of(own_turn(position(**BOARD | changes).view(0)), [])
    for target in targets:
        draft = draft.after(target)
    return draft


def clicked(*targets, **changes):
    return drafted(*targets, **changes).turn


@pytest.mark.parametrize(
    ("targets", "move"),
    [
        (["place s3"], "move s2, move s3"),
        (["place n3"], "move s2"),
        (["good n3 red", "demand e3"], "move s2, load red n3, move s3, unload red e3"),
        (["demand e1"], "move s2, move s3, show e1"),
        (["vehicle 0 truck"], "move s2, move s3"),
        (["vehicle 0 boat", "place s1"], ""),
        (["place s3", "place s2"], "move s2"),
        (["place s2", "place s1"], "move s2, move s1"),
        (["place s3", "vehicle 0 boat"], "move s2, move s3"),
        (["place s3", "good n3 red"], "move s2, load red n3"),
    ],
)
def test_a_click_drafts_the_way_there_and_the_obvious_step(targets, move):
    assert str(clicked(*targets, boat="s1", truck="e3").move) == move


def test_a_truck_takes_the_cheapest_route():
    turn = clicked("place e3", truck="n1", moves=["rest", "rest"])
    assert (str(turn.move), turn.actions) == ("move n2, move e2, move e3", 1 + 1 + 2)


@pytest.mark.parametrize(
    ("target", "saying"),
    [
        ("demand e3", "carries no red"),
        ("place n4", "on no shore"),
        ("vehicle 9 boat", "nothing there"),
        ("good n3 pink", "nothing there"),
    ],
)
def test_a_click_that_cannot_be_done_says_why(target, saying):
    with refused(saying=saying):
        clicked(target, boat="s1")


def test_the_options_say_what_a_step_would_earn():
    turn = clicked(boat="s3", truck="e3", cargo={"boat": ["red"]})
    assert {(option.verb, option.where, option.earns) for option in options(turn)} == {
        ("Drop", "at e1", 0),
        ("Show", "the card for e1", 4),
        ("Deliver", "at e3", 8),
        ("Give", "to the truck", 0),
    }


def test_a_boat_loads_from_whichever_sea_space_suits_the_whole_turn():
    data = record(boat="s2", goods={"n4": ["red"]}, demands={"e3": "red"})
    data["pack"]["map"]["shores"] += [["s1", "n4"], ["s3", "n4"]]
    draft = Draft.of(own_turn(from_record(data).view(0)), []).after("good n4 red")
    assert str(draft.turn.move) == "move s1, load red n4"
    assert str(draft.after("demand e3").turn.move) == "move s3, load red n4, unload red e3"


@pytest.mark.parametrize(
    ("cargo", "move"),
    [({"boat": ["red"]}, "give red truck"), ({"boat": ["red"], "truck": ["grey"]}, "")],
)
def test_a_click_on_another_vehicle_transfers_only_if_there_is_no_choice(cargo, move):
    assert str(clicked("vehicle 0 truck", boat="s3", truck="e3", cargo=cargo).move) == move


def test_a_plan_is_kept_as_far_as_it_still_holds():
    steps = parse_move("move s2, load grey n3, move s3").steps
    draft = Draft.of(drafted(boat="s1").turn, steps)
    assert (str(draft.turn.move), draft.obstacle) == ("move s2", "There is no grey good at n3.")


def test_the_list_has_each_click_with_what_it_does_to_the_profit():
    draft = drafted("good n3 red", boat="s1")
    assert {click.target: click.change for click in listed_clicks(draft, draft.trips())} == {
        "demand e3": 8 - (6 - 2),
        "demand e1": 4 - (4 - 2),
        "vehicle 0 plane": -(4 - 2),
        "place s1": -(4 - 2),
        "place s3": -(4 - 2),
    }


def spots(view, draft):
    """Each piece and price tag, with its place and spot. The draft's vehicle counts as the tag."""
    turn, piece = draft.turn, r'transform="([^"]+)"><g data-target="([^"]+)"'
    for place, markup in draw_places(Memo(), lay_out(view.pack), view, draft).items():
        for spot, target in re.findall(piece, markup):
            mover = target == f"vehicle {turn.seat} {turn.vehicle}" or target.startswith("place ")
            yield (place, "mover" if mover else target), spot


def test_no_piece_shifts_while_a_turn_is_drafted():
    game, compared = dealt(load_pack(), ["Ann", "Bo", "Cleo"], seed=2), 0
    while game.round < 3:
        view = game.view(game.seat)
        move, start = bots.greedy(view), own_turn(view)
        first = set(spots(view, Draft.of(start, [])))
        pieces = {piece for piece, _ in first}
        for taken in range(1, len(move.steps) + 1):
            now = spots(view, Draft.of(start, move.steps[:taken]))
            assert {(piece, spot) for piece, spot in now if piece in pieces} <= first, move
            compared += len(first)
        game.play(move)
    assert compared > 1000
