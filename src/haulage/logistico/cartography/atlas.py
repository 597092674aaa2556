"""A pack's drawing data made complete, from as much of it as there is."""

from collections.abc import Mapping
from math import dist

import shapely

from haulage.logistico.cartography import coasts, regions, spacing
from haulage.logistico.cartography.lettering import anchorages, name_spots
from haulage.logistico.cartography.springs import points_from_links
from haulage.logistico.chart import Outline, Point, Shapes
from haulage.logistico.pack import Pack

# Names keep clear of bridges, but on a tangle of them there is no clear water to look for.
MOST_BRIDGES, LONGEST_BRIDGE = 200, 800


def derived_shapes(pack: Pack) -> Shapes:
    map = pack.map
    given = pack.drawing.points(map.areas + map.seas)
    if given and pack.drawing.photo and pack.drawing.size:
        return _on_photo(given, map.island_of, pack.drawing.size)
    _, _, size, at = spacing.spread(given or points_from_links(map), map.island_of)
    land = coasts.raise_land(at, map.island_of, size)
    seas = {sea: at[sea] for sea in map.seas}
    waters = coasts.flood(land, seas, size)
    abroad = [(a, b) for a, b in map.highways if map.island_of[a] != map.island_of[b]]
    bridges = sorted(((at[one], at[other]) for one, other in abroad), key=lambda ends: dist(*ends))
    bridges = [ends for ends in bridges[:MOST_BRIDGES] if dist(*ends) < LONGEST_BRIDGE]
    seas |= anchorages(waters, bridges)
    names = {island: pack.island_name(island) for island in map.islands}
    spots = name_spots(names, land, size, seas.values(), bridges)
    return Shapes(size, at | seas, outlines(land.areas | waters), coastlines(land), spots)


def outlines(parts: regions.Regions) -> dict[str, Outline]:
    return {place: regions.outline(part.exterior) for place, part in parts.items()}


def coastlines(land: coasts.Land) -> tuple[Outline, ...]:
    """The coasts. A lake's runs the other way round, so that filling the land leaves it out."""
    parts = regions.polygons(shapely.orient_polygons(land.whole))
    return tuple(regions.outline(ring) for part in parts for ring in shapely.get_rings(part))


def _on_photo(given: Mapping[str, Point], island_of: spacing.Islands, size: Point) -> Shapes:
    """Shapes for a photo: it is scaled with its points, and shared out among them."""
    longest = spacing.LONGEST_SIDE_PER_PLACE * len(given) / max(size)
    scale = min(spacing.comfortable_scale(given, island_of), longest)
    at = {place: (x * scale, y * scale) for place, (x, y) in given.items()}
    size = max(size[0] * scale, 1), max(size[1] * scale, 1)
    return Shapes(size, at, outlines(regions.cells(at, shapely.box(0, 0, *size))), (), {})
