"""A campaign together with its extras, and what is open in it once the passes are counted."""

import time
from dataclasses import dataclass
from functools import cached_property

from haulage.table.play.talathen.extras import Buying, Extras, Pass
from haulage.table.storage.rows import Notice
from haulage.talathen import Campaign, Phase, View
from haulage.talathen.agenda import Open, agenda, loose_ends
from haulage.talathen.orders import Buy, Order, PurchaseOrder


@dataclass
class _Public:
    """What everyone knows after so many moves. Players have no secrets from each other."""

    played: int
    view: View

    @cached_property
    def agenda(self) -> list[Open]:
        return agenda(self.view)


class CampaignTable:
    def __init__(self, game: Campaign, extras: Extras) -> None:
        self.game, self.extras = game, extras
        self._cached: _Public | None = None
        game.attempts, game.undone = extras.attempts, extras.undone

    @property
    def played(self) -> int:
        return len(self.game.moves)

    @property
    def public_view(self) -> View:
        return self._public.view

    @property
    def agenda(self) -> list[Open]:
        """What is open, less what has been passed. No pass covers what blocks the phase."""
        more = loose_ends(self.public_view) if self.extras.auto_advance else ()
        if not ((passed := self.passed) or more):
            return self._public.agenda
        return [
            each
            for each in (*self._public.agenda, *more)
            if each.blocks or each.matter not in passed.get(each.player or "", ())
        ]

    @property
    def passed(self) -> dict[str, tuple[str, ...]]:
        """The matters that each player who has passed has given up in this phase."""
        if not self.extras.passes:
            return {}
        latest: dict[int, tuple[str, ...]] = {}
        now = _span(self.game.draw_round, self.game.phase)
        for each in reversed(self.extras.passes):
            if _span(each.round, each.phase) != now:
                break
            latest.setdefault(each.seat, each.matters)
        players = enumerate(self.game.seats)
        return {key: latest[seat] for seat, key in players if key and latest.get(seat)}

    def set_passed(self, player: str, matters: tuple[str, ...]) -> None:
        if matters != self.passed.get(player, ()):
            game, seat = self.game, self.game.seats.index(player)
            entry = Pass(
                played=self.played,
                round=game.draw_round,
                phase=game.phase,
                seat=seat,
                matters=matters,
            )
            self.extras.passes += (entry,)

    def note_order(self, seat: int | None, order: Order) -> None:
        """Keep count of what may be taken back, after an order of this seat's or the GM's."""
        earlier = self.moves_to_take_back(seat)
        self.extras.buying = None
        if isinstance(order, PurchaseOrder if earlier else Buy):  # None rolls or turns up a card.
            moves = (*earlier, self.played - 1)
            self.extras.buying = Buying(seat=seat, round=self.game.draw_round, moves=moves)

    def moves_to_take_back(self, seat: int | None) -> tuple[int, ...]:
        """The table may have moved the phases on since these, but has not ended the round."""
        buying = self.extras.buying
        own = buying and (buying.seat, buying.round) == (seat, self.game.draw_round)
        return buying.moves if buying and own else ()

    def announce(self, text: str) -> None:
        """Write a notice that stands or falls with the moves made so far."""
        self.extras.notices += (Notice(self.played, text, time.time()),)

    @property
    def _public(self) -> _Public:
        played = self.played
        if not self._cached or self._cached.played != played:
            self._cached = _Public(played, self.game.view())
        return self._cached


def _span(round: int, phase: Phase) -> tuple[int, Phase]:
    """How long a pass lasts. The chief of staff spends until the deal, and is asked only once."""
    return (round - 1, Phase.END) if phase is Phase.REPLENISH else (round, phase)
