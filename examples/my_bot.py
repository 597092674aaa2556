"""A small bot that tries some random turns and plays the most profitable.

haulage simulate logistico --bots examples/my_bot.py:play,random
"""

from haulage import bots

TRIES = 40


def play(view, seed=0):
    """A bot gets its seat's view, and returns a move or its notation."""
    moves = [bots.random(view, seed + attempt) for attempt in range(TRIES)]
    return max(moves, key=lambda move: worth(view, move))


def worth(view, move):
    """The turn's profit, less a round's storage for whatever is left aboard."""
    outcome = bots.preview(view, move)
    player = outcome.players[view.seat]
    return player.money - view.pack.rules.storage * sum(map(len, player.cargo.values()))
