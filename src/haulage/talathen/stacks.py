"""The GM changes a world's stack. Everyone is told so, but not which card lies face down."""

from haulage.core.refusal import Refusal
from haulage.talathen.books import Books
from haulage.talathen.orders import Plant, Pull
from haulage.talathen.state import SUPPLY, Phase, market


def restack(books: Books, order: Plant | Pull) -> None:
    state, key, stack = books.state, order.card, market(order.world)
    card, world = state.pack.card[key].name, state.pack.world[order.world].name
    if state.phase is Phase.REPLENISH:
        raise Refusal(f"{world} has no stack until the deal.", "T7")
    hidden = order.world not in state.now.revealed
    if isinstance(order, Plant):
        change, source, target = "added to", SUPPLY, stack
    else:
        change, source, target = "taken from", stack, SUPPLY
        if state.now.face_up.get(order.world) == key and state.at(stack).get(key) == 1:
            hidden = False  # A face-down copy would have gone first.
            tops = state.now.face_up.items()
            books.set_now(face_up={at: top for at, top in tops if at != order.world})
    where = f"is {change} the stack at {world}."
    if hidden:
        books.say(f"GM: A face-down card {where} Reason: “{order.reason}”.")
    text = f"{card} {where}" if hidden else f"GM: {card} {where} Reason: “{order.reason}”."
    books.move({key: 1}, source, target, text, secret=hidden)
