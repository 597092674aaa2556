"""The policies, by name."""

from collections.abc import Callable
from functools import partial

from haulage.bots.talathen import doctrines
from haulage.bots.talathen.adviser import Adviser
from haulage.bots.talathen.doctrines import Fixed
from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.random_play import RandomPlay
from haulage.bots.talathen.routine import Policy
from haulage.bots.talathen.serving import Serving
from haulage.talathen.pack import Pack

ADVISER = "adviser"
ALONE: dict[str, Callable[[Pack, Objective], Policy]] = {  # These pay no heed to requests.
    "random": lambda *_: RandomPlay(),
    "investor": partial(Fixed, doctrines.INVESTOR),
    "industrialist": partial(Fixed, doctrines.INDUSTRIALIST),
    "smuggler": partial(Fixed, doctrines.SMUGGLER),
    "spender": partial(Fixed, doctrines.SPENDER),
    ADVISER: lambda _, objective: Adviser(objective),
}


def _serving(name: str, pack: Pack, objective: Objective) -> Policy:
    return Serving(ALONE[name](pack, objective), objective)


POLICIES = {name: partial(_serving, name) for name in ALONE}
