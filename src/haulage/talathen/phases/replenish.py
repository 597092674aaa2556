"""Phase 1: income, production and the deal (T6 to T9)."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.core.words import counted
from haulage.talathen.books import Books, credit_words, item_words, market_name, require_phase
from haulage.talathen.cards import DEALT_DECKS, Deck
from haulage.talathen.effects import resolve
from haulage.talathen.keys import CREDITS, LOCAL, PRODUCTION
from haulage.talathen.orders import Deal, Hands
from haulage.talathen.phases.staff import settle_leftovers
from haulage.talathen.pools import decided
from haulage.talathen.state import STOCKPILE, SUPPLY, Phase, State, market


class Share(NamedTuple):
    """What one market is due from one deck, and what the deck has for it."""

    market: str
    deck: Deck
    boxes: int
    cards: int


def replenish(books: Books, order: Deal) -> None:
    require_phase(books.state, Phase.REPLENISH, "The deal")
    settle_leftovers(books)
    state, pack = books.state, books.state.pack
    income = f"Income brings {credit_words(state.income)} to the treasury."
    books.move({CREDITS: state.income}, SUPPLY, STOCKPILE, income)
    made = f"The production pool gets {item_words(pack, state.manufacturing)}."
    books.move(state.manufacturing, SUPPLY, market(PRODUCTION), made)
    _deal(books, decided(order.hands))
    for contract in state.contracts:
        card = pack.card[contract.card]
        if card.asks is None:
            resolve(books, card.effect, card.name)
    books.set(phase=Phase.COMMANDERS)


def decks(state: State) -> dict[Deck, Counter[str]]:
    """A deck is its cards' copies, less those in play."""
    in_play = Counter[str]()
    for held in state.holdings.values():
        in_play.update(held)
    return {
        deck: Counter({k: c.copies for k, c in state.pack.card.items() if c.deck is deck}) - in_play
        for deck in DEALT_DECKS
    }


def shares(state: State) -> Iterator[Share]:
    """The local supply is served first, then the worlds in the pack's order (T8, T9)."""
    pack = state.pack
    allies = [w.boxes for key, w in pack.diplomatic_world.items() if state.diplomacy[key].supplies]
    markets = {LOCAL: [pack.local, *allies]} | {key: [w.boxes] for key, w in pack.world.items()}
    for deck, cards in decks(state).items():
        left = cards.total()
        for key, boxes in markets.items():
            due = sum(box.of(deck) for box in boxes)
            yield Share(key, deck, due, min(due, left))
            left = max(0, left - due)


def _deal(books: Books, hands: Hands) -> None:
    pack = books.state.pack
    due = list(shares(books.state))
    _require_fair(books.state, hands, due)
    for key, cards in hands.items():
        name, hand = market_name(pack, key), Counter(cards)
        text = f"Dealt to {name}: {item_words(pack, hand)}."
        books.move(hand, SUPPLY, market(key), text, secret=key != LOCAL)
        if key != LOCAL and cards:
            books.set_now(face_up={**books.state.now.face_up, key: cards[0]})
            top = pack.card[cards[0]].name
            books.say(f"{name} has {counted(len(cards), 'card')}, with {top} face up.")
    for share in due:
        if share.cards < share.boxes:
            short = f"{market_name(pack, share.market)} gets {share.cards} of {share.boxes}"
            books.say(f"The {share.deck} deck has run out: {short}.")


def _require_fair(state: State, hands: Hands, due: list[Share]) -> None:
    pack, in_decks = state.pack, decks(state)
    for key, count in Counter(card for cards in hands.values() for card in cards).items():
        card = pack.card[key]
        if count > (left := in_decks.get(card.deck, Counter())[key]):
            raise Refusal(f"This deals {count} × {card.name}, and the decks hold {left}.", "T7")
    for share in due:
        dealt = sum(pack.card[card].deck is share.deck for card in hands.get(share.market, ()))
        if dealt != share.cards:
            cards = counted(share.cards, f"{share.deck} card")
            name = market_name(pack, share.market)
            raise Refusal(f"The deal must give {name} {cards}, not {dealt}.", "T7")
