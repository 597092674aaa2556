"""What one seat, or a spectator, may know. The only door for the secret cards."""

from dataclasses import dataclass, field

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.logistico.drawing import draw_position
from haulage.logistico.history import PastTurn
from haulage.logistico.pieces import Vehicle
from haulage.logistico.state import Position, State
from haulage.logistico.turn import Turn, begin_turn


@dataclass(frozen=True)
class View(Position):
    seat: int | None
    cards: tuple[str, ...]
    history: tuple[PastTurn, ...] = field(default=(), repr=False)

    @property
    def spent(self) -> tuple[tuple[str, ...], ...]:
        """The bonus cards that each seat has used, which all have seen."""
        return tuple(
            tuple(card for turn in self.history if turn.seat == seat for card in turn.spent)
            for seat in range(len(self.players))
        )

    def _repr_svg_(self) -> str:
        return str(draw_position(self, self.cards))


def view_of(state: State, seat: int | None, history: tuple[PastTurn, ...] = ()) -> View:
    if seat is not None and seat not in range(len(state.players)):
        raise Refusal(f"The seats are 0 to {len(state.players) - 1}; there is no seat {seat!r}.")
    # Copies, so that a careless bot cannot change the game through its view.
    return View(
        pack=state.pack,
        rules_revision=state.rules_revision,
        round=state.round,
        final=state.final,
        due=state.due,
        goods=dict(state.goods),
        demands=dict(state.demands),
        players=tuple(player.copy() for player in state.players),
        seat=seat,
        cards=() if seat is None else state.hands[seat],
        history=history,
    )


def own_turn(view: View) -> Turn:
    """The turn that is due, if it is this viewer's."""
    if view.due and view.due.seat != view.seat:
        raise Refusal(f"It is {view.players[view.due.seat].name}'s turn.", "L10")
    return begin_turn(view, view.cards)


def view_json(view: View) -> Json:
    return {
        "round": view.round,
        "final": view.final,
        "over": view.over,
        "winners": view.winners,
        "due": view.due._asdict() if view.due else None,
        "income": view.income.written(),
        "goods": view.goods,
        "demands": view.demands,
        "players": [
            {"name": player.name, "money": player.money}
            | {vehicle: player.places.get(vehicle) for vehicle in Vehicle}
            | {"cargo": player.cargo, "card_count": player.card_count}
            for player in view.players
        ],
        "seat": view.seat,
        "cards": view.cards,
    }
