"""Games made from a view, by guessing the cards that it hides."""

from operator import add
from random import Random

from haulage.core.chance import Chance
from haulage.core.event import LogEntry
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.logistico.game import Game
from haulage.logistico.hidden_cards import HiddenCards
from haulage.logistico.history import History, spent_cards
from haulage.logistico.pieces import Vehicle
from haulage.logistico.referee import apply
from haulage.logistico.round import pass_on
from haulage.logistico.setup import Setup
from haulage.logistico.state import State, with_hands
from haulage.logistico.view import View, is_preview


def sample(view: View, seed: int) -> Game:
    hands = HiddenCards(view).draw(Random(Chance.seeded(seed).number()))
    state = with_hands(view, hands)
    if view.due and is_preview(view):
        state, _ = pass_on(state, view.due)
    return Sample(state, view.history)


class Sample(Game):
    """The whole game as it would have gone, had the guessed cards been dealt at its start.

    The guess fits every move so far. So nothing is replayed until a log or a record is wanted.
    """

    def __init__(self, state: State, history: History) -> None:
        self._state = state
        self._dealt = tuple(map(add, spent_cards(history, len(state.hands)), state.hands))
        self._history = history
        self._moves = tuple([turn.notation for turn in history])
        self._log = ()  # of the latest moves only, until `log` is called

    def log(self) -> tuple[LogEntry, ...]:
        untold = self._history[: len(self._history) - len(self._log)]
        earlier = (
            LogEntry(number, turn.round, apply(self._state_after(number), turn.move)[1])
            for number, turn in enumerate(untold)
        )
        self._log = (*earlier, *self._log)
        return self._log

    def record(self) -> Json:
        opening = self._state_after(0)
        try:
            game = Game(opening.pack, _setup_of(opening), opening.rules_revision)
            for move in self._moves:
                game.play(move)
            if game._state == self._state:
                return game.record()
        except Refusal:
            pass
        raise Refusal("This sample has no record: its moves do not lead to the view that it is of.")


def _setup_of(opening: State) -> Setup:
    players = [
        {"name": player.name, "money": player.money, "cards": hand, "cargo": player.cargo}
        | {vehicle.value: player.places.get(vehicle) for vehicle in Vehicle}
        for player, hand in zip(opening.players, opening.hands, strict=True)
    ]
    table = {"goods": opening.goods, "demands": opening.demands, "players": players}
    return Setup.read({"round": opening.round, "final": opening.final, **table})
