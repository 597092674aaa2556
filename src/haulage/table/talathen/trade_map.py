"""The trade map as its template needs it. It holds only what is public, whoever looks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from haulage.table.talathen import map_layout
from haulage.table.talathen.map_layout import Layout, Point
from haulage.table.talathen.requests import wanted_at
from haulage.talathen import View
from haulage.talathen.state import Stage
from haulage.talathen.view import Market, Voyage
from haulage.talathen.worlds import Fate

LOOKS = 9  # of planets, in the stylesheet
LAPTOP_WIDTH = 72  # ems of the smallest type, beyond which a map is scrolled


class Visit(NamedTuple):
    """A smuggler's run, as the map tells it."""

    smuggler: str  # a key
    name: str
    fighters: int
    standing: str  # planned, en route, through, failed or captured


class World(NamedTuple):
    market: Market
    look: int
    picture: str | None
    risk_sum: str
    visit: Visit | None
    wanted: Mapping[str, list[str]]  # the titles of requests, by face-up card


@dataclass(frozen=True)
class TradeMap:
    worlds: Mapping[str, World]
    wide: Layout
    narrow: Layout | None  # A phone pans over the GM's own map.
    places: Mapping[str, Point]  # where the GM put them, in the wide layout
    picture: str | None

    @classmethod
    def of(
        cls,
        view: View,
        places: Mapping[str, tuple[float, float]],
        pictures: Mapping[str, Mapping[str, str]],
    ) -> Self:
        worlds, sector = worlds_of(view, pictures), pictures.get("sector", {}).get("")
        risks = tuple((key, each.risk) for key, each in view.markets.items() if each.risk)
        if not places:
            wide, narrow = map_layout.wide_layout(risks), map_layout.narrow_layout(risks)
            return cls(worlds, wide, narrow, {}, sector)
        wide = map_layout.placed_layout(risks, tuple(places.items()))
        points = {key: Point(x * wide.width, y * wide.height) for key, (x, y) in places.items()}
        return cls(worlds, wide, None, points, sector)

    @property
    def brief(self) -> bool:
        return len(self.worlds) > map_layout.MOST_IN_FULL

    @property
    def vast(self) -> bool:
        return self.wide.width > LAPTOP_WIDTH


def worlds_of(view: View, pictures: Mapping[str, Mapping[str, str]]) -> dict[str, World]:
    visits = {run.world: _visit(view, key, run) for key, run in view.runs.items()}
    markets = {key: market for key, market in view.markets.items() if market.risk}
    return {
        key: World(
            _public(market),
            index % LOOKS,
            pictures.get("world", {}).get(key),
            view.sums.get("risk", {}).get(key, ""),
            visits.get(key),
            wanted_at(view, key),
        )
        for index, (key, market) in enumerate(markets.items())
    }


def _public(market: Market) -> Market:
    cards = tuple(replace(card, buyers=(), picks=()) for card in market.cards)
    return replace(market, cards=cards, hidden=())


def _visit(view: View, key: str, run: Voyage) -> Visit:
    name = view.characters[key].name if key in view.characters else "A lost smuggler"
    return Visit(key, name, sum(run.escort.values()), _standing(view, run))


def _standing(view: View, run: Voyage) -> str:
    if run.stage is Stage.PLANNED:
        return "planned" if view.can_be_sent else "en route"
    if run.stage is Stage.THROUGH:
        return "through"
    face = view.despair.get(run.despair[-1]) if run.stage is Stage.STOPPED else None
    return "captured" if face and face.fate is Fate.CAPTURED else "failed"
