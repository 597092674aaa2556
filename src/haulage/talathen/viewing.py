"""Making a view, which is built up from nothing. The only door for face-down cards."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from haulage.core.refusal import Refusal
from haulage.dice.symbols import Roll
from haulage.talathen import terms
from haulage.talathen.books import market_name, require_held
from haulage.talathen.card_words import Known, card_passages, changes_words, effect_passage
from haulage.talathen.cards import Card, Deck, Kind
from haulage.talathen.changes.lasting import bent, in_force
from haulage.talathen.changes.subjects import namesakes, of_character, target_names
from haulage.talathen.choices import CHOICES
from haulage.talathen.crew import assigning, free_rerolls, rich_characters, spare_fighters
from haulage.talathen.fighter_command import free_fighters, may_offer
from haulage.talathen.gain import half_gain
from haulage.talathen.keys import CREDITS, GM, LOCAL, PRODUCTION
from haulage.talathen.orders import Buy
from haulage.talathen.phases import commanders, purchases, smugglers
from haulage.talathen.phases.replenish import boxes_by_market
from haulage.talathen.pools import mental_pool, smuggling_pool
from haulage.talathen.request_views import request_views
from haulage.talathen.setup import Post
from haulage.talathen.sight import face_up_at, options_in_sight
from haulage.talathen.state import (
    STAFF,
    STOCKPILE,
    Action,
    Deed,
    Held,
    Items,
    Phase,
    Run,
    Stage,
    State,
    market,
    purse,
)
from haulage.talathen.view import (
    COMMAND,
    Asset,
    Cards,
    Choice,
    Face,
    Market,
    Officer,
    Pick,
    Purse,
    Quote,
    Running,
    View,
    Voyage,
)
from haulage.talathen.worlds import DespairFace


def view_of(base: State, viewer: str | None) -> View:
    """The view of GM, of the player with that key, or with None of anyone at the table."""
    state = in_force(base)
    pack, now, gm = state.pack, state.now, viewer == GM
    sending = state.phase is Phase.SMUGGLERS and assigning(state)
    boxes = boxes_by_market(state)
    return View(
        viewer=viewer,
        round=state.round,
        phase=state.phase,
        rules=pack.rules,
        rulings=pack.rulings,
        treasury=state.treasury,
        income=state.income,
        resources=CHOICES["resource"].names(state),
        manufacturing=dict(state.manufacturing),
        raised=tuple(sorted(now.raised)),
        stockpile=_cards(state, state.cards_at(STOCKPILE)),
        chief=state.chief,
        staff=_cards(state, state.cards_at(STAFF)),
        staff_credits=state.credits_at(STAFF),
        contracts=tuple(_running(state, contract) for contract in state.contracts),
        markets={
            key: _market(state, key, boxes.get(key, {}), gm)
            for key in (LOCAL, PRODUCTION, *pack.world)
        },
        command_done=now.command_done,
        players={key: _purse(state, key) for key in state.players},
        characters=dict(state.characters),
        officers={key: _officer(base, key) for key in _officers(state)},
        ships=dict(state.ships),
        squadrons=dict(state.squadrons),
        spare_fighters={key: spare_fighters(state, key) for key in state.squadrons},
        on_escort=tuple(sorted({key for run in now.runs.values() for key in run.squadrons})),
        diplomatic_worlds=CHOICES["diplomatic"].names(state),
        diplomacy=dict(state.diplomacy),
        support=now.support,
        edges=state.edges,
        can_be_sent=tuple(
            key for key, each in state.characters.items() if sending and each.fit_in(state.round)
        ),
        free_ships=_free(state, state.ships if sending else (), smugglers.require_ship),
        free_worlds=_free(state, pack.world if sending else (), smugglers.require_world),
        runs={key: _voyage(state, key, run) for key, run in now.runs.items()},
        despair={key: _face(state, face) for key, face in pack.despair_face.items()},
        assets=tuple(_asset(state, asset) for asset in state.assets),
        counters={name: count for name, count in state.counters.items() if count},
        talents={key: _talents(state, key) for key, c in state.characters.items() if c.talents},
        sums=_sums(base),
        requests=request_views(state),
        fighter_commander=state.fighter_commander,
        offered=now.offered,
        can_offer=free_fighters(state) if may_offer(state) else {},
        reminders=dict(state.reminders) if gm else {},
        goods=CHOICES["goods"].names(state) if gm else {},
    )


def card_faces(base: State, keys: Iterable[str]) -> tuple[Cards, ...]:
    """One copy of each of these cards, as it reads now. It tells nothing of where any lies."""
    state = in_force(base)
    return tuple(_copies(state, key, 1) for key in keys)


def _allowed(check: Callable[[], object]) -> bool:
    """Whether one of the referee's checks passes, so that what is offered is accepted."""
    try:
        check()
    except Refusal:
        return False
    return True


def _free(
    state: State, keys: Iterable[str], check: Callable[[State, str], None]
) -> tuple[str, ...]:
    return tuple(key for key in keys if _allowed(partial(check, state, key)))


def _cards(state: State, items: Items, on_sale_at: str | None = None) -> tuple[Cards, ...]:
    """Some cards, sorted, since the order of a deal is a secret too."""
    return tuple(_copies(state, key, count, on_sale_at) for key, count in sorted(items.items()))


def _copies(
    state: State, key: str, count: int, on_sale_at: str | None = None, names: Known = None
) -> Cards:
    card = state.pack.card[key]
    picks = _picks(state, card, on_sale_at) if card.needs and names is None else ()
    shopping = on_sale_at and state.phase is Phase.PURCHASES and all(p.options for p in picks)
    buyers = tuple(
        buyer
        for buyer in ((COMMAND, *state.players) if shopping else ())
        if _allowed(partial(purchases.require_buyable, state, Buy(key, on_sale_at or "", buyer)))
    )
    passages = card_passages(state.pack, card, names or namesakes(state))
    sum = str(bent(state, "cost", key)) if ("cost", key) in state.pack_bends else ""
    facts = card.name, card.deck, card.kind, card.cost, card.text, " ".join(map(str, passages))
    return Cards(key, count, *facts, buyers, passages, sum, picks)


def _picks(state: State, card: Card, on_sale_at: str | None) -> tuple[Pick, ...]:
    if on_sale_at:
        needs = purchases.picks_to_buy(card, at_world=on_sale_at in state.pack.world)
    else:
        needs = card.needs if card.kind is Kind.GOODS else ()
    return tuple(
        Pick(CHOICES[need.kind].noun, options_in_sight(state, need.kind)) for need in needs
    )


def _market(state: State, key: str, boxes: Mapping[Deck, int], gm: bool) -> Market:
    world, held = state.pack.world.get(key), Counter(state.at(market(key)))
    shown = Counter(face_up_at(state, key))
    cards = (*_cards(state, shown, on_sale_at=key), *_turned_up(state, key))
    run = state.now.runs.get(purchases.visitor(state, key) or "")
    return Market(
        name=market_name(state.pack, key),
        risk=world.risk if world else None,
        cards=tuple(sorted(cards, key=lambda card: card.key)),
        face_down=(held - shown).total(),
        hidden=_cards(state, held - shown) if gm else (),
        room=purchases.room(state, run) if run else None,
        open=world.open if world else True,
        boxes=dict(boxes),
    )


def _turned_up(state: State, at: str) -> Iterator[Cards]:
    """This round's events at a market, in words that name what each has met there."""
    met = Counter(
        (each.card, tuple(t for t in each.targets if t.need in state.pack.card[each.card].needs))
        for each in state.now.events
        if each.market == at
    )
    for (key, targets), count in met.items():
        yield _copies(state, key, count, names=target_names(state, targets))


def _purse(state: State, key: str) -> Purse:
    player, cards = state.players[key], _cards(state, state.cards_at(purse(key)))
    rich = key in rich_characters(state)
    return Purse(player.name, rich, state.credits_at(purse(key)), player.clout, cards)


def _officers(state: State) -> list[str]:
    """Those who hold a post, and any who has lost theirs with a roll still waiting."""
    return [*(state.posts[post] for post in Post if post in state.posts), *state.now.offers]


def _officer(state: State, key: str) -> Officer:
    actions = {
        action: mental_pool(state, key, action)
        for action in (Action if state.phase is Phase.COMMANDERS else ())
        if _allowed(partial(commanders.acting_post, state, key, action))
    }
    posts = tuple(post for post in Post if state.posts.get(post) == key)
    offer = state.now.offers.get(key)
    rolls = tuple((deed.action, deed.roll) for deed in state.now.acted if deed.officer == key)
    return Officer(posts, actions, _choice(state, offer) if offer else None, rolls)


def _choice(state: State, offer: Deed) -> Choice:
    action, roll = offer.action, offer.roll
    resources = tuple(commanders.raisable(state, action))
    if action is Action.OVERTIME:
        return Choice((), resources, half_gain(roll, state.pack))
    choices = [None] if action is Action.INVEST else resources
    return Choice(tuple(_quote(state, roll, key) for key in choices), (), 1)


def _quote(state: State, roll: Roll, resource: str | None) -> Quote:
    price = commanders.price_of(in_force(state), roll, resource)
    affordable = _allowed(partial(require_held, state, STOCKPILE, {CREDITS: price.credits}, "T16"))
    return Quote(
        resource, price.credits, str(price), commanders.raised_to(state, resource), affordable
    )


def _voyage(state: State, smuggler: str, run: Run) -> Voyage:
    pool = smuggling_pool(state, smuggler, run.world) if run.stage is Stage.PLANNED else None
    return Voyage(
        run.world,
        run.ship,
        dict(run.escort),
        run.stage,
        pool,
        run.roll,
        run.despair,
        run.asked,
        free_rerolls(state, run),
    )


def _face(state: State, face: DespairFace) -> Face:
    does = effect_passage(state.pack, face.effect)
    return Face(face.name, face.fate, face.weight, f"{face.text} {does}".strip(), face.text, does)


def _running(state: State, contract: Held) -> Running:
    return Running(
        card=_held(state, contract),
        bought=contract.bought,
        last_round=terms.last_round(state, contract),
        can_fulfil=contract == terms.copies_held(state, contract.card)[0]
        and _allowed(partial(purchases.fulfillable, state, contract.card)),
    )


def _asset(state: State, asset: Held) -> Asset:
    last = terms.last_round(state, asset)
    left = None if last is None else last - state.round + 1
    return Asset(_held(state, asset), asset.bought, last, left)


def _held(state: State, held: Held) -> Cards:
    return _copies(state, held.card, 1, names=target_names(state, held.targets))


def _talents(state: State, key: str) -> str:
    names = target_names(state, of_character(state, key))
    return changes_words(state.pack, state.characters[key].talents, names)


def _sums(state: State) -> dict[str, dict[str, str]]:
    """A cost's sum goes with its card instead, so that no card is named before it is seen."""
    sums: dict[str, dict[str, str]] = {}
    for dial, subject in (*state.bends, *state.pack_bends):
        if dial != "cost":
            sums.setdefault(dial, {})[subject] = str(bent(state, dial, subject))
    return sums
