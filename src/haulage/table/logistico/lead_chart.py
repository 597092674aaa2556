"""The review's chart: each seat's expected final lead after each of its turns."""

from collections.abc import Iterator

from haulage.bots.logistico.playouts import lead
from haulage.core.axes import BOTTOM, TOP, Scale, across, axes, chart
from haulage.core.svg import Element, element, points
from haulage.core.words import signed
from haulage.logistico.events import turns_taken
from haulage.table.play.logistico.view import GameView

TITLE = "Each player's expected final lead, by turn"
MARK, MARK_REACH = 4.5, 9  # radii: as it is drawn, and as far as it takes a tap


def lead_chart(game: GameView, at: int) -> Element:
    """A line for each seat, which ends at its real lead. A click anywhere leads to a turn."""
    return _Chart(game).draw(at)


class _Chart:
    def __init__(self, game: GameView) -> None:
        self._game, self._leads, self._turns = game, game.leads or (), turns_taken(game.log)
        money = [player.money for player in game.public_at(len(game.log)).players]
        self._final = [lead(money, seat) for seat in range(len(money))]
        self._xs = across(len(self._leads) + 1)
        self._missed = {each.move: self._leads[each.move] + each.loss for each in game.review or ()}
        self._y = Scale([*self._leads, *self._final, *self._missed.values()], finest=0)

    def draw(self, at: int) -> Element:
        zero, xs = self._y(0), self._xs
        starts = {entry.round: xs[entry.move] for entry in reversed(self._game.log)}
        return chart(
            TITLE,
            "chart leads",
            *axes(self._y, {x: str(round) for round, x in sorted(starts.items())}),
            element("line", x1=xs[0], x2=xs[-1], y1=zero, y2=zero, class_="level"),
            *self._cursor(at),
            *map(self._line, range(len(self._final))),
            *map(self._drop, self._missed),
            *map(self._column, range(len(self._leads))),
            *(self._mark(each.move, each.loss) for each in self._game.review or ()),
        )

    def _cursor(self, at: int) -> Iterator[Element]:
        """A line at the turn that the replay tells of: a costly one to come, or else the last."""
        costly = at in self._missed
        if costly or 0 < at < len(self._leads):
            x = self._xs[at if costly else at - 1]
            yield element("line", x1=x, x2=x, y1=TOP, y2=BOTTOM, class_="cursor")

    def _line(self, seat: int) -> Element:
        own = [move for move, turn in enumerate(self._turns) if turn.seat == seat]
        corners = [(self._xs[move], self._y(self._leads[move])) for move in own]
        x, y = self._xs[-1], self._y(self._final[seat])
        line = element("polyline", points=points([*corners, (x, y)]))
        return element("g", line, element("circle", cx=x, cy=y, r=2.5), class_=f"line seat-{seat}")

    def _drop(self, move: int) -> Element:
        """A costly turn's loss. Its seat's line may rise all the same, by the rivals' mistakes."""
        x, top, bottom = self._xs[move], self._y(self._missed[move]), self._y(self._leads[move])
        look = f"lost seat-{self._turns[move].seat}"
        return element("line", x1=x, x2=x, y1=top, y2=bottom, class_=look)

    def _column(self, move: int) -> Element:
        """The full height of the chart at one turn, since a point is too small to hit."""
        x, half = self._xs[move], (self._xs[1] - self._xs[0]) / 2
        left = max(x - half, self._xs[0])
        return element(
            "rect",
            element("title", f"{self._name(move)}: {signed(self._leads[move])}"),
            x=left,
            y=TOP,
            width=x + half - left,
            height=BOTTOM - TOP,
            data_revisit=move + 1,
        )

    def _mark(self, move: int, loss: int) -> Element:
        x, y = self._xs[move], self._y(self._leads[move])
        return element(
            "g",
            element("title", f"{self._name(move)}: lost about {loss}"),
            element("circle", cx=x, cy=y, r=MARK_REACH, class_="reach"),
            element("circle", cx=x, cy=y, r=MARK),
            class_=f"mark seat-{self._turns[move].seat}",
            data_revisit=move,
        )

    def _name(self, move: int) -> str:
        turn, game = self._turns[move], self._game
        return f"Round {game.log[move].round}, {game.table.seats[turn.seat].name}'s {turn.vehicle}"
