"""Orders that settle the same thing. The GM may act for anyone, so two people can both press."""

from dataclasses import replace

from haulage.talathen import orders
from haulage.talathen.orders import Order


def settle_the_same(one: Order, other: Order) -> bool:
    return _matter(one) == _matter(other)


def must_be_seen(move: str) -> bool:
    """Whether even its own sender must see this move before answering, as from a second tab.

    A reroll brings a new result, and a second one on the same sight would cost another fighter.
    """
    return move.startswith("reroll ")


def _matter(order: Order) -> object:
    """An order, less what its giver or the table may have filled in differently."""
    match order:
        case (
            orders.Reroll(smuggler)
            | orders.Accept(smuggler)
            | orders.Refuse(smuggler)
            | orders.Ask(smuggler)
        ):
            return "despair die", smuggler
        case orders.Pay(officer) | orders.Decline(officer) | orders.Produce(officer=officer):
            return "choice", officer
        case orders.Act():
            return replace(order, changes=(), roll=None)
        case orders.Buy():
            return replace(order, price=None)
        case orders.Spend():
            return replace(order, note="")
    return order
