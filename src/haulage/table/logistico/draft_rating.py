"""What a page says of its draft, beside the hints."""

from typing import NamedTuple

from haulage.table.logistico.next_turn import NextTurn
from haulage.table.play.logistico.extras import DraftRating
from haulage.table.play.logistico.view import GameView


class RatedDraft(NamedTuple):
    hint: int | None  # the number of the hint that the draft is, from 1
    found: DraftRating | None

    @property
    def pending(self) -> bool:
        return not (self.hint or self.found)


def draft_rating(game: GameView, turn: NextTurn) -> RatedDraft | None:
    """The draft's rating, if the draft is a whole turn and the hints have values to compare."""
    if not turn.move or turn.change or turn.objection or not game.hints[0].value:
        return None
    hints = (number for number, hint in enumerate(game.hints, 1) if hint.move == turn.move)
    return RatedDraft(next(hints, None), game.ratings.get(turn.move))
