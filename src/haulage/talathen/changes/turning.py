"""Turning a dial once, for the GM or for a card."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from haulage.core.refusal import Refusal
from haulage.core.schema import require_none
from haulage.dice.pool import NO_DICE, dice_words
from haulage.talathen.books import Books, item_words
from haulage.talathen.cards import Kind, RollKind
from haulage.talathen.changes.arithmetic import turned, turned_exactly
from haulage.talathen.changes.change import ALL, THIS, Change
from haulage.talathen.changes.faults import TALENT, change_faults
from haulage.talathen.changes.lasting import bent_words, with_pack
from haulage.talathen.changes.readings import holding, pack_with, reading, shown, state_with
from haulage.talathen.changes.subjects import every, members, subjects_of, target_names
from haulage.talathen.changes.words import change_words
from haulage.talathen.choices import CHOICES
from haulage.talathen.crew import require_posts_allowed
from haulage.talathen.dials import DIALS
from haulage.talathen.keys import find
from haulage.talathen.orders import Adjust
from haulage.talathen.renaming import rename
from haulage.talathen.setup import Post
from haulage.talathen.sight import cards_in_sight
from haulage.talathen.state import SUPPLY, Edge, State, Targets


def adjust_dial(books: Books, order: Adjust) -> None:
    state, name, subject = books.state, order.dial, order.subject or ""
    kind, reason = DIALS[name].subject, f"Reason: “{order.reason}”."
    if kind and not subject:
        raise Refusal(f'Say whose, as in "adjust {name} of {CHOICES[kind].noun.upper()} …".')
    if (order.value is None) == (order.difference is None):
        raise Refusal('Give either "to" and the new value, or "by" and the difference.')
    change = Change(name, subject, order.value, order.difference)
    _require_sound(state, change)
    if (group := _group(state, change)) is not None:
        books.say(f"GM: {_capital(change_words(state.pack, change))}. {reason}")
        after = {key: turned(DIALS[name], reading(state, name, key), change) for key in group}
        _set_for_gm(books, name, after)
        return
    value = turned_exactly(DIALS[name], reading(state, name, subject), change)
    secret = name in ("cost", "card-name") and subject not in cards_in_sight(state)
    if secret:
        books.say(f"GM: A card that is not in sight is changed. {reason}")
    books.say(f"GM: {_turn_words(state, name, subject, value)}. {reason}", secret=secret)
    _set_for_gm(books, name, {subject: value})


def make_change(books: Books, change: Change, source: str, targets: Targets) -> None:
    """Make a card's change, as far as its dial goes. It is refused if it cannot be made at all."""
    state, name = books.state, change.dial
    subjects = subjects_of(state, change, targets)
    if name == "local" and subjects[0] in state.pack.events:
        raise Refusal("An event is never for sale.")
    if name == "support" and state.rolls_round > state.round:
        _support_next_round(books, change, source)
        return
    if (kind := DIALS[name].value) in CHOICES:
        noun, names = CHOICES[kind]
        change = replace(change, value=find(change.value, names(state), noun))
    after = {key: turned(DIALS[name], _start(state, change, key), change) for key in subjects}
    if name == "cost" and len(after) != 1:  # The cards of a deck are too many to list.
        books.say(f"{source}: {change_words(state.pack, change, target_names(state, targets))}.")
        _set(books, name, after)
        return
    changed = {key: value for key, value in after.items() if value != reading(state, name, key)}
    if not changed and len(after) != 1:
        books.say(f"{source} finds nothing to change by “{change_words(state.pack, change)}”.")
    for key, value in (after if len(after) == 1 else changed).items():
        text = f"{source}: {_turn_words(state, name, key, value)}." if books.narrated else ""
        if DIALS[name].path or name == "holder" or not changed:
            books.say(text)
        _set(books, name, {key: value}, text)


def _require_sound(state: State, change: Change) -> None:
    if change.dial == "talents":
        require_none(fault.reason for fault in change_faults(change.value, TALENT, ()))
        for talent in change.value:
            if talent.subject != THIS:
                subjects_of(state, talent)
    card = state.pack.card.get(change.subject) if change.dial == "cost" else None
    if card and card.kind is Kind.EVENT:
        raise Refusal(f"{card.name} is an event, which cannot be bought and so has no cost.")


def _group(state: State, change: Change) -> list[str] | None:
    """The subjects of the GM's change, if it names a deck or "all"."""
    dial, subject = DIALS[change.dial], change.subject
    if dial.subject in (None, "counter"):
        return None
    if subject == ALL and subject not in CHOICES[dial.subject].names(state):
        if dial.value in ("name", "talents") or dial.subject in ("card", "post"):
            raise Refusal(
                f"{dial.label} is changed for one {CHOICES[dial.subject].noun} at a time."
            )
        return every(state, dial.subject)
    group = members(state, dial.subject, subject)
    return None if group == [subject] else group


def _start(state: State, change: Change, subject: str) -> Any:
    """The value that a card's change starts from. A longer wound counts from the next run."""
    before = reading(state, change.dial, subject)
    longer = (
        change.dial == "wounded" and isinstance(change.difference, int) and change.difference > 0
    )
    return max(before, state.rolls_round - 1) if longer else before


def _turn_words(state: State, name: str, subject: str, after: Any) -> str:
    dial, before = DIALS[name], reading(state, name, subject)
    old, new = shown(state, dial, before), shown(state, dial, after)
    label = subject if name == "counter" else dial.label
    if dial.subject not in (None, "counter") and dial.value != "name":
        label += f" ({CHOICES[dial.subject].names(state)[subject]})"
    change = f"stays at {old}" if before == after else f"goes from {old} to {new}"
    return f"{_capital(label)} {change}{bent_words(state, name, subject, after)}"


def _set_for_gm(books: Books, name: str, values: Mapping[str, Any]) -> None:
    if DIALS[name].path or name == "holder":
        _set(books, name, values)
        return
    for subject, value in values.items():
        gain = value - reading(books.state, name, subject)
        words = item_words(books.state.pack, {holding(name, subject)[1]: abs(gain)})
        _set(books, name, {subject: value}, f"The GM {'grants' if gain > 0 else 'takes'} {words}.")


def _set(books: Books, name: str, values: Mapping[str, Any], text: str = "") -> None:
    """Set a dial for some subjects. `text` explains the cards or credits that this moves."""
    state, dial = books.state, DIALS[name]
    points = {(name, subject): value for subject, value in values.items()}
    if dial.in_pack and dial.value != "name":
        books.state = with_pack(state, pack_with(state.base_pack, points))
        return
    for subject, value in values.items():
        if dial.value == "name":
            rename(books, str(dial.subject), subject, value)
        elif name == "holder":
            _appoint(books, Post(subject), value)
        elif name == "round":
            _renumber(books, value)
        elif dial.path:
            books.state = state_with(books.state, {(name, subject): value})
        else:
            (place, item), gain = holding(name, subject), value - reading(state, name, subject)
            way = (SUPPLY, place) if gain > 0 else (place, SUPPLY)
            books.move({item: abs(gain)}, *way, text)


def _appoint(books: Books, post: Post, holder: str | None) -> None:
    posts = {other: key for other, key in books.state.posts.items() if other is not post}
    books.set(posts=posts | {post: holder} if holder else posts)
    require_posts_allowed(books.state)


def _renumber(books: Books, round: int) -> None:
    """Give this round another number. Dice that were lent to the coming rolls still come."""
    state, skipped = books.state, round - books.state.round
    edges = tuple(edge._replace(round=edge.round + skipped) for edge in state.edges)
    books.set(round=round, rounds_skipped=state.rounds_skipped + skipped, edges=edges)


def _support_next_round(books: Books, change: Change, source: str) -> None:
    """Support that comes too late for this round's runs goes to the next round's."""
    dice, round = turned(DIALS["support"], NO_DICE, change), books.state.rolls_round
    if dice.dice:
        books.set(edges=(*books.state.edges, Edge(RollKind.SMUGGLING, dice, round, source)))
    books.say(f"{source} adds {dice_words(dice)} to every smuggling roll in round {round}.")


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
