"""Naming the cards that have made a roll too large to be made."""

from collections import Counter

from haulage.core.refusal import Refusal
from haulage.core.words import quoted, some_of
from haulage.talathen.cards import RollKind
from haulage.talathen.changes.lasting import in_force
from haulage.talathen.orders import Act, Order, Smuggle
from haulage.talathen.pools import MOST_ROLLED, mental_pool, smuggling_pool
from haulage.talathen.state import State

MOST_NAMED = 5


def refuse_large_pool(state: State, order: Order) -> None:
    """Refuse a roll of too many dice. At the table the GM takes some off, but the lab is no GM."""
    match order:
        case Act(action, officer):
            kind, pool, support = RollKind.MENTAL, mental_pool(state, officer, action), 0
        case Smuggle(smuggler):
            kind, support = RollKind.SMUGGLING, len(in_force(state).now.support.dice)
            pool = smuggling_pool(state, smuggler, state.now.runs[smuggler].world)
        case _:
            return
    if len(pool.dice) <= MOST_ROLLED:
        return
    sources = _lenders(state, kind)
    if support:
        helped = _lenders(state, RollKind.MENTAL)
        behind = f", whose roll had {some_of(helped, MOST_NAMED)}" if helped else ""
        sources.append(f"{support} from the Director's support{behind}")
    lent = f", with {some_of(sources, MOST_NAMED)}" if sources else ""
    raise Refusal(
        f"In round {state.round} of a campaign, a {kind} roll came to "
        f"{len(pool.dice)} dice{lent}. The most is {MOST_ROLLED}. "
        "Give such cards fewer dice, fewer copies or a higher cost, and playtest again.",
        "T3",
    )


def _lenders(state: State, kind: RollKind) -> list[str]:
    """What adds dice to this round's rolls of a kind, the most first."""
    dice = Counter[str]()
    for edge in state.edges:
        if edge.kind is kind and edge.round == state.round:
            dice[edge.source] += len(edge.dice.dice)
    return [f"{count} from {quoted(source)}" for source, count in dice.most_common()]
