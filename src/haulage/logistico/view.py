"""What one seat, or a spectator, may know. The only door for the secret cards."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.logistico.drawing import draw_position
from haulage.logistico.history import History, spent_cards
from haulage.logistico.notation import Move
from haulage.logistico.options import objection, written_steps
from haulage.logistico.partial_turns import PartialTurns
from haulage.logistico.pieces import Vehicle
from haulage.logistico.referee import RULES_REVISION
from haulage.logistico.state import Hand, Hands, Position, State, copied_fields, public_part
from haulage.logistico.turn import Turn, begin_turn

if TYPE_CHECKING:
    from haulage.logistico.game import Game


@dataclass(frozen=True)
class View(Position):
    """A position and the turns that led to it, with the cards of one seat or of none.

    Views of one position are equal however it was reached, so a cache of anything that depends on
    the `history` must have that in its key too.
    """

    seat: int | None
    cards: Hand
    # Optional, since programs that were written before these existed build views without them.
    rules_revision: int = field(default=RULES_REVISION, kw_only=True, repr=False)
    history: History = field(default=(), kw_only=True, repr=False, compare=False)

    @property
    def spent(self) -> Hands:
        """The bonus cards that each seat has used, which all have seen."""
        return spent_cards(self.history, len(self.players))

    def steps(self, so_far: Move | str = "") -> list[str]:
        """Every step that the referee accepts after `so_far`, in this seat's turn."""
        if not so_far and (self.over or is_preview(self)):
            return []
        return written_steps(self._partial_turns.after(so_far))

    def can_end(self, so_far: Move | str) -> bool:
        """Whether these steps are a whole turn. An illegal one raises a `Refusal`."""
        return objection(self._partial_turns.after(so_far)) is None

    def sample(self, seed: int = 0) -> "Game":
        """A game in this position, with the hidden cards drawn from those that may be there."""
        from haulage.logistico.samples import sample  # A game makes views, so it imports this.

        return sample(self, seed)

    @cached_property
    def _partial_turns(self) -> PartialTurns:
        require_unplayed_turn(self)
        # Not begun in the view itself, which would leave a cycle for the garbage collector.
        return PartialTurns(begin_turn(public_part(self), self.cards))

    def __getstate__(self) -> dict[str, object]:
        """The fields, without what is cached."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def _repr_svg_(self) -> str:
        return str(draw_position(self, self.cards))


def view_of(state: State, seat: int | None, history: History = ()) -> View:
    if seat is not None and seat not in range(len(state.players)):
        raise Refusal(f"The seats are 0 to {len(state.players) - 1}; there is no seat {seat!r}.")
    pack, revision, round, final, due, goods, demands, players = copied_fields(state)
    table = pack, round, final, due, goods, demands, players
    cards = () if seat is None else state.hands[seat]
    return View(*table, seat, cards, rules_revision=revision, history=history)


def is_preview(view: View) -> bool:
    """Whether the turn that is due has been played, and has yet to be passed on."""
    if not view.history:
        return False
    last = view.history[-1]
    return (last.seat, last.vehicle) == view.due and last.round == view.round


def own_turn(view: View) -> Turn:
    """The turn that is due, if it is this viewer's."""
    _require_own_turn(view)
    return begin_turn(view, view.cards)


def require_unplayed_turn(view: View) -> None:
    """Refuse what `own_turn` does, and a preview too, whose vehicle would move a second time."""
    _require_own_turn(view)
    if is_preview(view):
        raise Refusal("A preview's turn has been played. To play on, take its sample().")


def _require_own_turn(view: View) -> None:
    if not isinstance(view, View):
        kind = type(view).__name__
        raise Refusal(f"This needs a view, such as game.view(game.seat) gives, not {kind}.")
    if view.due and view.due.seat != view.seat:
        raise Refusal(f"It is {view.players[view.due.seat].name}'s turn.", "L10")
    if view.due and view.due.vehicle not in view.players[view.due.seat].places:  # in a preview
        raise Refusal(f"You have sold your {view.due.vehicle}.", "L20")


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
        "spent": view.spent,
        "history": [
            {"round": turn.round, "seat": turn.seat, "vehicle": turn.vehicle, "move": turn.notation}
            for turn in view.history
        ],
    }
