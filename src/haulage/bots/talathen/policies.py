"""The policies, by name."""

from collections.abc import Callable
from functools import partial

from haulage.bots.talathen import doctrines
from haulage.bots.talathen.adviser import Adviser
from haulage.bots.talathen.doctrines import Fixed
from haulage.bots.talathen.routine import Policy
from haulage.bots.talathen.whim import Whim
from haulage.bots.talathen.yardstick import Yardstick
from haulage.core.refusal import Refusal
from haulage.core.words import listed, quoted, suggestion
from haulage.talathen.pack import Pack

ADVISER = "adviser"
POLICIES: dict[str, Callable[[Pack, Yardstick], Policy]] = {
    "random": lambda *_: Whim(),
    "investor": partial(Fixed, doctrines.INVESTOR),
    "industrialist": partial(Fixed, doctrines.INDUSTRIALIST),
    "smuggler": partial(Fixed, doctrines.SMUGGLER),
    "spender": partial(Fixed, doctrines.SPENDER),
    ADVISER: Adviser,
}


def known_policy(name: str) -> str:
    if name not in POLICIES:
        advice = suggestion(name, POLICIES) or f" The policies are {listed(POLICIES)}."
        raise Refusal(f"There is no policy {quoted(name)}.{advice}")
    return name
