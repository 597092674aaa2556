"""Phase 1: income, production and the deal (T6 to T9)."""

from collections.abc import Mapping
from functools import reduce
from itertools import chain

from haulage.core.refusal import Refusal
from haulage.core.words import counted
from haulage.talathen.books import Books, Stacked, credit_words, market_name, require_phase
from haulage.talathen.cards import DEALT_DECKS, Deck
from haulage.talathen.changes.lasting import in_force
from haulage.talathen.effects import resolve
from haulage.talathen.keys import CREDITS, LOCAL, PRODUCTION
from haulage.talathen.orders import Deal, Hands
from haulage.talathen.pack import Pack
from haulage.talathen.phases.staff import clear_leftovers
from haulage.talathen.pools import decided
from haulage.talathen.state import (
    STOCKPILE,
    SUPPLY,
    Items,
    Phase,
    State,
    items_of,
    less,
    market,
    plus,
)
from haulage.talathen.upkeep import end_unaffordable_assets, pay_upkeep

Decks = Mapping[Deck, Items]
Share = tuple[str, Deck, int, int]  # a market, a deck, its boxes there, and the cards to fill them


def replenish(books: Books, order: Deal) -> None:
    require_phase(books.state, Phase.REPLENISH, "The deal")
    _prepare(books)
    state, pack = in_force(books.state), books.state.pack
    income = f"Income brings {credit_words(state.income)} to the treasury."
    books.move({CREDITS: state.income}, SUPPLY, STOCKPILE, income)
    made = f"The production pool gets {books.words(state.manufacturing)}."
    books.move(state.manufacturing, SUPPLY, market(PRODUCTION), made)
    _deal(books, decided(order.hands))
    for asset in state.assets:
        pay_upkeep(books, pack.card[asset.card])
    for contract in state.contracts:
        card, begun = pack.card[contract.card], contract.bought < state.round  # Rounds can go back.
        if card.asks is None and begun and pay_upkeep(books, card):
            resolve(books, card.effect, card.name, contract.targets)
    books.set(phase=Phase.COMMANDERS)


def decks(state: State) -> Decks:
    """Each deck: its cards' copies, less those in play."""
    in_play: Items = reduce(plus, state.holdings.values(), {})
    return {deck: less(copies, in_play) for deck, copies in state.pack.copies.items()}


def at_the_shuffle(state: State) -> State:
    """The state whose decks and boxes the coming deal has."""
    books = Books(state, narrated=False)
    _prepare(books)
    return books.state


def boxes_by_market(state: State) -> dict[str, Mapping[Deck, int]]:
    """Each market's boxes. Allied worlds add theirs to the local supply's (T8)."""
    pack, diplomacy = state.pack, in_force(state).diplomacy
    local = {deck: pack.local.of(deck) for deck in DEALT_DECKS}
    for key, world in pack.diplomatic_world.items():
        if diplomacy[key].supplies:
            local = {deck: boxes + world.boxes.of(deck) for deck, boxes in local.items()}
    return {LOCAL: local, **pack.world_boxes}


def shares(state: State, in_decks: Decks) -> list[Share]:
    """How many cards each market is dealt: the local supply first, then the worlds (T9)."""
    markets, due = boxes_by_market(state), []
    for deck, cards in in_decks.items():
        left = sum(cards.values())
        for key, boxes in markets.items():
            dealt = boxes[deck] if boxes[deck] < left else left
            due.append((key, deck, boxes[deck], dealt))
            left -= dealt
    return due


def _prepare(books: Books) -> None:
    """Settle the leftovers and the unpaid assets, before the income and the shuffle (T6)."""
    clear_leftovers(books)
    end_unaffordable_assets(books)


def _deal(books: Books, hands: Hands) -> None:
    pack, in_decks = books.state.pack, decks(books.state)
    due = shares(books.state, in_decks)
    _require_fair(pack, hands, in_decks, due)
    face_up = dict(books.state.now.face_up)
    for key, cards in hands.items():
        hand = items_of(cards)
        text = f"Dealt to {market_name(pack, key)}: {books.words(hand)}." if books.narrated else ""
        books.move(hand, SUPPLY, market(key), text, secret=key != LOCAL)
        if key != LOCAL and cards:
            face_up[key] = cards[0]
            if books.narrated:
                name, top = market_name(pack, key), pack.card[cards[0]].name
                text = f"{name} has {counted(len(cards), 'card')}, with {top} face up."
                books.events.append(Stacked(text, name, top, len(cards) - 1))
    books.set_now(face_up=face_up)
    for key, deck, boxes, dealt in due:
        if dealt < boxes:
            short = f"{market_name(pack, key)} gets {dealt} of {boxes}"
            books.say(f"The {deck} deck has run out: {short}.")


def _require_fair(pack: Pack, hands: Hands, in_decks: Decks, due: list[Share]) -> None:
    card, left = pack.card, {key: n for deck in in_decks.values() for key, n in deck.items()}
    for key, count in items_of(chain(*hands.values())).items():
        if count > (held := left.get(key, 0)):
            raise Refusal(
                f"This deals {count} × {card[key].name}, and the decks hold {held}.", "T7"
            )
    backs = {place: [card[key].deck for key in hand] for place, hand in hands.items()}
    for key, deck, _, owed in due:
        if (dealt := backs.get(key, []).count(deck)) != owed:
            name, cards = market_name(pack, key), counted(owed, f"{deck} card")
            raise Refusal(f"The deal must give {name} {cards}, not {dealt}.", "T7")
