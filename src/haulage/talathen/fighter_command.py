"""A player who is named fighter commander offers the escorts, which is our ruling on T18."""

from haulage.core.refusal import Refusal
from haulage.core.words import counted, listed
from haulage.talathen.books import Books
from haulage.talathen.changes.lasting import in_force
from haulage.talathen.crew import assigning, stand_down
from haulage.talathen.orders import Offer
from haulage.talathen.state import Items, Phase, State

BEFORE_THE_RUNS = (Phase.REPLENISH, Phase.COMMANDERS, Phase.SMUGGLERS)


def may_offer(state: State) -> bool:
    named = state.fighter_commander is not None
    return named and state.phase in BEFORE_THE_RUNS and assigning(state)


def free_fighters(state: State) -> Items:
    """All that could be offered, by squadron."""
    squadrons = in_force(state).squadrons.items()
    return {key: each.fighters for key, each in squadrons if each.free and each.fighters}


def end_vacant_office(books: Books) -> None:
    """With nobody in command, no offer stands and nobody is being asked for a fighter."""
    if books.state.fighter_commander is None:
        runs = {key: run._replace(asked=False) for key, run in books.state.now.runs.items()}
        books.set_now(offered=None, runs=runs)


def offer(books: Books, order: Offer) -> None:
    """Say which fighters may escort in this round, in place of any earlier offer."""
    state, free = books.state, free_fighters(books.state)
    if state.fighter_commander is None:
        raise Refusal("Nobody is fighter commander, so every free squadron can escort.", "T18")
    if not may_offer(state):
        raise Refusal("This round's runs have been launched, so the escorts stand.", "T18")
    for key, count in order.offered.items():
        if count > free.get(key, 0):
            has = counted(free.get(key, 0), "fighter")
            raise Refusal(f"{state.squadrons[key].name} has {has} to spare, not {count}.", "T18")
    books.set_now(offered=order.offered)
    parts = [f"{count} of {state.squadrons[key].name}" for key, count in order.offered.items()]
    what = f"escorts: {listed(parts)}" if parts else "no escorts"
    books.say(
        f"{state.players[state.fighter_commander].name}, as fighter commander, offers {what}."
    )
    stand_down(books)
