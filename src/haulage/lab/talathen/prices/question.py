"""The question "What should this card cost?", of some cards or of all that can be bought."""

from collections.abc import Callable, Sequence
from math import ceil
from statistics import median_low

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.lab.question import Answer
from haulage.lab.raw import RawResults
from haulage.lab.report import FEWEST_GAMES
from haulage.lab.runner import Runner
from haulage.lab.study import Brief
from haulage.lab.talathen.one_policy import study_of_one_policy
from haulage.lab.talathen.prices.break_even import BreakEven
from haulage.lab.talathen.prices.card_parts import is_fixed, is_plain, lacks_worth
from haulage.lab.talathen.prices.extra_purchase import with_extras
from haulage.lab.talathen.prices.price_list import price_list
from haulage.lab.talathen.prices.report import report
from haulage.lab.talathen.prices.reruns import Reruns, rounds_to_buy_in
from haulage.lab.talathen.study import Campaigns
from haulage.lab.tally import Row, Tally
from haulage.talathen.cards import Card, Kind
from haulage.talathen.keys import find
from haulage.talathen.pack import Pack

LEAST_PAYMENT = 5  # Fewer credits would be lost in a campaign's luck.
USUAL_APPRAISED = 100  # cards in a campaign, unless the campaigns are too few to reach them all


class Prices:
    def __init__(
        self,
        brief: Brief[Pack],
        games: int,
        cards: Sequence[str] = (),
        raw: RawResults | None = None,
        keep: Callable[[int, Json], object] | None = None,
    ) -> None:
        """`keep` is given each campaign's number and record, as it went without any rerun."""
        self._campaigns = campaigns = study_of_one_policy(brief)
        self.brief, self._raw, self._keep = brief, raw, keep
        self._written = pack = campaigns.written
        self._cards = _cards(pack, cards)
        known = all(lacks_worth(card) or is_fixed(pack, card) for card in self._cards)
        self.games = min(games, FEWEST_GAMES) if known else games
        self.reruns = _reruns(campaigns, self._cards, self.games)

    def answer(self, runner: Runner, /) -> Answer | None:
        tally = Tally()

        def add(row: Row) -> None:
            if self._keep:
                self._keep(tally.games, self._campaigns.play(tally.games).record())
            if self._raw:
                self._raw.add(row)
            tally.add(row)

        runner.gather(self.reruns, self.games, 1, add)
        if not tally.games:
            return None
        found = BreakEven(self.reruns, tally)
        prices = price_list(found, self._written, self._cards)
        results = {"rounds": list(self.reruns.rounds), "cards": [each.written() for each in prices]}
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


def _reruns(campaigns: Campaigns, cards: Sequence[Card], games: int) -> Reruns:
    start, objective, [policy] = campaigns.start, campaigns.objective, campaigns.policies
    if not (rounds := rounds_to_buy_in(start, objective)):
        raise Refusal(
            f"The purchases of round {start.round} are over, and it is the last to be played. "
            "Choose a later last round."
        )
    pack = start.base_pack
    tried = (pack.card[card.key] for card in cards if not is_plain(pack, card))
    payment = max(LEAST_PAYMENT, median_low(card.cost for card in _for_sale(pack)))
    start, extras = with_extras(start, tried)
    appraised = max(USUAL_APPRAISED, ceil(len(extras) / games))
    return Reruns(start, extras, rounds, payment, appraised, policy, objective, campaigns.seed)


def _for_sale(pack: Pack) -> list[Card]:
    return [card for card in pack.cards if card.kind is not Kind.EVENT]
