"""How much better one briefing stands than another, with a credit at the same worth in both."""

from collections.abc import Callable

from haulage.bots.talathen import options
from haulage.bots.talathen.objective import worth, worth_of
from haulage.bots.talathen.rate import home_boxes
from haulage.bots.talathen.returns import expected_return
from haulage.bots.talathen.valuation import Valuation
from haulage.bots.talathen.valuations import Valuations
from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import Kind
from haulage.talathen.keys import CREDITS
from haulage.talathen.phases.commanders import POSTS
from haulage.talathen.pools import lent_to_runs
from haulage.talathen.setup import Post

UNVALUED = {  # the dials that count for nothing, and what a report calls them
    "clout": "clout",
    "clout-per-credit": "clout",
    "counter": "counters",
    "revealed": "revealed stacks",
    "chief": "who plays whom",
    "fighter-commander": "who plays whom",
    "player": "who plays whom",
    "ship": "usual ships",
}
OPEN_TO = {post: [action for action, posts in POSTS.items() if post in posts] for post in Post}

Part = Callable[[Briefing, int], float]  # of what a round brings, so many rounds from now


class Prospects:
    def __init__(self, standing: Briefing, valuations: Valuations, present: Valuation) -> None:
        self._standing, self._valuations = standing, valuations
        self._present, self._values = present, present.values
        self._as_it_stands: dict[tuple[str, int], float] = {}

    def at_once(self, before: Briefing, after: Briefing, delay: int) -> float:
        """The gain in credits, cards and fighters so many rounds from now, less any round lost."""
        values, gain = self._values, 0.0
        if _held(before) != _held(after):
            gain += self._gain(self._holdings, before, after, 0) * values.weight_in(delay)
        if values.later and before.squadrons != after.squadrons:
            fighters = options.free_fighters(after.squadrons) - options.free_fighters(
                before.squadrons
            )
            gain += fighters * self._present.fighter * values.weight_after(delay) / values.later
        for lost in range(1, min(after.round - before.round, values.left) + 1):
            whole = sum(part(before, lost) for part in (self._home, self._runs, self._actions))
            gain -= whole * values.weight_in(lost)
        return gain

    def while_buying(self, before: Briefing, after: Briefing, treasury: int) -> float:
        """The gain in what is left of this round's purchases: by costs, room, or cards on sale."""
        if before.pack.cards is after.pack.cards and _on_sale(before) == _on_sale(after):
            return 0
        return self._gain(self._bargains, before, after, treasury)

    def over(self, before: Briefing, after: Briefing, delays: range) -> float:
        """The gain in these rounds from now. After the first, the middle one stands for all."""
        if not delays:
            return 0
        gain, home, parts = 0.0, 0.0, []
        if _books(before) != _books(after):
            home = self._gain(self._home, before, after, 0)
        if self._fleet(before) != self._fleet(after):
            parts.append((self._runs, after))
        if _office(before) != _office(after):
            same_books = after._replace(income=before.income, manufacturing=before.manufacturing)
            parts.append((self._actions, same_books))
        for rounds in filter(None, (delays[:1], delays[1:])):
            delay = rounds[(len(rounds) - 1) // 2]
            each = home + sum([self._gain(part, before, changed, delay) for part, changed in parts])
            gain += each and each * sum(map(self._values.weight_in, rounds))
        return gain

    def _gain(self, part: Part, before: Briefing, after: Briefing, number: int) -> float:
        """The difference in a part. Most changes are set against the same briefing."""
        if before is not self._standing:
            return part(after, number) - part(before, number)
        if (key := (part.__name__, number)) not in self._as_it_stands:
            self._as_it_stands[key] = part(before, number)
        return part(after, number) - self._as_it_stands[key]

    def _valuation(self, brief: Briefing) -> Valuation:
        """The present valuation, or where the pack's prices or its dice differ, one for those."""
        tables, values = self._valuations.tables_of(brief.pack), self._values
        if tables.hauls == values.tables.hauls:
            return self._present
        return self._valuations.given(tables, values.round, values.rate, self._present.forces)

    def _holdings(self, brief: Briefing, _: int) -> float:
        own = (brief.purses.get(player, {}).get(CREDITS, 0) for player in options.givers(brief))
        goods = worth_of(brief.pack, brief.stockpile) + worth_of(brief.pack, brief.staff)
        return (brief.treasury + sum(own)) * self._values.rate + goods

    def _bargains(self, brief: Briefing, treasury: int) -> float:
        """What the goods within reach are worth beyond their cost, as far as they can be had."""
        values, brief = self._values, brief._replace(treasury=treasury)

        def surplus(offer: options.Offer) -> float:
            return worth(offer.card) * values.weight - offer.card.cost * values.credit

        goods = [o for o in options.offers(brief) if o.card.kind is Kind.GOODS and surplus(o) > 0]
        goods.sort(key=lambda offer: offer.card.cost / worth(offer.card))
        return sum(map(surplus, options.affordable(brief, goods)))

    def _home(self, brief: Briefing, _: int) -> float:
        """A round's yield without a roll. Like the next two, it is before the round's weight."""
        valuation, rules = self._valuation(brief), brief.pack.rules
        credits = brief.income + rules.rich_credits * len(options.givers(brief))
        made = sum([n * valuation.values.margins[key] for key, n in brief.manufacturing.items()])
        dealt = sum(map(valuation.at_home, home_boxes(brief.pack, brief.diplomacy)))
        return credits * self._values.rate + made + dealt / self._values.weight

    def _runs(self, brief: Briefing, delay: int) -> float:
        round = self._values.round + delay
        pilots = options.pilots(brief.characters, brief.posts, round)
        skills = [brief.characters[key].smuggling for key in pilots]
        holds = sorted([ship.hold for ship in brief.ships.values() if not ship.held], reverse=True)
        worlds = tuple([(key, world.risk) for key, world in brief.pack.world.items() if world.open])
        lent = lent_to_runs(brief.support, brief.edges, round)
        crews = tuple(zip(skills, holds, strict=False))
        return self._valuation(brief).runs(crews, worlds, lent) / self._values.weight

    def _actions(self, brief: Briefing, delay: int) -> float:
        values, tables, total = self._values, self._valuations.tables_of(brief.pack), 0.0
        round = values.round + delay
        valuation = self._valuations.given(tables, round, values.rate, self._present.forces)
        brief = brief._replace(round=round, treasury=brief.income, raised=frozenset())
        for post, key in brief.posts.items():
            if not (officer := brief.characters[key]).captured:
                returns = [
                    expected_return(brief, valuation, a, officer.mental) for a in OPEN_TO[post]
                ]
                actions = brief.pack.rulings.actions_each + brief.extra_actions.get(post, 0)
                total += max(0, *returns) * max(0, actions)
        return total / valuation.values.weight

    def _fleet(self, brief: Briefing) -> object:
        """All that the runs depend on."""
        pilots = [(c.smuggling, c.captured, c.wounded_until) for c in brief.characters.values()]
        hauls = self._valuations.tables_of(brief.pack).hauls
        return (
            hauls,
            brief.pack.worlds,
            pilots,
            brief.posts,
            brief.ships,
            brief.edges,
            brief.support,
        )


def _held(brief: Briefing) -> object:
    """All that the worth of the credits and cards at hand depends on."""
    return brief.stockpile, brief.staff, brief.purses, brief.characters, brief.pack.cards


def _on_sale(brief: Briefing) -> object:
    """The cards within reach, and such room for them as could be filled."""
    return [
        (cards, room and min(room, sum(cards.values()))) for cards, room in brief.markets.values()
    ]


def _books(brief: Briefing) -> object:
    """All that a round's yield without a roll depends on."""
    pack, gifts = brief.pack, brief.pack.rules.rich_credits * len(options.givers(brief))
    return pack.cards, home_boxes(pack, brief.diplomacy), gifts, brief.income, brief.manufacturing


def _office(brief: Briefing) -> object:
    """All that the officers' rolls depend on."""
    officers = [brief.characters[key] for key in brief.posts.values()]
    pack = brief.pack
    return pack.rules, pack.rulings, brief.posts, officers, brief.extra_actions, brief.edges
