"""What the other commands need, and how far it has been handed over. All of it is our ruling.

Whatever the chief of staff holds is set aside for the requests that lack it, the oldest first.
"""

from collections import Counter
from collections.abc import Iterable
from typing import assert_never

from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_NAME
from haulage.talathen import orders
from haulage.talathen.books import Books, item_words, require_phase
from haulage.talathen.keys import CREDITS, key_of
from haulage.talathen.phases.staff import supply
from haulage.talathen.state import STAFF, STOCKPILE, Items, Phase, Requested, State, less, plus

MOST_REQUESTS = 30


def handle(books: Books, order: orders.RequestOrder) -> None:
    match order:
        case orders.Request(items, title):
            _file(books, items, title)
        case orders.Meet(number):
            _meet(books, number)
        case orders.Use(number, targets):
            _use(books, number, targets)
        case orders.Drop(number):
            books.say(f"The request “{numbered(books.state, number).title}” is dropped.")
            books.set(requests={n: r for n, r in books.state.requests.items() if n != number})
        case _:
            assert_never(order)


def numbered(state: State, number: int) -> Requested:
    if number not in state.requests:
        raise Refusal(f"There is no request {number}.")
    return state.requests[number]


def at_hand(state: State, request: Requested) -> Items:
    """As much of what a request lacks as the stockpile has."""
    return dict(Counter(request.missing) & Counter(state.at(STOCKPILE)))


def set_aside(books: Books, before: State, order: orders.Order) -> None:
    """Bring the requests into line with what the chief of staff holds after an order."""
    state = books.state
    if _untouched(before, state) and not isinstance(order, (orders.Deal, orders.Spend)):
        return
    requests = {number: _in_pack(state, request) for number, request in state.requests.items()}
    if isinstance(order, orders.Spend):
        requests |= _spent_by_title(requests, order)
    held, aside = Counter(state.at(STAFF)), _total(each.held for each in requests.values())
    gone, spare = aside - held, held - aside
    for number in _losing_first(requests, order) if gone else ():
        request = requests[number]
        part = gone & Counter(request.held)
        gone -= part
        spent = plus(request.spent, part) if _uses_up(state, order, request) else request.spent
        requests[number] = request._replace(held=less(request.held, part), spent=spent)
    for number, request in requests.items():
        if spare and (part := spare & Counter(request.missing)):
            spare -= part
            requests[number] = request._replace(held=plus(request.held, part))
    for number, request in requests.items():
        was = before.requests.get(number)
        if not request.items:
            books.say(f"The request “{request.title}” is dropped: the pack has none of it now.")
        elif not request.missing and (was is None or was.missing):
            books.say(f"All that “{request.title}” needs has been handed over.")
    dealt = isinstance(order, orders.Deal)
    books.set(requests={n: r for n, r in requests.items() if r.items and not (dealt and r.used_up)})


def _untouched(before: State, after: State) -> bool:
    same = after.requests is before.requests and after.base_pack is before.base_pack
    return same and after.at(STAFF) == before.at(STAFF)


def _file(books: Books, items: Items, title: str) -> None:
    state = books.state
    if len(state.requests) >= MOST_REQUESTS:
        raise Refusal(f"At most {MOST_REQUESTS} requests can stand at once. Drop one first.")
    if len(title) > LONGEST_NAME:
        raise Refusal(f"A request's title has at most {LONGEST_NAME} characters.")
    for item in items:
        if item != CREDITS and item not in state.pack.goods:
            name = state.pack.card[item].name
            raise Refusal(f"{name} cannot be handed over, so ask for goods or credits.")
    number = state.requests_filed + 1
    request = Requested(title, items, state.round, held={}, spent={})
    books.set(requests={**state.requests, number: request}, requests_filed=number)
    books.say(f"Request {number}, “{title}”, asks for {item_words(state.pack, items)}.")


def _meet(books: Books, number: int) -> None:
    """Hand over what the stockpile has for one request, ahead of any older ones."""
    state, request = books.state, numbered(books.state, number)
    require_phase(state, Phase.STAFF, "Handing over")
    if not request.missing:
        raise Refusal(f"All that “{request.title}” needs has been handed over.")
    if not (items := at_hand(state, request)):
        lacks = item_words(state.pack, request.missing)
        raise Refusal(f"“{request.title}” lacks {lacks}, and the stockpile has none of that.")
    text = f"The command hands {books.words(items)} to the chief of staff, for “{request.title}”."
    books.move(items, STOCKPILE, STAFF, text)
    books.set(requests={**state.requests, number: request._replace(held=plus(request.held, items))})


def _use(books: Books, number: int, targets: tuple[str, ...]) -> None:
    request = numbered(books.state, number)
    if not request.held:
        raise Refusal(f"The chief of staff holds nothing for “{request.title}”.", "T29")
    books.set(requests={**books.state.requests, number: _spending(request, request.held)})
    supply(books, orders.Spend(request.held, request.title, targets))


def _spending(request: Requested, items: Items) -> Requested:
    return request._replace(held=less(request.held, items), spent=plus(request.spent, items))


def _spent_by_title(requests: dict[int, Requested], order: orders.Spend) -> dict[int, Requested]:
    """The requests whose title is the order's note, once its items are spent for them."""
    items, named = Counter(order.items), {}
    for number, request in requests.items():
        if key_of(request.title) == key_of(order.note):
            part = items & Counter(request.held)
            items -= part
            named[number] = _spending(request, part)
    return named


def _in_pack(state: State, request: Requested) -> Requested:
    """A request without what a changed pack no longer has as goods."""
    goods = state.pack.goods
    gone = {key: n for key, n in request.items.items() if key != CREDITS and key not in goods}
    if not gone:
        return request
    return request._replace(
        items=less(request.items, gone),
        held=less(request.held, gone),
        spent=less(request.spent, gone),
    )


def _uses_up(state: State, order: orders.Order, request: Requested) -> bool:
    """Whether what leaves the chief of staff by this order still counts as handed over."""
    if isinstance(order, orders.Deal):  # The last round's leftovers do not meet this round's needs.
        return request.filed < state.round and not state.pack.rulings.keep_leftovers
    return isinstance(order, orders.Spend)


def _losing_first(requests: dict[int, Requested], order: orders.Order) -> list[int]:
    """Cards are taken from the newest request, but spent for the oldest."""
    return list(requests if isinstance(order, orders.Spend) else reversed(requests))


def _total(parts: Iterable[Items]) -> Counter[str]:
    total = Counter[str]()
    for part in parts:
        total.update(part)
    return total
