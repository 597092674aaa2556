"""The maps that drawings are tested on, and ways to read a drawing that share no code with it."""

from functools import cache
from itertools import pairwise
from math import dist
from xml.etree import ElementTree

import pytest

from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.game import MAPS, built_in_map, load_pack
from haulage.logistico.generator import generate
from haulage.logistico.pack import Pack

CHARTED = {key: lay_out(built_in_map(key)) for key in MAPS}
CHARTED["generated"] = lay_out(generate(0, "small"))
AUTOMATIC = lay_out(Pack.read({"map": load_pack().map.written()}))


def _on(layouts):
    return pytest.mark.parametrize("layout", layouts.values(), ids=layouts)


on_charted_maps = _on(CHARTED)
on_every_map = _on(CHARTED | {"automatic": AUTOMATIC})


def parsed(drawn):
    return ElementTree.fromstring(str(drawn))


def styled(svg, style):
    return [node for node in svg.iter() if style in node.get("class", "").split()]


def edges(outline):
    return pairwise((*outline, outline[0]))


def inside(point, outline):
    """A ray from a point inside crosses the outline an odd number of times."""
    x, y = point
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1)
        for (x1, y1), (x2, y2) in edges(outline)
    )
    return crossings % 2 == 1


def place_at(layout, point):
    """Areas first, since a sea's outline may run under the land."""
    x, y = point
    near = (
        place
        for place, (left, top, right, bottom) in _bounds(layout).items()
        if left <= x <= right and top <= y <= bottom
    )
    return next((place for place in near if inside(point, layout.outlines[place])), None)


@cache
def _bounds(layout):
    def box(outline):
        xs, ys = zip(*outline, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    places = layout.pack.map.areas + layout.pack.map.seas
    return {place: box(layout.outlines[place]) for place in places}


def walk(segments, step):
    """Points along straight segments, at most `step` apart."""
    for (x1, y1), (x2, y2) in segments:
        count = int(dist((x1, y1), (x2, y2)) / step) + 1
        for share in ((index + 0.5) / count for index in range(count)):
            yield x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
