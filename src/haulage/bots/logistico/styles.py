"""How hard each level looks, and what it counts on. `kernel.layout.Style` explains the numbers."""

from collections.abc import Mapping
from functools import lru_cache

from haulage.bots.logistico.kernel.layout import Style

Settings = Mapping[str, float]

UNLIMITED, EVERY = 1e9, 10**6  # of money, and of anything counted

# The baseline: the tests hold it to a frozen game, so never change it.
GREEDY: Settings = {
    "beam": 6,
    "shortlist": 4,
    "alike": EVERY,
    "errands": 32,
    "stride": EVERY,
    "stroll": EVERY,
    "slack": UNLIMITED,
    "certainty": 0.75,
    "next_job": 0.35,
    "vehicle_worth": 12,
    "noise": 0.01,
}
GENTLE: Settings = {**GREEDY, "beam": 2, "errands": 2, "modest": True, "noise": 5}
PLANNER: Settings = {
    "beam": 4,
    "shortlist": 9,
    "alike": 1,
    "revisited": 3,
    "revisits": 5,
    "revisit_slack": 0.25,
    "errands": 32,
    "stride": 3,
    "stroll": 1,
    "slack": 0.55,
    "plans": True,
    "doubt": 0.1,
    "certainty": 0.7,
    "next_job": 0.45,
    "caution": 0.8,
    "denial": 0.4,
    "hoarding": 0.22,
    "card_worth": 0.4,
    "least_job": 0.3,
    "vehicle_worth": 5,
    "noise": 0.01,
}
# Rivals and the seat itself in a playout: noise keeps `expert` from counting on one line of play.
PLAYOUT: Settings = {
    **PLANNER,
    "shortlist": 7,
    "revisits": 4,
    "revisit_slack": 0.2,
    "slack": 0.45,
    "noise": 1,
    "doubt": 0,
}
# For the turns that `scout` goes on to play out.
BROAD: Settings = {
    **PLANNER,
    "beam": 8,
    "shortlist": 16,
    "revisited": 6,
    "revisits": 12,
    "revisit_slack": 0.4,
    "stride": 5,
    "slack": 0.9,
}
# For the turns that `expert`, hints and reviews go on to play out.
WIDE: Settings = {
    **PLANNER,
    "beam": 48,
    "shortlist": 400,
    "alike": EVERY,
    "stride": EVERY,
    "revisited": 0,
    "stroll": 4,
    "slack": 1.5,
    "thorough": True,
}

# The levels that need nothing but the kernel, so that it can play their games by itself.
UNREFEREED = {"gentle": GENTLE, "greedy": GREEDY, "planner": PLANNER}


def style_of(settings: Settings, seed: int = 0) -> Style:
    style = _unseeded(tuple(settings.items())).duplicate()
    style.seed = int(seed) % 2**63
    return style


@lru_cache(maxsize=64)
def _unseeded(settings: tuple[tuple[str, float], ...]) -> Style:
    """Setting a record's fields takes longer than a turn's search."""
    return Style.new(**dict(settings))
