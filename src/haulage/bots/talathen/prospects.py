"""How much better one briefing stands than another, with a credit at the same worth in both."""

from collections.abc import Hashable

from haulage.bots.talathen import options
from haulage.bots.talathen.objective import worth, worth_of
from haulage.bots.talathen.rate import home_boxes
from haulage.bots.talathen.returns import expected_return
from haulage.bots.talathen.valuation import Valuation
from haulage.bots.talathen.valuations import Valuations
from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import Kind
from haulage.talathen.keys import CREDITS
from haulage.talathen.pack import Pack
from haulage.talathen.phases.commanders import POSTS
from haulage.talathen.pools import lent_to_runs


class Prospects:
    def __init__(self, brief: Briefing, valuations: Valuations, present: Valuation) -> None:
        self._prices = _prices(brief.pack)
        self._returns: dict[Hashable, float] = {}  # Most changes leave most officers as they were.
        self._valuations, self._present = valuations, present

    def at_once(self, before: Briefing, after: Briefing, delay: int) -> float:
        """The gain in credits, cards and fighters so many rounds from now, less any round lost."""
        present = self._present
        gain = (self._holdings(after) - self._holdings(before)) * present.weight_in(delay)
        if present.later:
            fighters = _fighters(after) - _fighters(before)
            gain += fighters * present.fighter * present.weight_after(delay) / present.later
        for lost in range(1, min(after.round - before.round, present.left) + 1):
            whole = self._home(before) + self._runs(before, lost) + self._actions(before, lost)
            gain -= whole * present.weight_in(lost)
        return gain

    def while_buying(self, before: Briefing, after: Briefing) -> float:
        """The gain in what is left of this round's purchases: by costs, room, or cards on sale."""
        if before.pack.cards is after.pack.cards and before.markets == after.markets:
            return 0
        return self._bargains(after) - self._bargains(before)

    def over(self, before: Briefing, after: Briefing, delays: range) -> float:
        """The gain in these rounds from now. After the first, the middle one stands for all."""
        gain, home = 0.0, 0.0
        if delays and _books(before) != _books(after):
            home = self._home(after) - self._home(before)
        flown, acted = _fleet(before) != _fleet(after), _office(before) != _office(after)
        for rounds in filter(None, (delays[:1], delays[1:])):
            delay, each = rounds[(len(rounds) - 1) // 2], home
            if flown:
                each += self._runs(after, delay) - self._runs(before, delay)
            if acted:
                same_books = after._replace(
                    income=before.income, manufacturing=before.manufacturing
                )
                each += self._actions(same_books, delay) - self._actions(before, delay)
            gain += each * sum(map(self._present.weight_in, rounds))
        return gain

    def _valuation(self, brief: Briefing) -> Valuation:
        """The present valuation, or where the pack's prices or its dice differ, one for those."""
        if _prices(brief.pack) == self._prices:
            return self._present
        return self._valuations.given(brief.pack, self._present.situation)

    def _holdings(self, brief: Briefing) -> float:
        own = (brief.purses.get(player, {}).get(CREDITS, 0) for player in options.givers(brief))
        goods = worth_of(brief.pack, brief.stockpile) + worth_of(brief.pack, brief.staff)
        return (brief.treasury + sum(own)) * self._present.situation.rate + goods

    def _bargains(self, brief: Briefing) -> float:
        """What the goods within reach are worth beyond their cost, as far as they can be had."""
        present = self._present

        def surplus(offer: options.Offer) -> float:
            return worth(offer.card) * present.weight - offer.card.cost * present.credit

        goods = [o for o in options.offers(brief) if o.card.kind is Kind.GOODS and surplus(o) > 0]
        goods.sort(key=lambda offer: offer.card.cost / worth(offer.card))
        return sum(map(surplus, options.affordable(brief, goods)))

    def _home(self, brief: Briefing) -> float:
        """A round's yield without a roll. Like the next two, it is before the round's weight."""
        valuation, rules = self._valuation(brief), brief.pack.rules
        credits = brief.income + rules.rich_credits * len(options.givers(brief))
        made = sum(count * valuation.margin(key) for key, count in brief.manufacturing.items())
        dealt = sum(map(valuation.at_home, home_boxes(brief)))
        return credits * valuation.situation.rate + made + dealt / valuation.weight

    def _runs(self, brief: Briefing, delay: int) -> float:
        valuation, round = self._valuation(brief), self._present.situation.round + delay
        crews = tuple(
            (brief.characters[smuggler].smuggling, brief.ships[ship].hold)
            for smuggler, ship in options.crews(brief._replace(round=round, runs={}))
        )
        worlds = tuple((key, world.risk) for key, world in brief.pack.world.items() if world.open)
        lent = lent_to_runs(brief.support, brief.edges, round)
        return valuation.runs(crews, worlds, lent) / valuation.weight

    def _actions(self, brief: Briefing, delay: int) -> float:
        situation, total = self._present.situation, 0.0
        round = situation.round + delay
        valuation = self._valuations.given(brief.pack, situation._replace(round=round))
        brief = brief._replace(round=round, treasury=brief.income, raised=frozenset())
        books = (valuation, brief.income, *brief.manufacturing.values(), brief.edges)
        for post, key in brief.posts.items():
            if (officer := brief.characters[key]).captured:
                continue
            if (roll := (post, officer.mental, books)) not in self._returns:
                open = (action for action, posts in POSTS.items() if post in posts)
                returns = (expected_return(brief, valuation, each, officer.mental) for each in open)
                self._returns[roll] = max(0, *returns)
            actions = brief.pack.rulings.actions_each + brief.extra_actions.get(post, 0)
            total += self._returns[roll] * max(0, actions)
        return total / valuation.weight


def _fighters(brief: Briefing) -> int:
    return sum(squadron.fighters for squadron in brief.squadrons.values() if squadron.free)


def _prices(pack: Pack) -> object:
    """All of a pack that the worth of a haul or of a run's dice depends on."""
    rules, boxes = pack.rules, [world.boxes for world in pack.worlds]
    runs = rules.risk, rules.successes_per_credit, rules.free_rerolls, rules.wounded_rounds
    return pack.cards, boxes, runs, pack.despair


def _books(brief: Briefing) -> object:
    """All that a round's yield without a roll depends on."""
    pack, gifts = brief.pack, brief.pack.rules.rich_credits * len(options.givers(brief))
    return pack.cards, home_boxes(brief), gifts, brief.income, brief.manufacturing


def _fleet(brief: Briefing) -> object:
    """All that the runs depend on."""
    pilots = [(c.smuggling, c.captured, c.wounded_until) for c in brief.characters.values()]
    return (
        _prices(brief.pack),
        brief.pack.worlds,
        pilots,
        brief.posts,
        brief.ships,
        brief.edges,
        brief.support,
    )


def _office(brief: Briefing) -> object:
    """All that the officers' rolls depend on."""
    officers = {post: brief.characters[key] for post, key in brief.posts.items()}
    return brief.pack.rules, brief.pack.rulings, officers, brief.extra_actions, brief.edges
