"""The cheapest way to do a job, against trying every route through the referee."""

from itertools import chain

import pytest

from haulage.logistico import new_game
from haulage.logistico.foresight import next_turn_of, position_after
from haulage.logistico.jobs import Job, carried_out, jobs_in_reach, open_jobs
from haulage.logistico.notation import Go, Load, Take, Unload
from haulage.logistico.options import objection, tried
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.state import Due
from haulage.logistico.steps import take_step
from haulage.logistico.view import own_turn
from tests.logistico.playing import turns_of_a_game
from tests.logistico.positions import position

RED, BOAT = Colour.RED, Vehicle.BOAT


def steps_of(turn, job):
    if job.source:
        yield Load(job.colour, job.source)
    elif job.vehicle is not turn.vehicle:
        yield Take(job.colour, job.vehicle)
    yield Unload(job.colour, job.target)


def fewest_actions(start, jobs):
    """Of all legal turns that travel anyhow, and take the jobs' steps in order."""
    steps = [step for job in jobs for step in steps_of(start, job)]
    waiting, seen, legal = [(start, 0)], set(), []
    for turn, done in waiting:
        if (turn.place, turn.actions, done) in seen:
            continue
        seen.add((turn.place, turn.actions, done))
        moves = map(Go, turn.board.links(turn.vehicle, turn.place))
        waiting += [(after, done) for after in tried(turn, moves)]
        waiting += [(after, done + 1) for after in tried(turn, steps[done : done + 1])]
        if done == len(steps) and not objection(turn):
            legal.append(turn.actions)
    return min(legal, default=None)


@pytest.mark.slow
def test_the_jobs_in_reach_are_all_that_the_referee_accepts_at_their_cheapest():
    kinds = set()
    games = turns_of_a_game("five-isles", 1, every=5), turns_of_a_game("three-sisters", 2, every=2)
    for _, turn in chain(*games):
        found = jobs_in_reach([turn])
        expected = {job: fewest_actions(turn, [job]) for job in open_jobs(turn)}
        assert {job: end.actions for job, end in found.items()} == {
            job: actions for job, actions in expected.items() if actions
        }
        profits = [end.profit for end in found.values()]
        assert profits == sorted(profits, reverse=True)
        kinds |= {(turn.vehicle, job.source is None) for job in found}
    assert len(kinds) >= 4


def test_two_jobs_in_a_row_take_the_fewest_actions_too():
    outcomes = []
    for seed in range(3):
        turn = own_turn(new_game(["Ann", "Bo", "Cleo"], seed=seed).view(0))
        jobs = list(jobs_in_reach([turn]))[:5]
        for pair in ((a, b) for a in jobs for b in jobs if a.target != b.target):
            end = carried_out(turn, pair)
            assert (end and end.actions) == fewest_actions(turn, pair)
            outcomes.append(end is None)
    assert set(outcomes) == {True, False}


def test_every_good_is_paired_with_each_disc_of_its_colour():
    goods, demands = {"n1": ["red", "red", "grey"]}, {"n3": "red", "e3": "red", "e1": "blue"}
    game = position(boat="s1", goods=goods, demands=demands, cargo={"plane": ["blue"]})
    assert sorted(open_jobs(own_turn(game.view(0)))) == [
        Job(BOAT, RED, "n1", "e3"),
        Job(BOAT, RED, "n1", "n3"),
        Job(Vehicle.PLANE, Colour.BLUE, None, "e1"),
    ]


def test_a_job_that_ends_on_a_rivals_boat_sails_on_if_that_still_pays():
    def end(round):
        board = {"goods": {"n1": ["red"]}, "demands": {"e3": "red"}, "bo": {"boat": "s3"}}
        turn = own_turn(position(boat="s1", round=round, **board).view(0))
        return carried_out(turn, [Job(BOAT, RED, "n1", "e3")])

    assert end(round=1) is None  # Five actions cost 9, and a delivery earns 8.
    assert str(end(round=2).move) == "load red n1, move s2, move s3, unload red e3, move s2"


def test_a_good_is_not_dropped_where_no_disc_wants_it_nor_taken_from_a_sold_vehicle():
    turn = own_turn(position(boat="s1", goods={"n1": ["red"]}, demands={"n3": "red"}).view(0))
    assert carried_out(turn, [Job(BOAT, RED, "n1", "n3")])
    assert carried_out(turn, [Job(BOAT, RED, "n1", "n2")]) is None
    assert carried_out(turn, [Job(Vehicle.TRUCK, RED, None, "n3")]) is None


def test_a_rivals_next_turn_lacks_what_a_turn_has_taken():
    game = position(boat="s1", goods={"n1": ["red"]}, demands={"n3": "red"}, bo={"boat": "s3"})
    start = own_turn(game.view(0))
    theirs = (
        next_turn_of(position_after(turn), Due(1, BOAT))
        for turn in (start, take_step(start, Load(RED, "n1")))
    )
    assert [list(open_jobs(turn)) for turn in theirs] == [[Job(BOAT, RED, "n1", "n3")], []]
