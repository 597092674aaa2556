"""An officer's action with its choice made beforehand, as in "invest, and pay up to 4".

A limit is no part of a record, which holds the roll and then the order that settles it.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.core.words import counted, listed
from haulage.talathen.keys import find
from haulage.talathen.notation import LONGEST_ORDER
from haulage.talathen.orders import Act, Decline, Order, Pay, Produce
from haulage.talathen.phases.commanders import POSTS, TITLES
from haulage.talathen.powers import Powers
from haulage.talathen.slots import comma_parts
from haulage.talathen.state import Action
from haulage.talathen.values import whole_number
from haulage.talathen.view import Choice, View

FORMS = {
    Action.INVEST: "invest [OFFICER], and pay up to PRICE",
    Action.IMPROVE: "improve [OFFICER], and pay up to PRICE on RESOURCE",
    Action.OVERTIME: "overtime [OFFICER], and produce RESOURCES",
}
CLAUSES = {
    Action.INVEST: re.compile(r"pay up to (?P<price>\S+)(?: credits?)?"),
    Action.IMPROVE: re.compile(r"pay up to (?P<price>\S+)(?: credits?)? on (?P<resources>[^,]+)"),
    Action.OVERTIME: re.compile(r"produce (?P<resources>.+)"),
}
VERB = re.compile(rf"({'|'.join(Action)})(?![^\s,])", re.IGNORECASE | re.ASCII)
JOINT = re.compile(r"(?:, ?and |, ?| and )(?=(?:pay|produce)\b)| (?=pay up to\b)", re.IGNORECASE)


class Limit(NamedTuple):
    price: int | None  # the highest to pay; overtime has none
    resources: tuple[str, ...] = ()  # the one to improve, or those for overtime, the best first


class Settlement(NamedTuple):
    order: Pay | Produce | Decline
    why: str


def split_limit(line: str) -> tuple[str, str]:
    """An action and the words of its limit. Any other line comes back whole."""
    if len(line) <= LONGEST_ORDER and VERB.match(line):
        action, *clause = JOINT.split(" ".join(line.split()), maxsplit=1)
        if clause:
            return action.rstrip(" ,"), clause[0]
    return line, ""


def read_limited(
    text: str, clause: str, view: View, read: Callable[[str], Order]
) -> tuple[Act, Limit]:
    """Read the two parts that `split_limit` gives. The officer may go without saying."""
    if VERB.fullmatch(text):
        text += f" {_only_officer(view, Action(text.lower()))}"
    order = read(text)
    assert isinstance(order, Act)
    return order, _read_limit(order.action, clause, view)


def limit_words(limit: Limit, view: View) -> str:
    """`pay up to 4 on Fuel`. A resource that a new pack has dropped goes by its key."""
    names = [view.resources.get(key, key) for key in limit.resources]
    if limit.price is None:
        return f"produce {', then '.join(names)}"
    return " on ".join([f"pay up to {limit.price}", *names])


def require_possible(view: View, action: Action, limit: Limit) -> None:
    """Refuse a limit that no roll could meet, before the action is used on it."""
    once = action is Action.OVERTIME or view.rulings.lasting_overtime
    if not set(limit.resources) <= set(view.resources):
        raise Refusal("It names a resource that the pack no longer has.")
    if once and limit.resources and set(limit.resources) <= set(view.raised):
        names = listed(view.resources[key] for key in limit.resources)
        raise Refusal(f"The production of {names} has already risen this round.", "T15")


def settlement(view: View, officer: str, limit: Limit) -> Settlement | None:
    """What the limit makes of the roll just made. None if that has left nothing to choose."""
    if not (choice := view.officers[officer].choice):
        return None
    settle = _overtime if limit.price is None else _payment
    order, outcome = settle(view, officer, choice, limit)
    name = view.characters[officer].name
    return Settlement(order, f"{name}'s order was to {limit_words(limit, view)}. {outcome}")


def _payment(view: View, officer: str, choice: Choice, limit: Limit) -> Settlement:
    resource = next(iter(limit.resources), None)
    quote = next(each for each in choice.quotes if each.resource == resource)
    price = f"The price was {quote.credits}"
    if quote.credits > (limit.price or 0):
        return Settlement(Decline(officer), f"{price}, so it was declined.")
    if not quote.affordable:
        held = f"the treasury held only {view.treasury}"
        return Settlement(Decline(officer), f"{price}, but {held}, so it was declined.")
    return Settlement(Pay(officer, resource, quote.credits), f"{price}, so it was paid.")


def _overtime(view: View, officer: str, choice: Choice, limit: Limit) -> Settlement:
    taken = tuple(key for key in limit.resources if key in choice.resources)[: choice.most]
    allowed, names = counted(choice.most, "resource"), listed(view.resources[k] for k in taken)
    return Settlement(Produce(taken, officer), f"The roll allowed {allowed}, and made {names}.")


def _only_officer(view: View, action: Action) -> str:
    """The viewer's one officer for an action. Those who can take it now come first."""
    own = {key: each for key, each in view.officers.items() if Powers(view).plays(key)}
    able = [key for key, each in own.items() if action in each.actions]
    able = able or [key for key, each in own.items() if {*each.posts} & {*POSTS[action]}]
    if not able:
        raise Refusal(f"You play no officer who can order {TITLES[action]}.", "T10")
    if len(able) > 1:
        names = listed((view.characters[key].name for key in able), "or")
        raise Refusal(f'Say whose action it is, {names}, as in "{action} {able[0]}, and …".')
    return able[0]


def _read_limit(action: Action, clause: str, view: View) -> Limit:
    if action not in CLAUSES:
        raise Refusal(f"The roll for {TITLES[action]} leaves no choice, so it takes no limit.")
    if not (found := CLAUSES[action].fullmatch(clause.lower().removesuffix("."))):
        raise Refusal(f'That limit is not understood. The order is "{FORMS[action]}".')
    price, names = map(found.groupdict().get, ("price", "resources"))
    keys = [find(name, view.resources, "resource") for name in comma_parts(names)] if names else []
    return Limit(whole_number(price, 0) if price else None, tuple(dict.fromkeys(keys)))
