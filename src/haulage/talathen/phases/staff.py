"""Phase 5: the chief of staff, who then holds his cards until the next deal (T27 to T29)."""

from itertools import islice
from typing import assert_never

from haulage.core.refusal import Refusal
from haulage.talathen.books import Books, require_held, require_phase
from haulage.talathen.changes.subjects import picked
from haulage.talathen.effects import resolve
from haulage.talathen.keys import CREDITS
from haulage.talathen.orders import Discard, Hand, Keep, Spend, StaffOrder, Stock
from haulage.talathen.state import STAFF, STOCKPILE, SUPPLY, Items, Phase, Place, purse

MOST_EFFECTS_AT_ONCE = 100


def supply(books: Books, order: StaffOrder) -> None:
    match order:
        case Hand(items, player):
            _hand_over(books, items, player, STAFF)
        case Stock(items, player):
            _hand_over(books, items, player, STOCKPILE)
        case Spend():
            _spend(books, order)
        case Keep(items):
            _release(books, items, keep=True)
        case Discard(items):
            _release(books, items, keep=False)
        case _:
            assert_never(order)


def empty_hands(books: Books) -> None:
    """Move rich players' cards to the stockpile: they keep none between rounds (T28)."""
    for player in books.state.players:
        if cards := books.state.cards_at(purse(player)):
            _hand_over(books, cards, player, STOCKPILE)


def clear_leftovers(books: Books) -> None:
    """Clear away what the chief of staff has not used (T29)."""
    if leftovers := books.state.at(STAFF):
        _release(books, leftovers, keep=books.state.pack.rulings.keep_leftovers)


def _hand_over(books: Books, items: Items, player: str | None, target: Place) -> None:
    state = books.state
    require_phase(state, Phase.STAFF, "Handing over")
    if player and CREDITS in items:
        raise Refusal('A player\'s own credits go to the treasury, with "donate".', "T28")
    source = purse(player) if player else STOCKPILE
    require_held(state, source, items, "T28" if player else "T27")
    giver = state.players[player].name if player else "The command"
    taker = "the chief of staff" if target == STAFF else "the stockpile"
    books.move(items, source, target, f"{giver} hands {books.words(items)} to {taker}.")


def _spend(books: Books, order: Spend) -> None:
    pack, items, chosen = books.state.pack, order.items, iter(order.targets)
    require_held(books.state, STAFF, items, "T29")
    acting = {
        key: count for key, count in items.items() if key != CREDITS and pack.card[key].effect
    }
    if sum(acting.values()) > MOST_EFFECTS_AT_ONCE:
        raise Refusal(f"Spend at most {MOST_EFFECTS_AT_ONCE} cards with an effect in one order.")
    text = f"The chief of staff spends {books.words(items)}: “{order.note}”."
    books.move(items, STAFF, SUPPLY, text)
    for key, count in acting.items():
        card = pack.card[key]
        for _ in range(count):
            keys = list(islice(chosen, len(card.needs)))
            targets = picked(card, card.needs, keys) if keys else ()
            resolve(books, card.effect, card.name, targets)


def _release(books: Books, items: Items, *, keep: bool) -> None:
    require_held(books.state, STAFF, items, "T29")
    fate = "returns to the stockpile" if keep else "gives up, unspent"
    text = f"The chief of staff {fate}: {books.words(items)}."
    books.move(items, STAFF, STOCKPILE if keep else SUPPLY, text)
