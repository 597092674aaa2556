"""Turns from a whole game, played without the bots, which take long to compile."""

from random import Random

from haulage.logistico.game import built_in_map, dealt
from haulage.logistico.jobs import jobs_in_reach
from haulage.logistico.notation import Load
from haulage.logistico.options import idle, journeys, legal_steps, objection
from haulage.logistico.steps import take_step
from haulage.logistico.view import own_turn

ROUNDS = 5


def turns_of_a_game(map, seed, every=1):
    """The game and its due turn, before every so many moves of three players."""
    game, chance = dealt(built_in_map(map), ["Ann", "Bo", "Cleo"], seed), Random(seed)
    while not game.over and game.round <= ROUNDS:
        turn = own_turn(game.view(game.seat))
        if len(game.log()) % every == 0:
            yield game, turn
        game.play(_some_turn(turn, chance).move)


def _some_turn(start, chance):
    """A job, or else a short trip with perhaps a load, so that holds fill."""
    trips = [trip for trip in journeys(start) if trip.actions <= 1]
    loads = [
        take_step(trip, step)
        for trip in trips
        for step in legal_steps(trip)
        if isinstance(step, Load)
    ]
    others = [turn for turn in (*trips, *loads) if not objection(turn)]
    jobs = list(jobs_in_reach([start]).values())
    return chance.choice(jobs if jobs and chance.random() < 0.6 else others or [idle(start)])
