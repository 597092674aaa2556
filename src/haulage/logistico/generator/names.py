"""Made-up names that read like those on a sea chart."""

from collections.abc import Iterator
from random import Random

LAND = (
    "Alder Ash Bar Birch Black Bram Chalk Clay Copper Crow Elm Fern Flint Fox Glen Hare Hazel "
    "Heath Hart Iron King Lark Marl Mint Nettle Oak Otter Peat Plum Raven Rook Rose Rye Salt "
    "Sedge Slate Stone Thorn Wick Wren Yarrow"
)
SETTLEMENTS = (
    "bank bury by combe cote dale fell field ford gate ham holt ley mere moor stead ton well"
)
WATER = (
    "Amber Anchor Calm Cod Coral Crab Dawn Drift Dusk Eel Gale Grey Gull Heron Jade Kelp Lamp Long "
    "Mist Moon Pearl Pilot Rain Seal Shell Silver Skate Star Storm Swan Tern Whale"
)
SEAS = "Bank Bay Bight Deep Firth Reach Roads Sound Swell Water"
ISLE_STARTS = "Al Bel Cor Dun Esk Far Gal Hel Is Jor Kel Lun Mor Nor Or Pen Ros Sul Tor Ul Ves Wyn"
ISLE_ENDS = "ay da dor ia is ley mar na ney ra sey"
GROUPS = "Isles Islands Keys Skerries"


def area_names(chance: Random) -> Iterator[str]:
    return _compounds(LAND, "", SETTLEMENTS, chance)


def sea_names(chance: Random) -> Iterator[str]:
    return _compounds(WATER, " ", SEAS, chance)


def island_names(chance: Random) -> Iterator[str]:
    return _compounds(ISLE_STARTS, "", ISLE_ENDS, chance)


def map_name(chance: Random) -> str:
    return f"The {next(_compounds(WATER, ' ', GROUPS, chance))}"


def _compounds(starts: str, joint: str, ends: str, chance: Random) -> Iterator[str]:
    """Names of two parts. None comes twice, and no start does until all have been used."""
    firsts, lasts = starts.split(), ends.split()
    chance.shuffle(firsts)
    chance.shuffle(lasts)
    for lap in range(len(lasts)):
        for number, first in enumerate(firsts):
            yield first + joint + lasts[(number + lap) % len(lasts)]
