"""Logistico for other frameworks. `pettingzoo_env` needs the extra `rl`."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING

from haulage.core.files import FilePath
from haulage.core.refusal import Refusal
from haulage.logistico.game import load_pack

if TYPE_CHECKING:
    from haulage.adapters.environment import Environment

__all__ = ["pettingzoo_env"]


def pettingzoo_env(
    players: int = 4,
    *,
    pack: FilePath | None = None,
    rules: Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> "Environment":
    """A PettingZoo AEC environment. `pack` and `rules` are as for `logistico.new_game`."""
    if not find_spec("pettingzoo"):
        raise Refusal('This needs PettingZoo: in Haulage\'s folder, run pip install ".[rl]".')
    from haulage.adapters.environment import Environment

    return Environment(load_pack(pack).with_rules(dict(rules or {})), players, render_mode)
