"""The position that a Logistico page shows."""

from haulage.table.logistico.draft_rating import draft_rating
from haulage.table.logistico.lead_chart import lead_chart
from haulage.table.logistico.next_turn import GamePageState, next_turn
from haulage.table.play.logistico.view import GameView


class Shown:
    """The position that a page shows, which in a replay is an earlier one, and what lies on it."""

    def __init__(self, game: GameView, page: GamePageState) -> None:
        played = game.table.played
        self.game, self.upcoming = game, next_turn(game, page)
        self.at = played if page.at is None else min(page.at, played)
        self.next = self.upcoming if self.at == played else None
        self.draft = self.next.draft if self.next else None
        self.covers = game.shared or page.covering
        self.covered = self.upcoming.covered if self.upcoming else self.covers
        self.public = game.public_at(self.at)
        self.view = self.public if self.covered and not game.over else game.with_cards_at(self.at)
        self.mistake = next((each for each in game.review or () if each.move == self.at), None)
        self.answered = self.mistake is not None and page.answered == self.at
        self.advice = game.hints if self.next and self.next.may_hint else ()
        self.rating = draft_rating(game, self.next) if self.next and self.advice else None
        self.lead_chart = lead_chart(game, self.at) if game.leads else None
