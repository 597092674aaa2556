"""The art of the scenery. Path data is relative to a motif's centre, so copies can be joined."""

from collections.abc import Mapping
from typing import NamedTuple

# From back to front.
INKS = (
    "wave",
    "meadow",
    "crop",
    "furrow",
    "slope",
    "rock",
    "slope-shade",
    "snow",
    "trunk",
    "leaf",
    "needle",
    "leaf-shade",
    "wall",
    "roof",
    "window",
    "tuft",
)


class Motif(NamedTuple):
    width: float
    height: float
    strokes: Mapping[str, str]  # path data for each ink


PINE = Motif(
    10,
    15,
    {
        "trunk": "m0 5v4",
        "needle": "m0-11 4.5 8h-2l4 8h-13l4-8h-2z",
        "leaf-shade": "m0-11 4.5 8h-2l4 8h-6.5z",
    },
)
TREE = Motif(
    12,
    14,
    {
        "trunk": "m0 3v6",
        "leaf": "m-4 4a4.2 4.2 0 0 1-1.5-7.5a5.5 5.5 0 0 1 11 0a4.2 4.2 0 0 1-1.5 7.5z",
        "leaf-shade": "m-4 4q8-1 9.5-7.5a4.2 4.2 0 0 1-1.5 7.5z",
    },
)
CYPRESS = Motif(
    7,
    16,
    {
        "trunk": "m0 6v3",
        "needle": "m0-11q7 14 0 18q-7-4 0-18z",
        "leaf-shade": "m0-11q7 14 0 18z",
    },
)
PALM = Motif(
    16,
    17,
    {
        "trunk": "m-2 10q0-8 2-14",
        "leaf": (
            "m0-5q-4-7-9-3q4 0 6 2q-7 0-7 7q4-5 9-4.5q3 2 3 6q2-3 0-6q5 0 8 4"
            "q0-7-7-7q2-2 6-2q-5-3-9 3.5z"
        ),
    },
)
PEAK = Motif(
    38,
    25,
    {
        "rock": "m-21 12 16-26 9 14 5-7 12 19z",
        "slope-shade": "m-5-14 9 14 5-7 12 19h-22l-5-12 3-4z",
        "snow": "m-5-14 5.8 9-4-1.5-2 3.5-2.5-3.5-3 1.7z",
    },
)
HILL = Motif(
    32,
    14,
    {
        "slope": "m-18 7q9-24 20-7q7-9 16 7z",
        "slope-shade": "m-6-7.3q5 1 8 7.3q7-9 16 7h-19q0-9-5-14.3z",
    },
)
DUNE = Motif(
    28,
    10,
    {"slope": "m-16 5q9-3 15-11q8 8 17 11z", "slope-shade": "m-1-6q8 8 17 11h-18q5-5 1-11z"},
)
BOULDER = Motif(
    13,
    9,
    {"rock": "m-7 4 2-6 5-3 5 3 2 6z", "slope-shade": "m0-5 5 3 2 6h-6z"},
)
FIELD = Motif(
    30,
    18,
    {"crop": "m-11-8h26l-4 16h-26z", "furrow": "m-7-6-3 12m8-12-3 12m8-12-3 12m8-12-3 12"},
)
VINES = Motif(
    25,
    16,
    {"meadow": "m-9-7h22l-4 14h-22z", "furrow": "m-8-4h18m-19 4h18m-19 4h18"},
)
COTTAGE = Motif(
    16,
    14,
    {
        "wall": "m-7-1h14v8h-14z",
        "roof": "m-9 0 3.5-6.5h7v-2h2.5v2h1.5l3.5 6.5z",
        "window": "m-4.5 2h3v3h-3zm6 0h3v5h-3z",
    },
)
TUFT = Motif(9, 6, {"tuft": "m-2 2-2-3m4 3v-5m2 5 2-3"})
WAVE = Motif(46, 30, {"wave": "m-13 0q4.5 0 6.5-4q2 4 6.5 4t6.5-4q2 4 6.5 4"})
SWELL = Motif(46, 30, {"wave": "m-12-2q4 0 6-3.5q2 3.5 6 3.5m-1 7q4 0 6-3.5q2 3.5 6 3.5"})


class Country(NamedTuple):
    """An island's character. Landmarks are sown first, and the rest fills the gaps."""

    landmarks: tuple[Motif, ...]
    undergrowth: tuple[Motif, ...]


# In the order of the stylesheet's tints.
COUNTRIES = (
    Country((PEAK, PEAK, COTTAGE), (PINE, PINE, PINE, PINE, TUFT)),
    Country((HILL, HILL, PEAK, COTTAGE), (BOULDER, TUFT, TUFT, PINE, TREE)),
    Country((FIELD, FIELD, VINES, COTTAGE), (TREE, TREE, TREE, TUFT)),
    Country((DUNE, DUNE, DUNE, COTTAGE), (PALM, PALM, PALM, TUFT)),
    Country((VINES, HILL, COTTAGE), (CYPRESS, CYPRESS, TREE, TUFT)),
)
WAVES = (WAVE, SWELL)
