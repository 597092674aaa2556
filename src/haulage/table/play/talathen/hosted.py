"""Who sees and may do what in a Talathen campaign, and whom it waits for. The host is the GM."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import ClassVar, Self

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.table.play.hosted_game import BotMove, Play
from haulage.table.play.table_state import TableState
from haulage.table.play.talathen import table_orders
from haulage.table.play.talathen.campaign_table import CampaignTable
from haulage.table.play.talathen.extras import Extras
from haulage.table.play.talathen.repeats import must_be_seen, settle_the_same
from haulage.table.play.talathen.reports import Reports
from haulage.table.play.talathen.standing import settle_by_limit, standing_moves
from haulage.table.refusals import Forbidden
from haulage.table.storage.rows import Notice
from haulage.table.storage.viewer import Viewer
from haulage.talathen import GM, Campaign, View
from haulage.talathen.campaign import GAME, from_record
from haulage.talathen.keys import key_of
from haulage.talathen.limits import Limit, read_limited, require_possible, split_limit
from haulage.talathen.notation import LONGEST_ORDER, write_order
from haulage.talathen.orders import Act, Adjustment, Deal, Despair, Next, Order, Reroll, Smuggle
from haulage.talathen.powers import Powers
from haulage.talathen.view_json import view_json

MOST_LINES = 200
GM_ONLY = "That is for the GM."


class HostedTalathen(CampaignTable):
    name: ClassVar[str] = GAME
    bots: ClassVar[Collection[str]] = ()
    can_join: ClassVar[bool] = True
    settings: ClassVar[set[str]] = {"trust", "auto_advance"}

    def __init__(self, game: Campaign, extras: Extras) -> None:
        super().__init__(game, extras)
        self._senders: dict[int, str] = {}  # the token behind each move made since it was loaded
        self._standing: Iterator[str] | None = None  # while they are being played
        self._held = False

    @classmethod
    def open(cls, record: Json, seed: int, extras: Json) -> Self:
        return cls(from_record(record, seed), Extras.model_validate(extras))

    @property
    def seat_names(self) -> list[str | None]:
        names = iter(self.game.names)
        return [key and next(names) for key in self.game.seats]

    @property
    def notices(self) -> list[Notice]:
        undos = (Notice(undo.played, undo.text, undo.at) for undo in self.extras.undos)
        return sorted((*undos, *self.extras.notices), key=lambda notice: notice.at or 0)

    @property
    def status(self) -> str:
        return f"Round {self.game.round}: {self.game.phase.label}"

    @property
    def pack_name(self) -> str:
        return self.game.pack.name

    @property
    def over(self) -> bool:
        return False  # A campaign has no last round.

    @property
    def epoch(self) -> Hashable:
        return self.game.round, self.game.phase, self.game.rulings, self.game.edition

    def awaited(self, seats: Sequence[Viewer]) -> list[int]:
        """The seats of the players who have something open. With none, it waits for the GM."""
        players = {each.player for each in self.agenda}
        return [seat for seat, key in enumerate(self.game.seats) if key and key in players]

    def bot_turn(self, seat: Viewer, seed: int) -> Callable[[], BotMove]:
        raise Refusal("No bot plays a seat in Talathen.")

    def lapse(self, seat: int, play: Play) -> str:
        player = str(self.game.seats[seat])
        with self._standing_moves_held():
            return "they pass" + table_orders.pass_for(self, player, lambda move: play(move, None))

    def standing_move(self) -> str | None:
        if self._held:
            return None
        self._standing = self._standing or standing_moves(self)
        if (move := next(self._standing, None)) is None:
            self._standing = None
        return move

    def host_name(self, seats: Sequence[Viewer]) -> str:
        return "GM"

    def name_of(self, viewer: Viewer) -> str | None:
        """The viewer, as the campaign knows them. A seat outlasts its player."""
        if viewer.is_host:
            return GM
        return dict[int | None, str | None](enumerate(self.seat_names)).get(viewer.seat)

    def view(self, viewer: Viewer) -> View:
        if (name := self.name_of(viewer)) == GM:
            return self.game.view(GM)
        return replace(self.public_view, viewer=name and key_of(name))

    def round_report(self, round: int) -> Callable[[], list[str]]:
        return partial(Reports(self).for_channel, round)

    def asked_of(self, seats: Sequence[int | None]) -> str:
        players = [key for seat, key in enumerate(self.game.seats) if key and seat in seats]
        theirs = [each.text for each in self.agenda if each.player in players]
        return " ".join(f"{text}." for text in (self.status, *theirs))

    def api_view(self, viewer: Viewer) -> Json:
        left = table_orders.waiting_orders(self)
        return dict(view_json(self.view(viewer))) | {
            "passed": list(self.passed),
            "left_orders": {key: each.words(self.public_view) for key, each in left.items()},
            "auto_advance": self.extras.auto_advance,
        }

    def why_stale(self, viewer: Viewer, text: str, missed: int) -> str | None:
        if not missed or (name := self.name_of(viewer)) is None:
            return None
        latest = list(enumerate(self.game.moves))[-missed:]
        others = [
            move for n, move in latest if self._senders.get(n) != viewer.token or must_be_seen(move)
        ]
        lines, view = text.split("\n", MOST_LINES), self.view(viewer)
        if others and any(table_orders.settles_by_passing(view, line) for line in lines):
            return "A pass would now settle something that you may not have seen"
        unseen, powers = self._read(others, GM), Powers(view)
        for order in self._read(lines, name) if unseen else ():
            # Only an order of the viewer's own, or a guess would find out the GM's secret ones.
            if any(settle_the_same(order, each) for each in unseen) and not powers.objection(order):
                return "Another order has just settled that"
        return None

    def submit(self, viewer: Viewer, text: str, order_id: str | None, play: Play) -> None:
        """Play each line. A refusal names its line, and the table then drops the earlier ones."""
        if self.name_of(viewer) is None:
            raise Forbidden("This link is for watching. Ask the GM for a player's link.")
        lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        if not 0 < len(lines) <= MOST_LINES:
            raise Refusal(f"Give 1 to {MOST_LINES} orders at once, one to a line.")
        ids = iter([order_id])  # One move bears it, which tells that the request was played.

        def send(move: str) -> None:
            self._senders[self.played] = viewer.token
            play(move, next(ids, None))

        for number, line in lines:
            try:
                with self._standing_moves_held():
                    self._give(viewer, line.strip(), send, last=number == lines[-1][0])
            except Refusal as refusal:
                if len(lines) == 1:
                    raise
                reason = f"No order was given. Line {number}, {quoted(line)}: {refusal.reason}"
                raise type(refusal)(reason, refusal.rule) from None
        if move := self.standing_move():
            play(move, next(ids, None))  # The table goes on to the others.

    def why_withhold_record(self, viewer: Viewer) -> str | None:
        if viewer.is_host:
            return None
        return "The record shows the face-down cards, so it is the GM's alone."

    def record_notice(self) -> None:
        return None

    def opening_warnings(self) -> list[str]:
        if self.extras.trust.real_dice or not any(_typed(s.order) for s in self.game.steps()):
            return []
        return [
            "This campaign has used real dice, but here only you may enter them. "
            "To let the players, open Menu, and then Rulings, pack and dice."
        ]

    @contextmanager
    def _standing_moves_held(self) -> Iterator[None]:
        """Let no standing move come between the moves of one request."""
        self._held = True
        try:
            yield
        finally:
            self._held = False

    def _give(self, viewer: Viewer, line: str, play: Callable[[str], None], *, last: bool) -> None:
        verb, rest = [*line.split(maxsplit=1), ""][:2]
        if verb.lower() in table_orders.USAGES and len(line) > LONGEST_ORDER:
            raise Refusal(f"This order is longer than {LONGEST_ORDER} characters.")
        match verb.lower():
            case "pass" if not (last or viewer.is_host):
                raise Refusal("A pass must be the last of a player's orders.")  # It may roll.
            case "pass":
                table_orders.give_pass(self, self.view(viewer), rest, play)
            case "leave" if not rest:
                raise Refusal('ACTION is missing. Write it like "leave invest, and pay up to 4".')
            case "leave":
                table_orders.leave(self, self.view(viewer), *self._read_own(viewer, rest))
            case "withdraw":
                table_orders.withdraw(self, self.view(viewer), rest)
            case _:
                self._play_order(viewer, line, play, last=last)

    def _play_order(
        self, viewer: Viewer, line: str, play: Callable[[str], None], *, last: bool
    ) -> None:
        order, limit = self._read_own(viewer, line)
        if not viewer.is_host:
            self._require_own(viewer, order, last=last)
        if isinstance(order, Act) and limit:
            require_possible(self.public_view, order.action, limit)
        play(write_order(order))
        self.note_order(viewer.seat, order)
        if isinstance(order, Act) and limit:
            for move in settle_by_limit(self, order.officer, limit):
                play(move)
        if not isinstance(order, Adjustment):
            self.extras.just_undone = False
            if not isinstance(order, Deal | Next):
                self.extras.attended = self.game.draw_round
        if viewer.seat is not None and self.extras.passes:
            self.set_passed(str(self.game.seats[viewer.seat]), ())

    def _read_own(self, viewer: Viewer, line: str) -> tuple[Order, Limit | None]:
        action, clause = split_limit(line)
        read = partial(self.game.read, viewer=self.name_of(viewer))
        return (
            read_limited(action, clause, self.view(viewer), read) if clause else (read(line), None)
        )

    def _read(self, lines: Iterable[str], name: str) -> list[Order]:
        """The orders among these lines that can be read just now."""
        orders = []
        for line in lines:
            with suppress(Refusal):
                orders.append(self.game.read(split_limit(line.strip())[0], name))
        return orders

    def _require_own(self, viewer: Viewer, order: Order, *, last: bool) -> None:
        if objection := Powers(self.view(viewer)).objection(order):
            raise Forbidden(objection)
        if isinstance(order, Act | Smuggle) and order.changes and not self.extras.trust.own_pools:
            raise Forbidden("At this table, only the GM changes a pool.")
        if not isinstance(order, Act | Smuggle | Despair | Reroll):
            return
        typed = _typed(order)
        if typed is None and not last:
            # The refusal of a later line would show the roll, and then take it back.
            raise Refusal("A roll by the table must be the last of a player's orders.")
        if typed is not None and not self.extras.trust.real_dice:
            raise Forbidden("The GM has not allowed real dice here, so let the table roll.")
        if typed is False:
            raise Forbidden("That is how the table writes its own rolls. Type what you rolled.")


State = TableState[HostedTalathen]


def _typed(order: Order) -> bool | None:
    """Whether the order's roll was made with real dice. None if it holds no roll."""
    if isinstance(order, Act | Smuggle) and order.roll is not None:
        return not order.roll.faces
    if isinstance(order, Despair | Reroll) and order.result is not None:
        return order.result.typed
    return None
