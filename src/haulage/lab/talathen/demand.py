"""The requests that the lab files: the usual ones, or more like those of a running campaign."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from statistics import mean
from typing import NamedTuple, Self

from haulage.core.chance import Chance
from haulage.core.refusal import Refusal
from haulage.core.words import counted, listed
from haulage.lab.study import Demand
from haulage.talathen import orders
from haulage.talathen.history import Step
from haulage.talathen.keys import CREDITS, LOCAL
from haulage.talathen.pack import Pack
from haulage.talathen.requests import MOST_REQUESTS
from haulage.talathen.state import ASSETS, Items, Phase, State, items_of, market, plus

USUAL_REQUESTS, USUAL_CARDS = 3, 2
LIFE = 2  # the rounds in which a request can be met
MOST_IN_A_ROUND, MOST_CARDS = MOST_REQUESTS // LIFE, 20
FEWEST_FILED, FEWEST_ROUNDS = 5, 2  # in a campaign, for its own requests to be copied


class Template(NamedTuple):
    """What a request asks for: these items, and so many cards that are chosen by lot."""

    items: Items
    resources: int = 0
    goods: int = 0


class Filed(NamedTuple):
    """The requests that a campaign has seen."""

    counts: tuple[int, ...]  # in each round, from the first that had any
    items: tuple[Items, ...]

    @property
    def enough(self) -> bool:
        return len(self.items) >= FEWEST_FILED and len(self.counts) >= FEWEST_ROUNDS


@dataclass(frozen=True)
class Needs:
    """A demand made definite. A round's count and each request's template are drawn from these."""

    counts: tuple[int, ...]
    templates: tuple[Template, ...]
    own_counts: bool = False  # the campaign's, and not the lab's
    own_templates: bool = False

    def requests(self, state: State, chance: Chance) -> Iterator[orders.Request]:
        """A round's requests, once its cards are dealt."""
        chance = chance.of("requests", state.draw_round)
        goods = _goods_on_show(state, chance)
        for place in range(self.counts[chance.below(len(self.counts))]):
            template = self.templates[chance.of(place).below(len(self.templates))]
            if items := _drawn(template, state.pack, goods, chance.of(place)):
                yield orders.Request(items, f"Operation {state.round}-{place + 1}")

    def for_pack(self, pack: Pack, own: Pack) -> Self:
        """The same demand on another pack than its `own`, in that pack's cards and prices."""
        if not self.own_templates:
            [template] = self.templates
            return replace(self, templates=(_usual(pack, template.resources + template.goods),))
        return replace(
            self, templates=tuple(_moved(each.items, own, pack) for each in self.templates)
        )

    @property
    def words(self) -> str:
        often = counted(self.counts[0], "request")
        if self.own_counts:
            often = f"as many requests as this campaign has had in a round ({_mean(self.counts)})"
        what = f"is a copy of one of the {len(self.templates)} that this campaign has seen"
        if not self.own_templates:
            what = f"asks for {_template_words(self.templates[0])}"
        return (
            f"The lab supposes that each round brings {often}, that each {what}, "
            "and that it must be met in full in that round or the next."
        )


def needs_of(demand: Demand, start: State, filed: Filed) -> Needs:
    """What a demand comes to. A part left out is the campaign's own, or else the usual one."""
    _require_within(demand.requests, MOST_IN_A_ROUND, "The requests in a round")
    _require_within(demand.cards, MOST_CARDS, "The cards in a request")
    usual = _usual(start.base_pack, demand.cards or USUAL_CARDS)
    needs = Needs((demand.requests or USUAL_REQUESTS,), (usual,))
    if filed.enough and demand.requests is None:
        needs = replace(needs, counts=filed.counts, own_counts=True)
    if filed.enough and demand.cards is None:
        needs = replace(needs, templates=tuple(map(Template, filed.items)), own_templates=True)
    return needs


def filed_in(steps: Iterable[Step], now: State) -> Filed:
    """The requests of these steps, in the cards of today.

    One that was dropped untouched in its own round is taken for a slip.
    """
    keys = {now.first_key(key, "card"): key for key in now.pack.goods} | {CREDITS: CREDITS}
    filed: dict[int, tuple[int, Items]] = {}
    for order, before, after, _ in steps:
        if isinstance(order, orders.Request):
            firsts = {before.first_key(key, "card"): n for key, n in order.items.items()}
            if items := {keys[first]: n for first, n in firsts.items() if first in keys}:
                filed[after.requests_filed] = before.draw_round, items
        elif isinstance(order, orders.Drop):
            dropped = before.requests[order.request]
            if dropped.filed == before.round and dropped.missing == dropped.items:
                filed.pop(order.request, None)
    counts = Counter(round for round, _ in filed.values())
    begun = now.phase is not Phase.REPLENISH or now.draw_round in counts
    rounds = range(min(counts), now.draw_round + begun) if counts else ()
    return Filed(tuple(counts[n] for n in rounds), tuple(items for _, items in filed.values()))


def _require_within(number: int | None, most: int, what: str) -> None:
    if number is not None and not 1 <= number <= most:
        raise Refusal(f"{what} are from 1 to {most}, not {number}.")


def _usual(pack: Pack, cards: int) -> Template:
    """Half resources and half other goods, and the cost of as many ordinary goods in credits."""
    credits = max(1, round(cards * _ordinary_cost(pack)))
    dealt = any(key in pack.goods for deck in pack.copies.values() for key in deck)
    goods = (cards // 2 if pack.resources else cards) if dealt else 0
    return Template({CREDITS: credits}, cards - goods if pack.resources else 0, goods)


def _ordinary_cost(pack: Pack) -> float:
    """The mean cost of the pack's goods, without the cheapest and the dearest quarter."""
    costs = sorted(card.cost for card in pack.goods.values()) or [1]
    quarter = len(costs) // 4
    return mean(costs[quarter : len(costs) - quarter])


def _moved(items: Items, own: Pack, other: Pack) -> Template:
    """A request for another pack. What that lacks is chosen by lot from its cards of that sort."""
    kept = {key: n for key, n in items.items() if key == CREDITS or key in other.goods}
    resources = sum(n for key, n in items.items() if key not in kept and key in own.resources)
    goods = sum(items.values()) - sum(kept.values()) - resources
    return Template(kept, min(resources, MOST_CARDS), min(goods, MOST_CARDS))


def _goods_on_show(state: State, chance: Chance) -> Iterator[str]:
    """Each copy of goods that lies face up and may be bought: at home, and then on the worlds.

    Asking only for these is what makes a demand no harder on a pack for having more cards.
    """
    pack, assets = state.pack, state.at(ASSETS)
    away = [key for world, key in state.now.face_up.items() if pack.world[world].open]
    for cards in Counter(state.at(market(LOCAL))).elements(), away:
        goods = (key for key in cards if key in pack.goods and not pack.card[key].unmet(assets))
        yield from chance.shuffled(goods)


def _drawn(template: Template, pack: Pack, on_show: Iterator[str], chance: Chance) -> Items:
    """A request's items. Resources stand in for goods when no more of those are on show."""
    cards, resources = list(islice(on_show, template.goods)), list(pack.resources)
    for place in range(template.resources + template.goods - len(cards)) if resources else ():
        cards.append(resources[chance.of(place).below(len(resources))])
    return plus(items_of(cards), template.items)


def _mean(counts: Iterable[int]) -> str:
    return f"{round(mean(counts), 1):g} on average"


def _template_words(template: Template) -> str:
    parts = {
        counted(template.resources, "basic resource"): template.resources,
        f"{counted(template.goods, 'card')} of the goods then face up": template.goods,
        counted(template.items[CREDITS], "credit"): True,
    }
    return listed(words for words, asked in parts.items() if asked)
