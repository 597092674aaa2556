"""Games that hang on their last turn, Ann's truck's, so that the rules alone say what it is worth.

It is round 20, in which a delivery earns 46.
"""

from tests.logistico.positions import record

LAST = 2  # the number of that turn's move
DELIVERY = "load red, move e2, unload red"  # 3 actions for +42, which wins by 3
IDLE = "move e2"  # for −1

ONE_JOB = {
    "truck": "n2",
    "goods": {"n2": ["red", "blue"]},
    "demands": {"e2": "red"},
    "bo": {"money": 79},
}
# In debt, Ann has the actions for only one of them (L23).
TWO_JOBS = {
    "money": -1,
    "truck": "n2",
    "goods": {"n2": ["red", "blue"]},
    "demands": {"e2": "blue", "n1": "red"},
    "bo": {"money": 20},
}
RED_JOB, BLUE_JOB = "load red, move n1, unload red", "load blue, move e2, unload blue"


def last_turn(position=ONE_JOB, played=None, **changes):
    """A record up to that turn, or to the end if it is `played`."""
    moves = ["rest", "rest", *filter(None, [played])]
    return record(round=20, moves=moves, **position | changes)


def reviewed(server, position=ONE_JOB, played=IDLE, **changes):
    """The tokens of a table at which Ann has wasted that turn, and the review has said so."""
    tokens = server.open(last_turn(position, played, **changes))
    server.http.post(f"/t/{tokens['host']}/logistico/review").raise_for_status()
    return tokens
