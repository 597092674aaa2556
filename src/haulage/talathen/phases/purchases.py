"""Phase 4: rich players' credits, buying, and contracts (T22 to T26)."""

from typing import assert_never

from haulage.core.refusal import Refusal
from haulage.core.words import counted, listed
from haulage.talathen import terms
from haulage.talathen.books import (
    AT_HOME,
    Books,
    credit_words,
    market_name,
    require_held,
    require_phase,
)
from haulage.talathen.cards import Card, Kind, Need
from haulage.talathen.changes.lasting import in_force
from haulage.talathen.changes.subjects import at_market, picked, picks
from haulage.talathen.crew import rich_characters
from haulage.talathen.effects import asked, resolve
from haulage.talathen.keys import CREDITS
from haulage.talathen.orders import Buy, Close, Donate, Fulfil, PurchaseOrder
from haulage.talathen.revealing import reveal
from haulage.talathen.state import (
    ASSETS,
    CONTRACTS,
    RESOLVED,
    STOCKPILE,
    SUPPLY,
    Held,
    Phase,
    Run,
    Stage,
    State,
    Targets,
    market,
    purse,
)

# Goods go to their buyer.
LAID_OUT = {Kind.IMMEDIATE: RESOLVED, Kind.CONTRACT: CONTRACTS, Kind.ASSET: ASSETS}


def open_markets(books: Books) -> None:
    """Give rich players their credit (T23), and reveal the worlds visited (T24)."""
    state, pack = books.state, books.state.pack
    wealth = rich_characters(state)
    for key, player in state.players.items():
        if not (rich := wealth.get(key)):
            continue
        due = pack.rules.rich_credits * (rich if pack.rulings.credit_per_character else 1)
        text = f"{player.name} receives {credit_words(due)} of their own."
        books.move({CREDITS: due}, SUPPLY, purse(key), text)
    runs, hidden = state.now.runs.values(), pack.rulings.hide_failed_runs
    visited = [run.world for run in runs if run.stage is Stage.THROUGH or not hidden]
    reveal(books, visited)


def purchase(books: Books, order: PurchaseOrder) -> None:
    match order:
        case Buy():
            _buy(books, order)
        case Donate():
            _donate(books, order)
        case Fulfil(card):
            _fulfil(books, card)
        case Close():
            require_phase(books.state, Phase.PURCHASES, "Buying")
            _require_command_buying(books.state)
            books.set_now(command_done=True)
            books.say("The command has finished buying. Rich players may buy what is left.")
        case _:
            assert_never(order)


def require_buyable(state: State, order: Buy) -> None:
    """Refuse a bad purchase. A world's cards come last, so no refusal betrays a hidden one."""
    require_phase(state, Phase.PURCHASES, "Buying")
    card = state.pack.card[order.card]
    if card.kind is Kind.EVENT:
        raise Refusal(f"{card.name} is an event, which cannot be bought.", "T22")
    if order.player:
        _require_private_buying(state, order.player, order.market)
    else:
        _require_command_buying(state)
    if order.market not in AT_HOME:
        _require_room(state, order.market, card)
    if order.card not in state.at(market(order.market)):
        raise Refusal(
            f"{card.name} is not for sale at {market_name(state.pack, order.market)}.", "T22"
        )
    if card.requires and (unmet := card.unmet(state.at(ASSETS))):
        names = listed(state.pack.card[key].name for key in unmet)
        raise Refusal(f"{card.name} requires {names}, which the command does not hold.", "T22")
    terms.require_room_for(state, card)
    if order.price not in (None, card.cost):
        raise Refusal(f"{card.name} costs {card.cost}, not {order.price}.", "T22")
    require_held(
        state, purse(order.player) if order.player else STOCKPILE, {CREDITS: card.cost}, "T22"
    )


def picks_to_buy(card: Card, *, at_world: bool) -> tuple[Need, ...]:
    """What a card's buyer chooses. For goods, that is left to whoever spends them."""
    return () if card.kind is Kind.GOODS else picks(card, at_world=at_world)


def visitor(state: State, world: str) -> str | None:
    """The smuggler who got through to a world."""
    for smuggler, run in state.now.runs.items():
        if run.world == world and run.stage is Stage.THROUGH:
            return smuggler
    return None


def room(state: State, run: Run) -> int:
    """What is left of the hold."""
    left = in_force(state).ships[run.ship].hold - run.loaded
    return left if left > 0 else 0


def fulfillable(state: State, key: str) -> Held:
    """The oldest copy of a contract, if the command could fulfil it now (T25)."""
    require_phase(state, Phase.PURCHASES, "Fulfilling a contract")
    card, contract = state.pack.card[key], terms.copies_held(state, key)[0]
    if card.lasts:
        raise Refusal(f"{card.name} asks for nothing: it acts for as long as it is held.", "T25")
    if card.asks is None:
        raise Refusal(f"{card.name} asks for nothing: it acts by itself every round.", "T25")
    if contract.bought >= state.round:
        raise Refusal(f"{card.name} first acts in the round after it was bought.", "T25")
    require_held(state, STOCKPILE, asked(card), "T25")
    return contract


def _donate(books: Books, order: Donate) -> None:
    """Give saved credits to the command, at any time (T23)."""
    state, player = books.state, books.state.players[order.player]
    _require_rich(state, order.player, "T23")
    require_held(state, purse(order.player), {CREDITS: order.amount}, "T23")
    clout = order.amount * state.pack.rules.clout_per_credit
    text = f"{player.name} gives {credit_words(order.amount)} to the treasury for {clout} clout."
    books.move({CREDITS: order.amount}, purse(order.player), STOCKPILE, text)
    books.amend("players", order.player, clout=player.clout + clout)


def _buy(books: Books, order: Buy) -> None:
    require_buyable(books.state, order)
    state, card = books.state, books.state.pack.card[order.card]
    holder = purse(order.player) if order.player else STOCKPILE
    targets = _targets(state, card, order) if card.needs or order.targets else ()
    target = LAID_OUT.get(card.kind, holder)
    text = _purchase_words(state, order) if books.narrated else ""
    books.move({order.card: 1}, market(order.market), target, text)
    books.move({CREDITS: card.cost}, holder, SUPPLY, f"It costs {credit_words(card.cost)}.")
    if target is RESOLVED:
        resolve(books, card.effect, card.name, targets)
    elif target is not holder:
        terms.begin(books, card, state.round, targets)
    elif order.market not in AT_HOME and (smuggler := visitor(state, order.market)):
        run = state.now.runs[smuggler]
        books.set_now(runs={**state.now.runs, smuggler: run._replace(loaded=run.loaded + 1)})


def _targets(state: State, card: Card, order: Buy) -> Targets:
    at_world = order.market in state.pack.world
    chosen = picked(card, picks_to_buy(card, at_world=at_world), order.targets)
    return (*chosen, *at_market(state, order.market)) if at_world else chosen


def _purchase_words(state: State, order: Buy) -> str:
    buyer = state.players[order.player].name if order.player else "The command"
    card = state.pack.card[order.card]
    return f"{buyer} buys {card.name} from {market_name(state.pack, order.market)}."


def _fulfil(books: Books, key: str) -> None:
    contract, pack = fulfillable(books.state, key), books.state.pack
    card = pack.card[key]
    books.move(asked(card), STOCKPILE, SUPPLY, f"{card.name} takes {books.words(asked(card))}.")
    terms.end(books, contract, f"{card.name} is fulfilled, and returns to its deck.")
    resolve(books, card.effect, card.name, contract.targets)


def _require_command_buying(state: State) -> None:
    if state.now.command_done:
        raise Refusal("The command has finished buying for this round.", "T26")


def _require_private_buying(state: State, player: str, key: str) -> None:
    _require_rich(state, player, "T26")
    if not state.now.command_done:
        raise Refusal('Rich players buy after the command has finished: "close" says so.', "T26")
    if key not in AT_HOME:
        raise Refusal("Rich players buy only from the local supply and the production pool.", "T26")


def _require_rich(state: State, player: str, rule: str) -> None:
    if player not in rich_characters(state):
        raise Refusal(f"{state.players[player].name} has no rich character at liberty.", rule)


def _require_room(state: State, world: str, card: Card) -> None:
    smuggler = visitor(state, world)
    if smuggler is None:
        raise Refusal(f"No smuggler got through to {state.pack.world[world].name}.", "T22")
    run = state.now.runs[smuggler]
    if card.kind is Kind.GOODS and not room(state, run):
        ship = in_force(state).ships[run.ship]
        raise Refusal(f"{ship.name} is full: it holds {counted(ship.hold, 'card')}.", "T22")
