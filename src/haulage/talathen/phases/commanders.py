"""Phase 2: the officers' actions (T10 to T16)."""

from dataclasses import replace
from functools import cache
from typing import assert_never

from haulage.core.refusal import Refusal
from haulage.core.schema import repeats
from haulage.core.words import counted, listed
from haulage.dice.faces import Die
from haulage.dice.pool import dice_words, several
from haulage.dice.symbols import Roll
from haulage.talathen.books import Books, credit_words, require_held, require_phase
from haulage.talathen.changes.lasting import bent, bent_words, in_force
from haulage.talathen.changes.readings import reading
from haulage.talathen.crew import require_at_liberty
from haulage.talathen.dials import Point
from haulage.talathen.gain import Price, counted_successes, gain, half_gain, half_gain_words, loss
from haulage.talathen.keys import CREDITS, PRODUCTION
from haulage.talathen.orders import Act, CommanderOrder, Decline, Pay, Produce
from haulage.talathen.pools import counted_roll, decided, mental_pool, roll_words
from haulage.talathen.rules import Rules
from haulage.talathen.setup import Post
from haulage.talathen.state import STOCKPILE, SUPPLY, Action, Deed, Economy, Phase, State, market

# Who may take each action. The Director comes last, to be kept free for anything.
POSTS = {
    Action.INVEST: (Post.FINANCES, Post.DIRECTOR),
    Action.FINANCE: (Post.FINANCES, Post.DIRECTOR),
    Action.SUPPORT: (Post.DIRECTOR,),
    Action.IMPROVE: (Post.MANUFACTURING, Post.DIRECTOR),
    Action.OVERTIME: (Post.MANUFACTURING, Post.DIRECTOR),
}
TITLES = {
    Action.INVEST: "long-term investment",
    Action.FINANCE: "short-term financing",
    Action.SUPPORT: "support for the smugglers",
    Action.IMPROVE: "improved manufacturing",
    Action.OVERTIME: "enforced overtime",
}


def command(books: Books, order: CommanderOrder) -> None:
    require_phase(books.state, Phase.COMMANDERS, "An officer's action")
    match order:
        case Act():
            _act(books, order)
        case Pay():
            _pay(books, order, _take_offer(books, order.officer, Action.INVEST, Action.IMPROVE))
        case Produce():
            _produce(books, order, _take_offer(books, order.officer, Action.OVERTIME))
        case Decline(officer):
            offer = _take_offer(books, officer, *Action)
            books.say(f"{books.state.characters[officer].name} declines {TITLES[offer.action]}.")
        case _:
            assert_never(order)


def base_price(rules: Rules, action: Action, value: int) -> int:
    """The price of a rise before gain and loss, by the new income (T11) or the new value (T14)."""
    if action is Action.IMPROVE:
        return (value + 1) * rules.manufacturing_price
    return (value + rules.investment_yield) * rules.investment_price + rules.investment_fee


def price_of(state: Economy, roll: Roll, resource: str | None = None) -> Price:
    """The price of investing or improving: the base, less the gain, plus the loss."""
    if resource is None:
        base = base_price(state.pack.rules, Action.INVEST, state.income)
    else:
        base = base_price(state.pack.rules, Action.IMPROVE, state.manufacturing[resource])
    return Price(
        base, gain(roll, state.pack), loss(roll, state.pack), state.pack.rules.lowest_price
    )


def raisable(state: Economy, action: Action) -> list[str]:
    """The resources that may rise: none twice a round, in T14 only if overtime lasts (T15)."""
    limited = action is Action.OVERTIME or state.pack.rulings.lasting_overtime
    return [key for key in state.pack.resources if not (limited and key in state.raised)]


def acting_post(state: State, officer: str, action: Action) -> Post:
    """The post whose action this would use (T10), or a refusal."""
    name = state.characters[officer].name
    require_at_liberty(state, officer)
    if officer in state.now.offers:
        raise Refusal(f"{name} must first settle the last roll, or decline it.", "T16")
    if officer not in map(state.posts.get, POSTS[action]):
        posts = listed((f"the {post.label}" for post in POSTS[action]), "or")
        raise Refusal(f"{name} cannot order {TITLES[action]}: that is for {posts}.", "T10")
    unused = unused_posts(state, officer)
    free = [post for post in POSTS[action] if post in unused]
    if not free:
        raise Refusal(f"{name} has no action left for that this round.", "T10")
    if action is Action.FINANCE:
        require_held(state, STOCKPILE, {CREDITS: state.pack.rules.financing_fee}, "T12")
    return free[0]


def unused_posts(state: State, officer: str) -> list[Post]:
    """Those of an officer's posts that have an action left (T10)."""
    actions_of, used = in_force(state).actions_of, [deed.post for deed in state.now.acted]
    unused, in_all = [], 0
    for post, holder in state.posts.items():
        if holder == officer:
            in_all += (actions := actions_of(post))
            if used.count(post) < actions:
                unused.append(post)
    return unused if unused and actions_taken(state, officer) < in_all else []


def open_actions(state: State) -> dict[str, tuple[Action, ...]]:
    """All that `acting_post` would allow, by officer."""
    can_pay = state.treasury >= state.pack.rules.financing_fee
    open = {}
    for officer in state.posts.values():
        busy = officer in state.now.offers or state.characters[officer].captured
        if not busy and (unused := unused_posts(state, officer)):
            open[officer] = _actions_of(tuple(unused), can_pay)
    return open


@cache
def _actions_of(posts: tuple[Post, ...], can_pay: bool) -> tuple[Action, ...]:
    able = (action for action in Action if any(post in POSTS[action] for post in posts))
    return tuple(action for action in able if can_pay or action is not Action.FINANCE)


def actions_taken(state: State, officer: str) -> int:
    return [deed.officer for deed in state.now.acted].count(officer)


def require_all_chosen(state: State) -> None:
    if state.now.offers:
        names = listed(state.characters[officer].name for officer in state.now.offers)
        raise Refusal(f"{names} must first settle the last roll, or decline it.", "T16")


def _act(books: Books, order: Act) -> None:
    state, action, officer = books.state, order.action, order.officer
    post, rolled = acting_post(state, officer, action), decided(order.roll)
    name = state.characters[officer].name
    pool = mental_pool(state, officer, action, order.changes)
    roll = counted_roll(rolled, pool, order.changes)
    deed = Deed(officer, post, action, roll)
    books.set_now(acted=(*state.now.acted, deed))
    if books.narrated:
        books.say(f"{name} rolls for {TITLES[action]}: {roll_words(rolled, pool, roll)}.")
    if action is Action.FINANCE:
        _finance(books, roll)
    elif action is Action.SUPPORT:
        _support(books, roll)
    elif action is Action.OVERTIME and not half_gain(roll, state.pack):
        books.say("The overtime comes to nothing.")
    else:
        books.set_now(offers={**state.now.offers, officer: deed})


def _finance(books: Books, roll: Roll) -> None:
    """Carry out short-term financing (T12)."""
    fee, raised = books.state.pack.rules.financing_fee, half_gain(roll, books.state.pack)
    books.move({CREDITS: fee}, STOCKPILE, SUPPLY, f"The financing costs {credit_words(fee)}.")
    why = half_gain_words(roll, books.state.pack) if books.narrated else ""
    books.move({CREDITS: raised}, SUPPLY, STOCKPILE, f"It raises {credit_words(raised)}: {why}.")
    if not raised:
        books.say("It raises nothing.")


def _support(books: Books, roll: Roll) -> None:
    """Add support dice for the smugglers (T13)."""
    rulings = books.state.pack.rulings
    boosts = several(Die.BOOST, max(0, counted_successes(roll, rulings)))
    dice = boosts + several(Die[rulings.skill_die.upper()], roll.triumphs)
    books.set_now(support=books.state.now.support + dice)
    if books.narrated:
        books.say(f"Every smuggling roll this round gets {dice_words(dice)} from it.")


def _take_offer(books: Books, officer: str, *actions: Action) -> Deed:
    offers, name = dict(books.state.now.offers), books.state.characters[officer].name
    offer = offers.pop(officer, None)
    if offer is None:
        raise Refusal(f"{name} has no roll waiting for a choice.", "T16")
    if offer.action not in actions:
        raise Refusal(f"{name} rolled for {TITLES[offer.action]}, not for that.", "T16")
    books.set_now(offers=offers)
    return offer


def _pay(books: Books, order: Pay, offer: Deed) -> None:
    state, resource = books.state, order.resource
    if (resource is None) != (offer.action is Action.INVEST):
        needs = "no resource" if resource else 'a resource, as in "on fuel"'
        raise Refusal(f"Paying for {TITLES[offer.action]} names {needs}.", "T16")
    price = price_of(in_force(state), offer.roll, resource)
    if resource is None:
        books.set(income=state.income + state.pack.rules.investment_yield)
        what = f"income to {books.state.income}"
    else:
        _require_raisable(state, Action.IMPROVE, resource)
        _raise_manufacturing(books, resource)
        what = f"{state.pack.card[resource].name} to {books.state.manufacturing[resource]}"
    if order.price not in (None, price.credits):
        raise Refusal(f"The price is now {price.credits}, not {order.price}.", "T16")
    if books.narrated:
        what += bent_words(state, *_point(resource), reading(books.state, *_point(resource)))
        books.say(f"{state.characters[order.officer].name} raises {what}. The price: {price}.")
    paid = f"The treasury pays {credit_words(price.credits)}."
    books.move({CREDITS: price.credits}, STOCKPILE, SUPPLY, paid)


def _produce(books: Books, order: Produce, offer: Deed) -> None:
    """Carry out overtime (T15)."""
    state, most = books.state, half_gain(offer.roll, books.state.pack)
    if len(order.resources) > most:
        allowed = counted(most, "resource")
        raise Refusal(f"That roll allows overtime in {allowed}, not {len(order.resources)}.", "T15")
    if repeats(order.resources):
        raise Refusal("No resource's production rises by more than one in a round.", "T15")
    for resource in order.resources:
        _require_raisable(state, Action.OVERTIME, resource)
    made = dict.fromkeys(order.resources, 1)
    text = f"Overtime adds {books.words(made)} to the production pool."
    books.move(made, SUPPLY, market(PRODUCTION), text)
    books.set_now(raised=state.now.raised.union(made))
    if state.pack.rulings.lasting_overtime:
        for resource in made:
            _raise_manufacturing(books, resource)
        books.say("Their manufacturing values rise by one for good.")


def raised_to(state: State, resource: str | None) -> int:
    """What a rise makes of a resource's manufacturing, or with None of the income (T11, T14)."""
    now = bent(state, *_point(resource))
    rise = state.pack.rules.investment_yield if resource is None else 1
    return int(replace(now, base=now.base + rise).value)


def _point(resource: str | None) -> Point:
    return ("income", "") if resource is None else ("manufacturing", resource)


def _require_raisable(state: State, action: Action, resource: str) -> None:
    if resource not in raisable(state, action):
        name = state.pack.card[resource].name
        raise Refusal(f"The production of {name} has already risen this round.", "T15")


def _raise_manufacturing(books: Books, resource: str) -> None:
    state = books.state
    books.set(manufacturing={**state.manufacturing, resource: state.manufacturing[resource] + 1})
    if state.pack.rulings.lasting_overtime:
        books.set_now(raised=state.now.raised | {resource})
