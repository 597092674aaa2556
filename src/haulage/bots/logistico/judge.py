"""Comparing turns by playing each out on the same guesses, from what one seat knows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from haulage.bots.logistico import styles
from haulage.bots.logistico.kernel.layout import Position
from haulage.bots.logistico.playouts import lead, rank
from haulage.bots.logistico.preview import preview
from haulage.bots.logistico.reasons import reason_phrases
from haulage.bots.logistico.searcher import Choice, Delivery, Outcome, Searcher
from haulage.bots.logistico.threats import Threat, first_threat
from haulage.bots.logistico.values import CLEAR, Comparison, Kind, Part, Value, rounded
from haulage.bots.logistico.wording import own_text, rivals_text, threat_text
from haulage.core.words import listed
from haulage.logistico.notation import Move
from haulage.logistico.round import pass_on
from haulage.logistico.view import View

LIKELY = 0.5  # the share of the playouts in which a delivery must happen, to be named


class Gap(NamedTuple):
    """How many Logi of lead one turn gains over another."""

    mean: float
    error: float  # its standard error

    @property
    def clear(self) -> bool:
        return self.mean > CLEAR * self.error


class Judge:
    """The playouts of one position. A move of None is the vehicle standing still, for nothing.

    Everybody is taken to play well. Guesses are numbered, so fresh ones can check an earlier pick.
    """

    def __init__(self, view: View, seed: int) -> None:
        self.view, self._searcher = view, Searcher(view, seed)
        # Not `cache`, whose cycle with `self` would keep each search's memory long after its use.
        self._positions: dict[Move | None, Position] = {}
        self._outcomes: dict[tuple[Move | None, int], Outcome] = {}

    def choices(self, most: int) -> list[Choice]:
        """The search's best turns. No two move the same goods."""
        return self._searcher.choices(styles.WIDE, most, alike=1)

    def best(self, choices: Sequence[Choice], playouts: int, keep: int = 1) -> list[Move]:
        """The best of these, best first. It uses no guess whose number is `playouts` or more."""
        searcher = self._searcher

        def score(after: Position, guess: int) -> float:
            return lead(searcher.play_out(after, guess).standings, searcher.seat)

        return [choice.move for choice in rank(score, choices, playouts, keep)]

    def reason(self, choice: Choice) -> str:
        return listed(self.reason_phrases(choice))

    def reason_phrases(self, choice: Choice) -> list[str]:
        return reason_phrases(self.view, choice.move, list(self._searcher.plans(choice.after)))

    def outcomes(self, move: Move | None, guesses: range) -> list[Outcome]:
        return [self._outcome(move, number) for number in guesses]

    def leads(self, move: Move | None, guesses: range) -> list[float]:
        """The final lead over the average rival that each playout points to."""
        seat = self._searcher.seat
        return [lead(outcome.standings, seat) for outcome in self.outcomes(move, guesses)]

    def gap(self, move: Move, other: Move, guesses: range) -> Gap:
        pairs = zip(self.leads(move, guesses), self.leads(other, guesses), strict=True)
        gaps = [one - another for one, another in pairs]
        return Gap(fmean(gaps), stdev(gaps) / len(gaps) ** 0.5)

    def decided(self, move: Move, other: Move, guesses: range) -> bool:
        """Whether the game ends with the seat in the same place, in all playouts of both turns."""
        seat, outcomes = self._searcher.seat, self.outcomes(move, guesses)
        outcomes += self.outcomes(other, guesses)
        places = {sorted(each.standings).index(each.standings[seat]) for each in outcomes}
        shared = any(each.standings.count(each.standings[seat]) > 1 for each in outcomes)
        return all(each.over for each in outcomes) and len(places) == 1 and not shared

    def value(self, move: Move, guesses: range, against: Move | None = None) -> Value:
        """What a turn gains over another. That is the difference of their values, part by part."""
        pairs = zip(self._amounts(move, guesses), self._amounts(against, guesses), strict=True)
        profit, storage, setup, *by_seat = (one - other for one, other in pairs)
        own = [
            Part(kind, amount, own_text(kind, amount, compared=against is not None))
            for kind, amount in {
                Kind.PROFIT: profit,
                Kind.STORAGE: storage,
                Kind.SETUP: setup,
            }.items()
            if amount or kind is Kind.PROFIT
        ]
        return Value((*own, *self._rivals_parts(by_seat, move, against, guesses)))

    def compare(self, move: Move, other: Move, guesses: range) -> Comparison:
        return Comparison(self.value(move, guesses, other), self.gap(move, other, guesses).error)

    def _after(self, move: Move | None) -> Position:
        if move not in self._positions:
            self._positions[move] = self._searcher.after(move)
        return self._positions[move]

    def _outcome(self, move: Move | None, number: int) -> Outcome:
        if (move, number) not in self._outcomes:
            self._outcomes[move, number] = self._searcher.play_out(self._after(move), number)
        return self._outcomes[move, number]

    def _amounts(self, move: Move | None, guesses: range) -> list[int]:
        """A turn's profit, storage, later earnings and effect on each seat, over standing still."""
        seat, rivals = self._searcher.seat, len(self.view.players) - 1
        profit = int(self._after(move).money[seat]) - self.view.players[seat].money
        pairs = zip(self._means(move, guesses), self._means(None, guesses), strict=True)
        paid, *gains = (one - other for one, other in pairs)
        taken = [0.0 if other == seat else -gain / rivals for other, gain in enumerate(gains)]
        return [profit, *rounded([-paid, gains[seat] - profit + paid, *taken])]

    def _means(self, move: Move | None, guesses: range) -> list[float]:
        rows = [(each.storage, *each.standings) for each in self.outcomes(move, guesses)]
        return [fmean(column) for column in zip(*rows, strict=True)]

    def _rivals_parts(
        self, by_seat: Sequence[int], move: Move, against: Move | None, guesses: range
    ) -> Iterator[Part]:
        """A part for each rival with a threat, and one each for the rest who lose and who gain."""
        rest: dict[bool, list[int]] = {True: [], False: []}  # by whether the turn costs them
        for seat, amount in enumerate(by_seat):
            if not amount:
                continue
            open, closed = (against, move) if amount > 0 else (move, against)
            if threat := self._threat(seat, open, closed, guesses):
                text = threat_text(threat, self.view, amount > 0, compared=against is not None)
                yield Part(Kind.RIVALS, amount, text, seat, threat)
            else:
                rest[amount > 0].append(seat)
        for seats in filter(None, rest.values()):
            amount = sum(by_seat[seat] for seat in seats)
            text = rivals_text([self.view.players[seat].name for seat in seats], amount)
            yield Part(Kind.RIVALS, amount, text, seats[0] if len(seats) == 1 else None)

    def _threat(
        self, seat: int, open: Move | None, closed: Move | None, guesses: range
    ) -> Threat | None:
        likely = self._likely(seat, open, guesses)
        return first_threat(likely, self._table(open), self._table(closed))

    def _likely(self, seat: int, move: Move | None, guesses: range) -> list[Delivery]:
        """What a rival delivers next in most of a turn's playouts, the likeliest first."""
        outcomes = self.outcomes(move, guesses)
        counts = Counter(each for outcome in outcomes for each in outcome.deliveries)
        least = LIKELY * len(outcomes)
        return [
            each for each, count in counts.most_common() if each.seat == seat and count >= least
        ]

    def _table(self, move: Move | None) -> View:
        """The table when the turn has been passed on."""
        assert self.view.due
        return pass_on(preview(self.view, move) if move else self.view, self.view.due)[0]
