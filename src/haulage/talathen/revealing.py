"""Turning a world's whole stack face up: after a visit (T24), or by the dial `revealed`."""

from collections.abc import Sequence

from haulage.talathen.books import Books
from haulage.talathen.state import Phase, State, market


def reveal(books: Books, worlds: Sequence[str]) -> None:
    """Show these stacks for the rest of the round. Their events are yet to be turned up."""
    state = books.state
    books.set_now(revealed=state.now.revealed.union(worlds))
    for world in worlds if books.narrated else ():
        if world not in state.now.revealed:
            cards = books.words(dict(sorted(state.at(market(world)).items())))
            books.say(f"{state.pack.world[world].name} is revealed: {cards}.")


def worlds_to_reveal(state: State) -> list[str]:
    """The worlds that a change exposes, once they have stacks. It can only ever say yes."""
    exposed = {*state.now.exposed}
    for dial, subject in state.bends:
        if dial == "revealed":
            exposed.add(subject)
    if not (hidden := exposed - state.now.revealed) or state.phase is Phase.REPLENISH:
        return []
    return [world for world in state.pack.world if world in hidden]
