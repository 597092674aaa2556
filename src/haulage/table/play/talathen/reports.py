"""A table's rounds, as their dispatches and their full logs tell them."""

from functools import cached_property

from haulage.core.chat import as_messages, paragraphs
from haulage.core.words import counted
from haulage.table.play.talathen.campaign_table import CampaignTable
from haulage.talathen.dispatch.account import Dispatch, dispatch_of
from haulage.talathen.dispatch.markdown import markdown_lines
from haulage.talathen.history import Span, spans
from haulage.talathen.report import full_log
from haulage.talathen.state import Phase


class Reports:
    """What everyone may read of each round. It holds still while the table goes on.

    Its first use plays the campaign through, so do that with the table unlocked.
    A round goes by its `Campaign.draw_round`, since two may have had one number.
    """

    def __init__(self, table: CampaignTable) -> None:
        self._campaign = table.game.snapshot()
        self._undos, self._gm_words = table.extras.undos, table.extras.gm_words

    @property
    def numbers(self) -> dict[int, int]:
        return {round: span.closing.round for round, span in self._spans.items()}

    @property
    def latest(self) -> int:
        """The last round that has been dealt, or else the first."""
        dealt = (n for n, span in self._spans.items() if span.closing.phase is not Phase.REPLENISH)
        return max(dealt, default=min(self._spans))

    def ending_move(self, round: int) -> int | None:
        span = self._spans[round]
        return span.last_move if span.ended else None

    def gm_words(self, round: int) -> str:
        return self._gm_words.get(round, "")

    def dispatch(self, round: int) -> Dispatch:
        return dispatch_of(self._spans[round], self.gm_words(round))

    def full_log(self, round: int) -> list[str]:
        return full_log(self._spans[round].public, self._undos_in(round))

    def for_channel(self, number: int) -> list[str]:
        """The dispatch of the last round that ended with this number, as Markdown messages.

        It tells of undos, since those can be why the channel gets a round twice.
        """
        ended = [
            n for n, span in self._spans.items() if span.ended and span.closing.round == number
        ]
        if not ended:
            return []
        lines = markdown_lines(self.dispatch(ended[-1]))
        if undos := len(self._undos_in(ended[-1])):
            times = "once" if undos == 1 else counted(undos, "time")
            lines += paragraphs([f"Play was taken back {times} in this round, as its log tells."])
        return as_messages(lines)

    def _undos_in(self, round: int) -> list[str]:
        return [undo.text for undo in self._undos if self._spans[round].has_move(undo.played)]

    @cached_property
    def _spans(self) -> dict[int, Span]:
        opening = self._campaign.opening
        return dict(enumerate(spans(opening, self._campaign.steps()), opening.draw_round))
