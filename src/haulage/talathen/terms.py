"""Contracts and assets: the cards that stay in play, and how they begin and end (T25)."""

from haulage.core.refusal import Refusal
from haulage.core.words import counted
from haulage.talathen.books import Books
from haulage.talathen.card_words import changes_words
from haulage.talathen.cards import Card, Kind
from haulage.talathen.changes.subjects import picked, picks, subjects_of, target_names
from haulage.talathen.changes.words import change_words
from haulage.talathen.effects import remind, resolve
from haulage.talathen.orders import Cancel, Sign
from haulage.talathen.state import ASSETS, CONTRACTS, SUPPLY, Held, Phase, Place, State, Targets

MOST_ASSETS = 200  # with the events that last


def place_of(card: Card) -> Place:
    return ASSETS if card.lasts else CONTRACTS


def last_round(state: State, held: Held) -> int | None:
    """The end of a term. An asset's counts the round of its purchase; a contract's does not."""
    card = state.pack.card[held.card]
    return None if card.term is None else held.bought + card.term - card.lasts


def copies_held(state: State, key: str) -> list[Held]:
    """The copies of a contract or an asset that are in play, the oldest first."""
    copies = [held for held in (*state.contracts, *state.assets) if held.card == key]
    if not copies:
        name = state.pack.card[key].name
        raise Refusal(f"{name} is not among the running contracts or the assets.", "T25")
    return copies


def no_room_for(state: State, card: Card) -> str | None:
    """Why a card cannot be laid out, if that is so."""
    full = len(state.assets) >= MOST_ASSETS and card.lasts
    return f"At most {MOST_ASSETS} assets and events are in force at once." if full else None


def require_room_for(state: State, card: Card) -> None:
    if reason := no_room_for(state, card):
        raise Refusal(reason)


def begin(books: Books, card: Card, round: int, targets: Targets, *, anew: bool = True) -> None:
    """Enter a card that has been laid out. Only if it begins `anew` does anything happen once."""
    held = Held(card.key, round, tuple(each for each in targets if each.need in card.needs))
    part = place_of(card).kind
    books.set(**{part: (*getattr(books.state, part), held)})
    if card.lasts and books.narrated:
        _announce(books, card, held)
    if anew:
        resolve(books, card.signing, card.name, held.targets)
    if anew and card.lasts and card.effect and card.effect.gm:
        remind(books, f"{card.name}: {card.effect.gm}")


def end(books: Books, held: Held, text: str) -> None:
    place = place_of(books.state.pack.card[held.card])
    others = list(getattr(books.state, place.kind))
    others.remove(held)
    books.set(**{place.kind: tuple(others)})
    books.move({held.card: 1}, place, SUPPLY, text)


def end_terms(books: Books) -> None:
    """End all whose last round is past. A contract's penalty may skip rounds, and so end more."""
    while held := _overdue(books.state):
        card = books.state.pack.card[held.card]
        end(books, held, f"{card.name} has run its term.")
        resolve(books, card.otherwise, card.name, held.targets)


def sign(books: Books, order: Sign) -> None:
    """Start a contract or an asset for the GM. A contract first acts at the next deal."""
    state, card = books.state, books.state.pack.card[order.card]
    if card.kind is not Kind.CONTRACT and not card.lasts:
        raise Refusal(f"{card.name} is not a contract or an asset.", "T25")
    latest = state.round - (state.phase is Phase.REPLENISH and not card.lasts)
    bought = latest if order.round is None else order.round
    if bought > latest:
        raise Refusal(f"{card.name} can have been bought in round {latest} at the latest.", "T25")
    if (last := last_round(state, Held(order.card, bought))) is not None and last < state.round:
        raise Refusal(f"{card.name} would have ended with round {last}.", "T25")
    require_room_for(state, card)
    targets = picked(card, picks(card), order.targets)
    runs = f"The {card.kind} {card.name} runs from round {bought + (not card.lasts)}"
    books.move({order.card: 1}, SUPPLY, place_of(card), f"GM: {runs}. Reason: “{order.reason}”.")
    begin(books, card, bought, targets, anew=order.round is None)


def cancel(books: Books, order: Cancel) -> None:
    copies, name = copies_held(books.state, order.card), books.state.pack.card[order.card].name
    if (number := order.copy or 1) > len(copies):
        raise Refusal(f"The command has {counted(len(copies), 'copy', 'copies')} of {name}.")
    end(books, copies[number - 1], f"The GM cancels {name}. Reason: “{order.reason}”.")


def _overdue(state: State) -> Held | None:
    for held in (*state.assets, *state.contracts):
        if (last := last_round(state, held)) is not None and last < state.round:
            return held
    return None


def _announce(books: Books, card: Card, held: Held) -> None:
    state, last = books.state, last_round(books.state, held)
    until = "for good" if last is None else f"through round {last}"
    changes = card.effect.lasting if card.effect else ()
    names = target_names(state, held.targets)
    does = changes_words(state.pack, changes, names)
    books.say(f"{card.name} is in force {until}{f': {does}' if does else '.'}")
    for change in changes:
        try:
            subjects_of(state, change, held.targets)
        except Refusal as refusal:
            words = change_words(state.pack, change, names)
            books.say(f"{card.name} cannot bring about “{words}”. {refusal.reason}")
