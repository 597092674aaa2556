"""The question "What should this card cost?", of some cards or of all that can be bought."""

from collections.abc import Sequence
from statistics import median_low

from haulage.core.refusal import Refusal
from haulage.lab.question import Answer
from haulage.lab.raw import RawResults
from haulage.lab.runner import Runner
from haulage.lab.study import Brief
from haulage.lab.talathen.prices.break_even import BreakEven
from haulage.lab.talathen.prices.card_parts import is_plain
from haulage.lab.talathen.prices.extra_purchase import with_extras
from haulage.lab.talathen.prices.price_list import price_list
from haulage.lab.talathen.prices.report import report
from haulage.lab.talathen.prices.trials import Trials, rounds_to_buy_in
from haulage.lab.talathen.study import Campaigns, study
from haulage.lab.tally import Row, Tally
from haulage.talathen.cards import Card, Kind
from haulage.talathen.keys import find
from haulage.talathen.pack import Pack

LEAST_PAYMENT = 5  # Fewer credits would be lost in a campaign's luck.


class Prices:
    def __init__(
        self,
        brief: Brief[Pack],
        games: int,
        cards: Sequence[str] = (),
        raw: RawResults | None = None,
    ) -> None:
        campaigns = study(brief)
        self.brief, self.games, self._raw = brief, games, raw
        self._written = campaigns.written
        self._cards = _cards(self._written, cards)
        self.trials = _trials(campaigns, self._cards)

    def answer(self, runner: Runner, /) -> Answer | None:
        tally = Tally()

        def add(row: Row) -> None:
            if self._raw:
                self._raw.add(row)
            tally.add(row)

        runner.gather(self.trials, self.games, 1, add)
        if not tally.games:
            return None
        found = BreakEven(self.trials, tally)
        prices = price_list(found, self._written, self._cards)
        results = {"rounds": list(self.trials.rounds), "cards": [each.written() for each in prices]}
        told = report(found, prices, self._written.name, self.brief.source)
        return Answer(told, results, tally.games)


def _cards(pack: Pack, names: Sequence[str]) -> list[Card]:
    named = [pack.card[key] for key in dict.fromkeys(find(n, pack.card, "card") for n in names)]
    for card in named:
        if card.kind is Kind.EVENT:
            raise Refusal(f"{card.name} is an event, which nobody buys, so it has no price.")
    if not (cards := named or _for_sale(pack)):
        raise Refusal("This pack has no card that can be bought, so there is nothing to price.")
    return cards


def _trials(campaigns: Campaigns, cards: Sequence[Card]) -> Trials:
    start, objective, (policy, *others) = campaigns.start, campaigns.objective, campaigns.policies
    if others:
        raise Refusal("Prices are found with one policy at a time, so name only one.")
    if not (rounds := rounds_to_buy_in(start, objective)):
        raise Refusal(
            f"The purchases of round {start.round} are over, and it is the last to be played. "
            "Choose a later last round."
        )
    pack = start.base_pack
    tried = (pack.card[card.key] for card in cards if not is_plain(pack, card))
    payment = max(LEAST_PAYMENT, median_low(card.cost for card in _for_sale(pack)))
    return Trials(*with_extras(start, tried), rounds, payment, policy, objective, campaigns.seed)


def _for_sale(pack: Pack) -> list[Card]:
    return [card for card in pack.cards if card.kind is not Kind.EVENT]
