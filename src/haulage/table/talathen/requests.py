"""The other commands' requests, as the board needs them: the form, and where to buy for them."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from haulage.core.schema import LARGEST_NUMBER, LONGEST_NAME
from haulage.table.play.talathen.view import CampaignView
from haulage.talathen import Phase, View
from haulage.talathen.keys import CREDITS
from haulage.talathen.powers import Powers
from haulage.talathen.view import Cards, Pick, Request

ROWS = 8  # of the form


def form_inputs(campaign: CampaignView, _: str) -> dict[str, object]:
    """The form's inputs. A player's goods are the resources and the cards in sight."""
    view, goods = campaign.view, campaign.choices()["goods"]
    others = sorted((name, key) for key, name in goods.items() if key not in view.resources)
    groups = {
        "Resources and credits": {**view.resources, CREDITS: "Credits"},
        "Other goods": {key: name for name, key in others},
    }
    limits = {"rows": ROWS, "most": LARGEST_NUMBER, "longest_title": LONGEST_NAME}
    return {"files": Powers(view).is_chief, "groups": groups, **limits}


def wanted_at(view: View, market: str) -> dict[str, list[str]]:
    """The titles of the requests that each of a market's cards would help to meet."""
    titles = defaultdict(list)
    for request in view.requests:
        for source in request.sources:
            if source.market == market:
                titles[source.card].append(request.title)
    return dict(titles)


def to_choose_for(view: View, request: Request) -> list[Cards]:
    """The cards held for a request that leave a choice, once for each copy, in `use`'s order."""
    choosing = {card.key: card for card in view.staff if card.picks}
    held = [(choosing[key], count) for key, count in request.held.items() if key in choosing]
    return [card for card, count in held for _ in range(count)]


class Lack(NamedTuple):
    """One item that the requests lack, all counted together."""

    key: str
    name: str
    missing: int
    to_buy: int
    places: list[str]


@dataclass(frozen=True)
class Needs:
    """What the decisions say of the requests."""

    view: View

    def shopping_list(self) -> list[Lack]:
        """A line for each item that is not yet handed over. Buying it does not move the others."""
        requests = self.view.requests
        names = {key: request.names[key] for request in requests for key in request.missing}
        return [
            Lack(
                key,
                name,
                sum(request.missing.get(key, 0) for request in requests),
                sum(request.to_buy.get(key, 0) for request in requests),
                self._places(key),
            )
            for key, name in names.items()
        ]

    def picks(self, request: Request) -> list[tuple[Cards, Pick]]:
        """What spending it asks. If any has no options, the GM is reminded of them all instead."""
        picks = [(card, pick) for card in to_choose_for(self.view, request) for pick in card.picks]
        return picks if all(pick.options for _, pick in picks) else []

    def _places(self, item: str) -> list[str]:
        """The markets within reach that show the item, or another card that brings it."""
        places = []
        for source in (source for request in self.view.requests for source in request.sources):
            if item in source.brings and self._in_reach(source.market):
                market = self.view.markets[source.market]
                card = next(card for card in market.cards if card.key == source.card)
                places.append(market.name if card.key == item else f"{market.name} ({card.name})")
        return list(dict.fromkeys(places))

    def _in_reach(self, key: str) -> bool:
        market = self.view.markets[key]
        if not market.risk or self.view.phase is not Phase.PURCHASES:
            return True
        return market.room is not None and not self.view.command_done
