"""Upkeep: what an asset or a running contract takes at each deal."""

from haulage.talathen.books import Books
from haulage.talathen.cards import Card
from haulage.talathen.changes.lasting import in_force, rebent
from haulage.talathen.effects import upkeep_of
from haulage.talathen.keys import CREDITS
from haulage.talathen.state import STOCKPILE, SUPPLY, Held, Items, State, less, plus
from haulage.talathen.terms import end


def end_unaffordable_assets(books: Books) -> None:
    """End the assets whose upkeep cannot be paid, before they count for the income or the deal."""
    while held := _first_unaffordable(books.state):
        card = books.state.pack.card[held.card]
        end(books, held, f"{card.name} ends, since {_unpaid_words(books, card)}.")
        books.state = rebent(books.state)


def pay_upkeep(books: Books, card: Card) -> bool:
    """Pay the whole of a card's upkeep or none of it, and tell which."""
    if not (due := upkeep_of(card)):
        return True
    if less(due, books.state.at(STOCKPILE)):
        books.say(f"{card.name} does nothing this round, since {_unpaid_words(books, card)}.")
        return False
    books.move(due, STOCKPILE, SUPPLY, f"{card.name} takes its upkeep of {books.words(due)}.")
    return True


def _first_unaffordable(state: State) -> Held | None:
    """The oldest asset that the stockpile and the coming income leave unpaid."""
    owing = [(held, due) for held in state.assets if (due := upkeep_of(state.pack.card[held.card]))]
    if not owing:
        return None
    means: Items = plus(state.at(STOCKPILE), {CREDITS: in_force(state).income})
    for held, due in owing:
        if less(due, means):
            return held
        means = less(means, due)
    return None


def _unpaid_words(books: Books, card: Card) -> str:
    return f"its upkeep of {books.words(upkeep_of(card))} cannot be paid"
