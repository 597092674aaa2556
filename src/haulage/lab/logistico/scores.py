"""What a game's deal and its final money alone can tell. Seats count from 1 in every key."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from haulage.bots.logistico.playouts import lead
from haulage.lab.tally import Key
from haulage.lab.tournament import win_shares
from haulage.logistico.setup import Setup


def scores(setup: Setup, money: Sequence[int]) -> dict[Key, float]:
    wins, ranked = win_shares(money), sorted(money, reverse=True)
    row: dict[Key, float] = {
        "first seat wins": float(wins[0]),
        "first seat's lead": leads(money)[0],
        "mean score": fmean(money),
        "winning score": ranked[0],
        "lowest score": ranked[-1],
        "margin": ranked[0] - ranked[1],
    }
    row |= {("score", seat): own for seat, own in enumerate(money, 1)}
    starters = defaultdict(list)
    for player, won in zip(setup.players, wins, strict=True):
        for vehicle, place in player.places.items():
            starters["wins from", vehicle.value, place].append(won)
    row |= {key: fmean(won) for key, won in starters.items()}
    return row | wins_by_seat("wins", money)


def wins_by_seat(word: str, money: Sequence[int]) -> dict[Key, float]:
    return {(word, len(money), seat): float(won) for seat, won in enumerate(win_shares(money), 1)}


def leads(money: Sequence[int]) -> list[float]:
    """Each seat's lead over its average rival."""
    return [lead(money, seat) for seat in range(len(money))]
