"""Logistico for reinforcement learning. The environments need the extra `rl`."""

from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, SupportsIndex, cast

from haulage.adapters.slots import DEFAULT_SLOTS, Observation, fill_slots, slot_count
from haulage.core.files import FilePath
from haulage.core.refusal import Refusal
from haulage.logistico import Move, View
from haulage.logistico.game import load_pack
from haulage.logistico.view import own_turn

if TYPE_CHECKING:
    from haulage.adapters.environment import Environment
    from haulage.adapters.one_seat import OneSeat

__all__ = ["gymnasium_env", "pettingzoo_env", "policy_bot"]

GYMNASIUM_ID = "Logistico-v0"

if find_spec("gymnasium"):  # `gymnasium.make("haulage.adapters:Logistico-v0")` imports this first.
    import gymnasium

    gymnasium.register(GYMNASIUM_ID, "haulage.adapters.one_seat:OneSeat")


def gymnasium_env(
    rivals: Sequence[str] = ("gentle",),
    *,
    seat: int | None = None,
    slots: int = DEFAULT_SLOTS,
    pack: FilePath | None = None,
    rules: Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> "OneSeat":
    """A Gymnasium environment for one seat against built-in bots, with no wrappers.

    With no `seat`, one is drawn for each game. `pack` and `rules` are as for `logistico.new_game`.
    """
    _require("Gymnasium")
    # Only `make` gives an environment its spec, which `check_env` asks for.
    env = gymnasium.make(
        GYMNASIUM_ID,
        rivals=rivals,
        seat=seat,
        slots=slots,
        pack=pack,
        rules=rules,
        render_mode=render_mode,
    )
    return cast("OneSeat", env.unwrapped)


def policy_bot(
    policy: Callable[[Observation], SupportsIndex], slots: int = DEFAULT_SLOTS
) -> Callable[..., Move]:
    """A bot that plays a policy: a function from `gymnasium_env`'s observation to an action."""
    count = slot_count(slots)

    def bot(view: View, seed: int = 0) -> Move:
        own_turn(view)  # which refuses a view whose seat is not due
        filled = fill_slots(view, count)
        return filled.move(policy(filled.observation()))

    return bot


def pettingzoo_env(
    players: int = 4,
    *,
    pack: FilePath | None = None,
    rules: Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> "Environment":
    """A PettingZoo AEC environment. `pack` and `rules` are as for `logistico.new_game`."""
    _require("PettingZoo")
    from haulage.adapters.environment import Environment

    return Environment(load_pack(pack).with_rules(dict(rules or {})), players, render_mode)


def _require(library: str) -> None:
    if not find_spec(library.lower()):
        raise Refusal(f'This needs {library}: in Haulage\'s folder, run pip install ".[rl]".')
