"""A bot that plays the search's best turns out, against guessed cards, and takes the best.

haulage simulate logistico --bots examples/searching_bot.py:play,planner,planner,planner
"""

from haulage import bots

CANDIDATES = 6
GUESSES = 6  # in each stage, after which the worse half of the turns is dropped
TRUST = 4  # how many playouts the search's own opinion of a turn is worth
HOPELESS = 6  # Logi: a turn that is worth so much less than the best is not played out


def play(view, seed=0):
    """A bot gets its seat's view, and returns a move or its notation."""
    found = bots.candidates(view, CANDIDATES)
    hopeful = [each for each in found if each.worth > found[0].worth - HOPELESS]
    totals = {each.move: TRUST * each.worth for each in hopeful}
    while len(totals) > 1:
        for _ in range(GUESSES):
            seed += 1
            # Every turn meets the same cards and the same luck, so that few playouts are enough.
            guess = view.sample(seed)
            for move in totals:
                game = guess.copy()
                game.play(move)
                totals[move] += lead(bots.playout(game, seed), view.seat)
        ranked = sorted(totals, key=totals.get, reverse=True)
        totals = {move: totals[move] for move in ranked[: (len(ranked) + 1) // 2]}
    [best] = totals
    return best


def lead(money, seat):
    """A seat's lead over its average rival, which is a steadier measure than winning."""
    return money[seat] - (sum(money) - money[seat]) / (len(money) - 1)
