"""The measures of a campaign's requests: which were met, and what the others lacked."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from haulage.bots.talathen.requests import cards_of, price
from haulage.lab.talathen.playout import Step
from haulage.lab.tally import Key, Ratio, Row
from haulage.talathen import orders
from haulage.talathen.briefing import markets_of
from haulage.talathen.state import ASSETS, Items, Phase, State, less, market

MET = "requests met"


class Cause(StrEnum):
    """Why a request was not met, judged by the round in which it came nearest."""

    CREDITS = "credits"  # All its cards were at hand, or left on sale within reach.
    MANUFACTURING = "manufacturing"
    RUNS = "runs"  # The goods lay on a world that no run reached with room for them.
    NOT_ON_SALE = "not on sale"


@dataclass
class _Outcome:
    round: int
    price: int  # of all that it asks for
    met: bool = False
    lacked: dict[str, Cause] | None = None  # None until it has had a chance

    @property
    def cause(self) -> Cause:
        return min((self.lacked or {}).values(), key=list(Cause).index, default=Cause.CREDITS)


class Shortfalls:
    """Watches one campaign. Its row counts the requests that were filed from round `first` on."""

    def __init__(self, start: State, first: int) -> None:
        self._first = first
        self._outcomes = {
            number: _Outcome(start.round, price(start.pack, request.missing))
            for number, request in start.requests.items()
            if request.missing
        }

    def watching(self, steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            order, before, after = step
            if isinstance(order, orders.Request):
                asked = price(after.pack, order.items)
                self._outcomes[after.requests_filed] = _Outcome(after.round, asked)
            if after.requests is not before.requests:
                self._note_met(after)
            if before.phase is Phase.STAFF and after.phase is Phase.END:
                self._note_lacks(after)
            yield step

    def row(self) -> Row:
        had_a_chance = (o for o in self._outcomes.values() if o.met or o.lacked is not None)
        outcomes = [each for each in had_a_chance if each.round >= self._first]
        unmet = [each for each in outcomes if not each.met]
        causes = Counter(each.cause for each in unmet)
        row: dict[Key, float | Ratio] = {
            MET: Ratio(len(outcomes) - len(unmet), len(outcomes)),
            "requests unmet": len(unmet),
            "price of requests": sum(each.price for each in outcomes),
        }
        for round, filed in Counter(each.round for each in outcomes).items():
            row[MET, round] = Ratio(filed - sum(each.round == round for each in unmet), filed)
        for cause in Cause if unmet else ():
            row["unmet for", cause] = Ratio(causes[cause], len(unmet))
        lacks = Counter(lack for each in unmet for lack in (each.lacked or {}).items())
        return row | {("lacked", cause, key): count for (key, cause), count in lacks.items()}

    def _note_met(self, state: State) -> None:
        for number, request in state.requests.items():
            if number in self._outcomes and not request.missing:
                self._outcomes[number].met = True

    def _note_lacks(self, state: State) -> None:
        """Note the cards that more credits would not have bought, now that all is handed over."""
        for number, request in state.requests.items():
            if (outcome := self._outcomes.get(number)) and not outcome.met:
                lacked = _out_of_reach(state, cards_of(request.missing))
                if outcome.lacked is None or len(lacked) < len(outcome.lacked):
                    outcome.lacked = {key: _cause(state, key) for key in lacked}


def _out_of_reach(state: State, cards: Items) -> Items:
    for on_sale, room in markets_of(state).values():
        if room != 0:
            allowed = (key for key in cards if not state.pack.card[key].unmet(state.at(ASSETS)))
            cards = less(cards, {key: on_sale.get(key, 0) for key in allowed})
    return cards


def _cause(state: State, key: str) -> Cause:
    if key in state.pack.resources:
        return Cause.MANUFACTURING
    on_a_world = any(key in state.at(market(world)) for world in state.pack.world)
    allowed = not state.pack.card[key].unmet(state.at(ASSETS))
    return Cause.RUNS if on_a_world and allowed else Cause.NOT_ON_SALE
