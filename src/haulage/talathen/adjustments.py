"""The GM's adjustments: the rest of the campaign, entered at any time with a reason."""

from typing import Any, assert_never

from haulage.core.refusal import Refusal
from haulage.core.schema import LARGEST_NUMBER
from haulage.core.words import counted, spoken
from haulage.dice.pool import Pool
from haulage.talathen import orders
from haulage.talathen.books import Books, item_words, require_phase
from haulage.talathen.choices import CHOICES
from haulage.talathen.crew import stand_down
from haulage.talathen.dials import DIALS, Dial
from haulage.talathen.keys import CREDITS, LOCAL, NOBODY, Named
from haulage.talathen.packing import repack
from haulage.talathen.phases.purchases import end_contract, running, sign_contract
from haulage.talathen.renaming import rename
from haulage.talathen.rules import Rulings
from haulage.talathen.setup import MOST_OF_A_KIND, Character, Player, Post, Ship, Squadron
from haulage.talathen.stacks import restack
from haulage.talathen.state import STAFF, STOCKPILE, SUPPLY, Phase, Place, State, market, purse


def adjust(books: Books, order: orders.Adjustment) -> None:
    match order:
        case orders.Adjust():
            _turn_dial(books, order)
        case orders.Join() | orders.Recruit() | orders.Acquire() | orders.Muster():
            _enlist(books, order)
        case orders.Dismiss(character, reason):
            _remove(books, "characters", character, reason)
            books.set(
                posts={post: key for post, key in books.state.posts.items() if key != character}
            )
        case orders.Scrap(ship, reason):
            _scrap(books, ship, reason)
        case orders.Sign():
            sign_contract(books, order)
        case orders.Plant() | orders.Pull():
            restack(books, order)
        case orders.Repack(pack):
            repack(books, pack)
        case orders.Cancel(card, reason):
            text = f"The GM cancels {books.state.pack.card[card].name}. Reason: “{reason}”."
            end_contract(books, running(books.state, card), text)
        case orders.Switch(ruling, setting):
            _switch(books, ruling, setting)
        case orders.Done(number):
            _tick_off(books, number)
        case _:
            assert_never(order)
    stand_down(books)


def readings(state: State) -> dict[str, dict[str, str]]:
    """How each dial stands, in words, by its subject; by "" if it has none."""
    return {
        name: {
            subject: _shown(state, dial, _reading(state, name, subject))
            for subject in (CHOICES[dial.subject].names(state) if dial.subject else [""])
        }
        for name, dial in DIALS.items()
    }


def _turn_dial(books: Books, order: orders.Adjust) -> None:
    state, dial, subject = books.state, DIALS[order.dial], order.subject or ""
    if dial.subject and not subject:
        raise Refusal(f'Say whose, as in "adjust {order.dial} of {dial.subject.upper()} …".')
    before = _reading(state, order.dial, subject)
    after = _new_value(order, dial, before)
    naming = dial.value == "name"
    whose = f" ({CHOICES[dial.subject].names(state)[subject]})" if dial.subject else ""
    old, new = _shown(state, dial, before), _shown(state, dial, after)
    change = f"stays at {old}" if before == after else f"goes from {old} to {new}"
    books.say(f"GM: {dial.label}{'' if naming else whose} {change}. Reason: “{order.reason}”.")
    if naming:
        rename(books, dial.roster, subject, after)
    elif dial.roster:
        books.amend(dial.roster, subject, **{dial.attribute: after})
    elif order.dial in ("income", "chief"):
        books.set(**{order.dial: after})
    elif order.dial == "manufacturing":
        books.set(manufacturing={**state.manufacturing, subject: after})
    elif order.dial == "support":
        books.set_now(support=after or Pool())
    elif order.dial == "holder":
        _appoint(books, Post(subject), after)
    else:
        place, item = _holding(order.dial, subject)
        moved = {item: abs(after - before)}
        words = item_words(state.pack, moved)
        if after > before:
            books.move(moved, SUPPLY, place, f"The GM grants {words}.")
        else:
            books.move(moved, place, SUPPLY, f"The GM takes {words}.")


def _reading(state: State, name: str, subject: str) -> Any:
    dial = DIALS[name]
    if dial.roster:
        return getattr(getattr(state, dial.roster)[subject], dial.attribute)
    match name:
        case "income" | "chief":
            return getattr(state, name)
        case "manufacturing":
            return state.manufacturing[subject]
        case "support":
            return state.now.support if state.now.support.dice else None
        case "holder":
            return state.posts.get(Post(subject))
    place, item = _holding(name, subject)
    return state.at(place).get(item, 0)


def _holding(name: str, subject: str) -> tuple[Place, str]:
    if name == "credits":
        return purse(subject), CREDITS
    return {"handed": STAFF, "local": market(LOCAL)}.get(name, STOCKPILE), subject or CREDITS


def _new_value(order: orders.Adjust, dial: Dial, before: Any) -> Any:
    if (order.value is None) == (order.difference is None):
        raise Refusal('Give either "to" and the new value, or "by" and the difference.')
    if order.difference is None:
        return None if order.value == NOBODY and dial.value != "name" else order.value
    if dial.value != "count":
        raise Refusal(f'{dial.label} is not a number: adjust it with "to".')
    if not 0 <= (after := before + order.difference) <= LARGEST_NUMBER:
        raise Refusal(
            f"{dial.label} would go from {before} to {after}, outside 0 to {LARGEST_NUMBER}."
        )
    return after


def _shown(state: State, dial: Dial, value: object) -> str:
    if dial.value in CHOICES:
        return CHOICES[dial.value].names(state)[str(value or NOBODY)]
    return NOBODY if value is None else spoken(value)


def _appoint(books: Books, post: Post, holder: str | None) -> None:
    posts = {other: key for other, key in books.state.posts.items() if other is not post}
    books.set(posts=posts | {post: holder} if holder else posts)
    _require_posts_allowed(books.state)


def _require_posts_allowed(state: State) -> None:
    holders = list(state.posts.values())
    for key in holders:
        if holders.count(key) > 1 and not state.pack.rulings.several_posts:
            name = state.characters[key].name
            raise Refusal(f"{name} would hold two posts: empty one of them first.", "T10")


def _enlist(books: Books, order: orders.Enlistment) -> None:
    member: Named
    match order:
        case orders.Join(name):
            roster, member, what = "players", Player.read({"name": name}), "a player"
        case orders.Recruit(name, mental, smuggling, _, player):
            pools = {"mental": str(mental), "smuggling": str(smuggling)}
            roster, member = "characters", Character.read({"name": name, "player": player} | pools)
            what = f"a character with mental {mental} and smuggling {smuggling}"
        case orders.Acquire(name, hold):
            roster, member = "ships", Ship.read({"name": name, "hold": hold})
            what = f"a ship that holds {hold}"
        case orders.Muster(name, fighters):
            roster, member = "squadrons", Squadron.read({"name": name, "fighters": fighters})
            what = f"a squadron of {counted(fighters, 'fighter')}"
        case _:
            assert_never(order)
    members = getattr(books.state, roster)
    if member.key in members:
        raise Refusal(f"{members[member.key].name} is among the {roster} already.")
    if len(members) >= MOST_OF_A_KIND:
        raise Refusal(f"A campaign has at most {MOST_OF_A_KIND} {roster}.")
    books.set(**{roster: {**members, member.key: member}})
    books.say(f"GM: {member.name} is added, {what}. Reason: “{order.reason}”.")


def _remove(books: Books, roster: str, key: str, reason: str) -> None:
    members = dict(getattr(books.state, roster))
    books.say(f"GM: {members.pop(key).name} leaves the campaign. Reason: “{reason}”.")
    books.set(**{roster: members})


def _scrap(books: Books, ship: str, reason: str) -> None:
    _remove(books, "ships", ship, reason)
    for key, flier in books.state.characters.items():
        if flier.ship == ship:
            books.amend("characters", key, ship=None)


def _switch(books: Books, ruling: str, setting: object) -> None:
    require_phase(books.state, Phase.REPLENISH, "Switching a ruling")
    books.set(pack=books.state.pack.with_rulings({ruling: setting}))
    _require_posts_allowed(books.state)
    books.say(f"GM's ruling. {Rulings.model_fields[ruling].description}: {spoken(setting)}.")


def _tick_off(books: Books, number: int) -> None:
    reminders = dict(books.state.reminders)
    if number not in reminders:
        raise Refusal(f"There is no open reminder {number}.")
    books.say(f"The GM has applied reminder {number}. {reminders.pop(number)}")
    books.set(reminders=reminders)
