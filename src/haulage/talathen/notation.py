"""Orders as a GM types them and a record keeps them, read and written by each order's `form`."""

import re
from functools import cache
from typing import Any, NamedTuple, get_args

from haulage.core.refusal import Refusal
from haulage.core.words import listed, quoted, suggestion
from haulage.talathen.orders import Act, Deal, Order, Repack, Revise
from haulage.talathen.slots import slot_for
from haulage.talathen.state import Action, State

LONGEST_ORDER = 5000
LONGER: dict[type[Order], int] = {Deal: 1_000_000, Repack: 5_000_000, Revise: 5_000_000}

ORDERS: dict[str, type[Order]] = {
    verb: kind
    for kind in get_args(Order)
    for verb in ([action.value for action in Action] if kind is Act else kind.form.split()[:1])
}
# After either of these, the rest of the line is one part.
TAILS = ("=", ":")
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[:=]|[^\s:=]+')
FORM_PART = re.compile(r"(\[)?(?:([a-z:=]+) )?([A-Z]+)")


class Part(NamedTuple):
    keyword: str
    field: str
    optional: bool


def usage(verb: str) -> str:
    return ORDERS[verb].form.replace("ACTION", verb).replace(" :", ":")


def parse_order(text: str, state: State) -> Order:
    """Read an order. Names are looked up in `state`, and come back as keys."""
    first = TOKEN.search(text[:LONGEST_ORDER])
    verb = first[0].lower() if first else ""
    if not first or verb not in ORDERS:
        advice = suggestion(verb, ORDERS) or f" An order starts with {listed(ORDERS, 'or')}."
        raise Refusal(f"{quoted(verb)} is not an order.{advice}")
    kind = ORDERS[verb]
    if len(text) > (longest := LONGER.get(kind, LONGEST_ORDER)):
        raise Refusal(f"This order is longer than {longest} characters.")
    typed = {"action": verb} if kind is Act else {}
    fields: dict[str, Any] = {}
    for field, words in (typed | _split(verb, text[first.end() :])).items():
        fields[field] = slot_for(field, fields).read(words, state)
    return kind(**fields)


def write_order(order: Order) -> str:
    verb = order.action.value if isinstance(order, Act) else order.form.split()[0]
    text, dial = verb, {"dial": getattr(order, "dial", None)}
    for keyword, field, _ in parts_of(verb):
        value = getattr(order, field)
        if value is not None and (words := slot_for(field, dial).write(value)):
            text += {"": " ", ":": ": "}.get(keyword, f" {keyword} ") + words
    return text


@cache
def parts_of(verb: str) -> tuple[Part, ...]:
    form = ORDERS[verb].form.partition(" ")[2]
    return tuple(
        Part(word, slot.lower(), bool(bracket)) for bracket, word, slot in FORM_PART.findall(form)
    )


def _split(verb: str, text: str) -> dict[str, str]:
    """The text of each part. A keyword counts only where it could come next, so a card may be
    called "Guns for Hire"."""
    ahead = list(parts_of(verb))
    field = ahead.pop(0).field if ahead and not ahead[0].keyword else ""
    found: dict[str, str] = {}
    start = 0
    for token in TOKEN.finditer(text):
        word = token[0].lower()
        if (index := _next_part(ahead, word)) is None:
            continue
        so_far = text[start : token.start()].strip()
        if field and not so_far:
            continue
        if word == "choosing" and field == "items" and so_far.rpartition(",")[2].strip().isdigit():
            continue  # A count is followed by its card, which may have this name.
        found[field], field, start = so_far, ahead[index].field, token.end()
        ahead = ahead[index + 1 :]
        if word in TAILS:
            break
    found[field] = text[start:].strip()
    stray = found.pop("", "")
    missing = [name for name, words in found.items() if not words]
    missing += [part.field for part in ahead if not part.optional]
    if stray or missing:
        fault = (
            f"{quoted(stray)} is not understood" if stray else f"{missing[0].upper()} is missing"
        )
        raise Refusal(f'{fault}. The order is "{usage(verb)}".')
    name = found.get("name", '"')
    if not name.startswith('"') and {p.keyword for p in parts_of(verb)} & {*name.lower().split()}:
        raise Refusal(
            f'Put {quoted(name)} in quotes if it is all a name. The order is "{usage(verb)}".'
        )
    return found


def _next_part(ahead: list[Part], word: str) -> int | None:
    for index, part in enumerate(ahead):
        if part.keyword == word:
            return index
        if not part.optional:
            break
    return None
