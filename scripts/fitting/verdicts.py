"""The examples to learn from: a few endings of one turn, and what their playouts made of each.

The games are on the built-in map and on random ones, under varied rules. The benchmarks' other
maps are never seen.
"""

from random import Random

import numba
import numpy as np

from haulage.bots.logistico import styles
from haulage.bots.logistico.encoding import encoding_of
from haulage.bots.logistico.kernel.layout import (
    FEATURES,
    TRUCK,
    Array,
    Board,
    Lineup,
    Playout,
    Position,
    Search,
    Style,
    Weights,
)
from haulage.bots.logistico.kernel.play import choose, end_turn, pass_on, survey_seat
from haulage.bots.logistico.kernel.playout import final_lead
from haulage.bots.logistico.kernel.rules import lead_of
from haulage.bots.logistico.kernel.valuation import judge, prospects
from haulage.core.chance import Chance
from haulage.lab.maps import random_map
from haulage.logistico.deal import deal
from haulage.logistico.game import load_pack
from haulage.logistico.pack import Pack
from haulage.logistico.rules import MOST_PLAYERS
from haulage.logistico.setup import opening_state

GAMES = 8  # with one pack
ENDINGS = 4  # in an example
TEMPTATION = 2.0  # Logi: an ending this much worse is a third as likely to be among them
TURNS = 3  # of the seat, in a playout
GREEDY_SEATS = 0.4  # so that the valuation does not count on rivals that think as it does
PLAYER = dict(styles.PLANNER, beam=3, shortlist=6, revisits=3, doubt=0)
# Wider, so that the valuation also meets the turns that `expert` will ask about.
LEARNER = dict(PLAYER, beam=6, shortlist=12, revisits=8, revisit_slack=0.4, stride=4, slack=0.75)

EXAMPLE = np.dtype(
    [
        ("moved", np.int8),
        ("count", np.int8),
        ("features", np.int16, (ENDINGS, FEATURES)),
        ("answers", np.float32, ENDINGS),  # the lead to come, in the features' unit
    ]
)
MOST_EXAMPLES = 512  # in a game


def random_pack(chance: Random) -> Pack:
    pack = load_pack()
    if chance.random() < 0.6:
        areas = chance.randint(28, 46)
        pack = Pack.read({"map": random_map(chance, areas, chance.randint(6, 30))})
    if chance.random() < 0.8:
        return pack
    first, rise, bonus = chance.randint(7, 12), chance.randint(0, 3), chance.randint(3, 10)
    pay = [first + rise * row for row in range(20)]
    return pack.with_rules(
        {
            "income": [{"delivery": p, "bonus": p + bonus, "shown": p // 2} for p in pay],
            "storage": chance.randint(1, 5),
            "bonus_cards": chance.randint(1, 3),
            "colours": chance.randint(6, 9),
            "last_round_discs": chance.randint(4, 10),
            "rotating_start": chance.random() < 0.5,
        }
    )


@numba.njit
def note(example: Array, search: Search, to_come: float) -> None:
    """Add the features that the search holds."""
    example.moved = search.survey.moved
    for index in range(FEATURES):
        example.features[example.count, index] = search.features.values[index]
    example.answers[example.count] = to_come / search.features.unit
    example.count += 1


@numba.njit
def tempting(search: Search, draws: np.random.Generator) -> Array:
    """A few endings, drawn with a leaning to the best."""
    appeal = np.empty(search.ending_count)
    for index in range(search.ending_count):
        appeal[index] = search.endings[index].worth - TEMPTATION * np.log(-np.log(draws.random()))
    return np.argsort(-appeal)[:ENDINGS]


@numba.njit
def watch_game(
    board: Board,
    position: Position,
    lineup: Lineup,
    learner: Style,
    fitted: Weights,
    search: Search,
    playout: Playout,
    draws: np.random.Generator,
    examples: Array,
) -> int:
    """Note an example for each learner's turn, and for each as a round opens. Gives how many."""
    count, round = 0, 0
    while not position.over and count < len(examples) - MOST_PLAYERS:
        for seat in range(position.seats if position.this_round > round else 0):
            if lineup.styles[seat].plans:
                survey_seat(board, position, learner, search, seat)
                prospects(board, position, fitted, search)
                playout.position = position
                final = final_lead(board, lineup, fitted, playout, seat, TURNS)
                note(examples[count], search, final - lead_of(position, seat))
                count += 1
        round, seat = position.this_round, position.seat
        style = lineup.styles[seat]
        learns = style.plans and not (position.final and position.vehicle == TRUCK)
        best = choose(board, position, learner if learns else style, fitted, search)
        if learns:
            for index in tempting(search, draws):
                judge(board, position, fitted, search, search.endings[index])
                playout.position = position
                end_turn(playout.position, search, index)
                lead = lead_of(playout.position, seat)
                pass_on(board, playout.position)
                note(
                    examples[count],
                    search,
                    final_lead(board, lineup, fitted, playout, seat, TURNS) - lead,
                )
            count += 1
        end_turn(position, search, best)
        pass_on(board, position)
    return count


def self_play(layers: dict[str, Array], seed: str) -> Array:
    """The examples of some games with one pack."""
    chance, fitted = Random(seed), Weights.new(**layers)
    draws, pack = np.random.default_rng(chance.getrandbits(60)), random_pack(chance)
    encoding, search, playout = encoding_of(pack), Search.new(), Playout.new()
    games, learner = [], Style.new(**LEARNER)
    for _ in range(GAMES):
        seats = chance.choice([2, 3, 4, 4, 4, 4, MOST_PLAYERS])
        setup = deal(pack, "ABCDE"[:seats], Chance.seeded(chance.getrandbits(60)))
        state = opening_state(pack, setup)
        position, lineup = encoding.position(state, dict(enumerate(state.hands))), Lineup.new()
        for seat in range(seats):
            settings = styles.GREEDY if chance.random() < GREEDY_SEATS else PLAYER
            lineup.styles[seat] = Style.new(**settings)
        examples = np.zeros(MOST_EXAMPLES, EXAMPLE)
        count = watch_game(
            encoding.board, position, lineup, learner, fitted, search, playout, draws, examples
        )
        games.append(examples[:count].copy())
    return np.concatenate(games)
