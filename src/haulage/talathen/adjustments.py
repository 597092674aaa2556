"""The GM's adjustments: the rest of the campaign, entered at any time with a reason."""

from typing import assert_never

from haulage.core.refusal import Refusal
from haulage.core.words import spoken
from haulage.talathen import orders, terms
from haulage.talathen.books import Books, require_phase
from haulage.talathen.changes.lasting import with_pack
from haulage.talathen.changes.turning import adjust_dial
from haulage.talathen.crew import require_posts_allowed
from haulage.talathen.enlisting import discharge, enlist
from haulage.talathen.packing import repack, revise
from haulage.talathen.rules import Rulings
from haulage.talathen.stacks import restack
from haulage.talathen.state import Phase


def adjust(books: Books, order: orders.Adjustment) -> None:
    match order:
        case orders.Adjust():
            adjust_dial(books, order)
        case orders.Join() | orders.Recruit() | orders.Acquire() | orders.Muster():
            enlist(books, order)
        case orders.Remove() | orders.Dismiss() | orders.Scrap() | orders.Disband():
            discharge(books, order)
        case orders.Sign():
            terms.sign(books, order)
        case orders.Cancel():
            terms.cancel(books, order)
        case orders.Plant() | orders.Pull():
            restack(books, order)
        case orders.Repack():
            repack(books, order)
        case orders.Revise():
            revise(books, order)
        case orders.Switch(ruling, setting):
            _switch(books, ruling, setting)
        case orders.Done(number):
            _tick_off(books, number)
        case _:
            assert_never(order)


def _switch(books: Books, ruling: str, setting: object) -> None:
    require_phase(books.state, Phase.REPLENISH, "Switching a ruling")
    books.state = with_pack(books.state, books.state.base_pack.with_rulings({ruling: setting}))
    require_posts_allowed(books.state)
    books.say(f"GM's ruling. {Rulings.model_fields[ruling].description}: {spoken(setting)}.")


def _tick_off(books: Books, number: int) -> None:
    reminders = dict(books.state.reminders)
    if number not in reminders:
        raise Refusal(f"There is no open reminder {number}.")
    books.say(f"The GM has applied reminder {number}. {reminders.pop(number)}")
    books.set(reminders=reminders)
