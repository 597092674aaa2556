"""Maps made by chance, so that bots are fitted and tested on more than one."""

from collections.abc import Iterator
from itertools import product
from random import Random

from haulage.core.json_files import Json

Cell = tuple[int, int]
NEIGHBOURS = ((1, 0), (0, 1), (1, -1), (-1, 0), (0, -1), (-1, 1))  # on a grid of hexagons


def random_map(chance: Random, areas: int, seas: int) -> Json:
    """Land and sea scattered over a grid, with a card for each area. It may be disconnected."""
    width = round((areas + seas) ** 0.5) + 1
    cells = [(x, y) for y, x in product(range(width + 1), range(width))][: areas + seas]
    sea = sorted(_waters(chance, cells, seas))
    land = [cell for cell in cells if cell not in sea]
    paved, kept = chance.uniform(0.1, 0.5), chance.uniform(0.5, 0.9)
    links = [pair for pair in _pairs(land, land) if pair[0] < pair[1]]
    shores = [pair for pair in _pairs(sea, land) if chance.random() < 0.85]
    harbours = {area: water for water, area in shores}
    return {
        "islands": {"land": [*map(_name, land)]},
        "airfields": [*map(_name, chance.sample(land, chance.randint(2, max(2, areas // 4))))],
        "seas": [*map(_name, sea)],
        "roads": [pair for pair in links if chance.random() < kept],
        "highways": [pair for pair in links if chance.random() < paved],
        "lanes": [pair for pair in _pairs(sea, sea) if pair[0] < pair[1]],
        "shores": shores,
        "cards": [(area, harbours.get(area, _name(sea[0]))) for area in map(_name, land)],
    }


def _waters(chance: Random, cells: list[Cell], count: int) -> set[Cell]:
    """The sea's cells, grown from one, mostly into winding channels."""
    sea, winding = {chance.choice(cells)}, chance.uniform(1, 6)
    while len(sea) < count:
        wet = {cell: len(sea.intersection(_around(cell))) for cell in cells if cell not in sea}
        coast = [cell for cell in wet if wet[cell]]
        sea.update(chance.choices(coast, [wet[cell] ** -winding for cell in coast]))
    return sea


def _around(cell: Cell) -> list[Cell]:
    return [(cell[0] + x, cell[1] + y) for x, y in NEIGHBOURS]


def _pairs(these: list[Cell], those: list[Cell]) -> Iterator[tuple[str, str]]:
    return ((_name(one), _name(other)) for one in these for other in _around(one) if other in those)


def _name(cell: Cell) -> str:
    return f"x{cell[0]}y{cell[1]}"
