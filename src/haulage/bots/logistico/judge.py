"""Comparing turns by playing each out on the same guesses, from what one seat knows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from statistics import fmean, stdev
from typing import NamedTuple

from haulage.bots.logistico import styles
from haulage.bots.logistico.playouts import lead, rank
from haulage.bots.logistico.preview import preview
from haulage.bots.logistico.reasons import reason
from haulage.bots.logistico.searcher import Choice, Delivery, Outcome, Searcher
from haulage.bots.logistico.threats import deed, first_threat
from haulage.bots.logistico.values import Kind, Part, Value, rounded
from haulage.logistico.notation import Move
from haulage.logistico.round import pass_on
from haulage.logistico.view import View

LIKELY = 0.5  # the share of the playouts in which a delivery must happen, to be named
NOTABLE = 2  # Logi: a rival's part is listed by itself from this size, even with no threat


class Gap(NamedTuple):
    """How many Logi of lead one turn gains over another."""

    mean: float
    error: float  # its standard error

    @property
    def clear(self) -> bool:
        return self.mean > 2 * self.error


class Judge:
    """The playouts of one position. A move of None is the vehicle standing still, for nothing.

    Everybody is taken to play well. Guesses are numbered, so fresh ones can check an earlier pick.
    """

    def __init__(self, view: View, seed: int) -> None:
        self.view, self._searcher = view, Searcher(view, seed)
        self._after, self._outcome = cache(self._searcher.after), cache(self._play_out)

    def choices(self, most: int) -> list[Choice]:
        """The search's best turns. No two move the same goods."""
        return self._searcher.choices(styles.WIDE, most, alike=1)

    def best(self, choices: Sequence[Choice], playouts: int, keep: int = 1) -> list[Move]:
        """The best of these, best first. It uses no guess whose number is `playouts` or more."""
        return [choice.move for choice in rank(self._searcher, choices, playouts, keep)]

    def reason(self, choice: Choice) -> str:
        return reason(self.view, choice.move, list(self._searcher.plans(choice.after)))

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
        parts = [
            Part(Kind.STORAGE, storage, "storage"),
            Part(Kind.SETUP, setup, "what it sets up" if setup > 0 else "less to earn later"),
            *self._rivals_parts(by_seat, move, against, guesses),
        ]
        return Value((Part(Kind.PROFIT, profit, "profit now"), *(p for p in parts if p.amount)))

    def _play_out(self, move: Move | None, number: int) -> Outcome:
        return self._searcher.play_out(self._after(move), number)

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
        """A part for each rival who stands out, and one for all the rest."""
        rest, named = 0, False
        for seat, amount in enumerate(by_seat):
            open, closed = (against, move) if amount > 0 else (move, against)
            likely = self._likely(seat, open, guesses) if amount else []
            threat = first_threat(likely, self._table(open), self._table(closed))
            name = self.view.players[seat].name
            if threat:
                subject, verb = f"{name}'s {threat.vehicle}", deed(threat, self.view)
                text = f"otherwise {subject} can {verb}" if amount > 0 else f"lets {subject} {verb}"
            elif abs(amount) >= NOTABLE or (amount and len(by_seat) == 2):
                text = f"leaves {name} {'less' if amount > 0 else 'more'} to earn"
            else:
                rest += amount
                continue
            named = True
            yield Part(Kind.RIVALS, amount, text, seat, threat)
        whom = "the rest" if named else "the rivals"
        yield Part(Kind.RIVALS, rest, f"leaves {whom} {'less' if rest > 0 else 'more'} to earn")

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
