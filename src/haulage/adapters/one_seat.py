"""Logistico as a Gymnasium environment, in which an action is a whole turn of one seat."""

from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Env, spaces

from haulage import catalog
from haulage.adapters.features import Features, Summary, summary_of
from haulage.adapters.observation import LARGEST, observe
from haulage.adapters.rendering import RENDER_MODES, known_render_mode, log_text
from haulage.adapters.slots import (
    DEFAULT_SLOTS,
    Observation,
    Slots,
    fill_slots,
    slot_count,
    whole_number,
)
from haulage.core.files import FilePath
from haulage.core.refusal import Refusal
from haulage.logistico.game import dealt, load_pack
from haulage.logistico.notation import Move

Info = dict[str, Any]


class OneSeat(Env[Observation, SupportsIndex]):
    """One seat's game against built-in bots. The reward is the change in its money."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 (as `Env` has it)
    feature_names = Features._fields
    summary_names = Summary._fields

    def __init__(
        self,
        rivals: Sequence[str] = ("gentle",),
        *,
        seat: int | None = None,
        slots: int = DEFAULT_SLOTS,
        pack: FilePath | None = None,
        rules: Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        is_list = isinstance(rivals, Sequence) and not isinstance(rivals, str)
        if not (is_list and all(isinstance(name, str) for name in rivals)):
            raise Refusal('Give the rivals as a list of names, such as ["gentle", "greedy"].')
        self.render_mode = known_render_mode(render_mode)
        self._rivals = [catalog.bot(name) for name in rivals]
        seats = range(len(rivals) + 1)
        self._seats = seats if seat is None else [whole_number(seat, seats, "The seat")]
        self._pack = load_pack(pack).with_rules(dict(rules or {}))
        # This deal is never played. It tries the settings, and gives the board's size.
        self.game = dealt(self._pack, [f"player_{number}" for number in seats], 0)
        self._slots = Slots(self.game.view(0), slot_count(slots), ())
        self._rendered_from = 0
        self.action_space = spaces.Discrete(self._slots.count)
        self.observation_space: spaces.Space[Any] = spaces.Dict(
            candidates=_numbers(self._slots.count, len(self.feature_names)),
            action_mask=spaces.Box(0, 1, (self._slots.count,), np.int8),
            summary=_numbers(len(self.summary_names)),
            board=_numbers(len(observe(self._slots.view, None))),
        )

    @property
    def moves(self) -> tuple[Move, ...]:
        """The candidates, by slot."""
        return self._slots.moves

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start a game. With a seed, the deal is `new_game`'s, and later resets follow from it."""
        super().reset(seed=seed)
        deal_seed, self._rivals_seed = self.np_random.integers(2**63, size=2).tolist()
        self._seat = int(self.np_random.choice(self._seats))
        self.game = dealt(self._pack, self.game.names, deal_seed if seed is None else seed)
        self._rendered_from = 0
        self._await_turn()
        return self._slots.observation(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if not self.moves:
            raise Refusal("No game is under way. Call reset() to start one.")
        move, money = self._slots.move(action), summary_of(self._slots.view).money
        self._rendered_from = len(self.game.moves)
        self.game.play(move)
        self._await_turn()
        info = self._info()
        return self._slots.observation(), float(info["money"] - money), self.game.over, False, info

    def render(self) -> Any:
        """What the last step did, with the rivals' turns."""
        return log_text(self.game.log()[self._rendered_from :]) if self.render_mode else None

    def _await_turn(self) -> None:
        """Let the rivals play until the seat is due, or the game is over."""
        while (due := self.game.seat) not in (self._seat, None):
            rival = self._rivals[due if due < self._seat else due - 1]
            self.game.play(rival(self.game.view(due), self._rivals_seed))
        self._slots = fill_slots(self.game.view(self._seat), self._slots.count)

    def _info(self) -> Info:
        view, seat = self._slots.view, self._seat
        summary = summary_of(view)
        deliveries = sum(len(turn.deliveries) for turn in view.history if turn.seat == seat)
        return {
            "seat": seat,
            "money": summary.money,
            "lead": summary.lead,
            "deliveries": deliveries,
        }


def _numbers(*shape: int) -> spaces.Box:
    return spaces.Box(-LARGEST, LARGEST, shape, np.float32)
