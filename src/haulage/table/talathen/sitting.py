"""Who sees and may do what in a Talathen campaign. The host is the GM."""

from collections.abc import Hashable
from dataclasses import dataclass

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.table.sitting import Play
from haulage.table.talathen.binder import Binder
from haulage.table.viewer import Forbidden, Role, Viewer, require_host
from haulage.talathen import GM, Campaign
from haulage.talathen.keys import key_of
from haulage.talathen.notation import write_order
from haulage.talathen.orders import Act, Despair, Order, Reroll, Smuggle
from haulage.talathen.powers import Powers
from haulage.talathen.view_json import view_json

MOST_LINES = 200


@dataclass
class TalathenSitting:
    game: Campaign
    binder: Binder

    def __post_init__(self) -> None:
        self.game.attempts = self.binder.attempts
        self._public: tuple[int, Json] | None = None  # the view, and after how many moves

    @property
    def status(self) -> str:
        return f"Round {self.game.round}: {self.game.phase.label}"

    @property
    def epoch(self) -> Hashable:
        return self.game.round, self.game.phase, self.game.rulings, self.game.edition

    @property
    def seat_due(self) -> None:
        return None

    @property
    def aside(self) -> Json:
        return self.binder.written()

    def name_of(self, viewer: Viewer) -> str | None:
        """The viewer, as the campaign knows them. A seat outlasts an undone `join`."""
        if viewer.role is Role.HOST:
            return GM
        return dict[int | None, str](enumerate(self.game.names)).get(viewer.seat)

    def view(self, viewer: Viewer) -> Json:
        """Players have no secrets from each other, so one view serves all but the GM."""
        if (name := self.name_of(viewer)) == GM:
            return dict(view_json(self.game.view(GM)))
        played = len(self.game.moves)
        if not self._public or self._public[0] != played:
            self._public = played, view_json(self.game.view())
        return self._public[1] | {"viewer": name and key_of(name)}

    def require_mover(self, viewer: Viewer) -> None:
        if self.name_of(viewer) is None:
            raise Forbidden("This link is for watching. Ask the GM for a player's link.")

    def give(self, viewer: Viewer, text: str, order_id: str | None, play: Play) -> None:
        """Play each line. A refusal names its line, and the table then drops the earlier ones."""
        lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        if not 0 < len(lines) <= MOST_LINES:
            raise Refusal(f"Give 1 to {MOST_LINES} orders at once, one to a line.")
        for number, line in lines:
            last = number == lines[-1][0]
            try:
                move = line.strip()
                if viewer.role is not Role.HOST:
                    order = self.game.read(move, self.name_of(viewer))
                    self._require_own(viewer, order, last=last)
                    move = write_order(order)
                play(move, order_id if last else None)
            except Refusal as refusal:
                if len(lines) == 1:
                    raise
                reason = f"No order was given. Line {number}, {quoted(line)}: {refusal.reason}"
                raise type(refusal)(reason, refusal.rule) from None

    def standing_move(self) -> None:
        return None

    def release_record(self, viewer: Viewer) -> None:
        require_host(viewer, "The record shows the face-down cards, so it is the GM's alone.")

    def _require_own(self, viewer: Viewer, order: Order, *, last: bool) -> None:
        if objection := Powers(self.game.view(self.name_of(viewer))).objection(order):
            raise Forbidden(objection)
        if isinstance(order, Act | Smuggle):
            if order.changes and not self.binder.trust.own_pools:
                raise Forbidden("At this table, only the GM changes a pool.")
            typed = None if order.roll is None else not order.roll.faces
        elif isinstance(order, Despair | Reroll):
            typed = None if order.result is None else order.result.typed
        else:
            return
        if typed is None and not last:
            # The refusal of a later line would show the roll, and then take it back.
            raise Refusal("A roll by the table must be the last of a player's orders.")
        if typed is not None and not self.binder.trust.real_dice:
            raise Forbidden("The GM has not allowed real dice here, so let the table roll.")
        if typed is False:
            raise Forbidden("That is how the table writes its own rolls. Type what you rolled.")
