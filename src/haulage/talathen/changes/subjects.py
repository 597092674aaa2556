"""Whom or what a change means: a name, a post's holder, a deck, "all", "this" or "chosen"."""

from collections.abc import Iterable, Sequence
from itertools import chain

from haulage.core.refusal import Refusal
from haulage.core.words import listed
from haulage.talathen.cards import Card, Deck, Kind, Need
from haulage.talathen.changes.change import ALL, CHOSEN, THIS, Change
from haulage.talathen.changes.words import HERE
from haulage.talathen.choices import CHOICES
from haulage.talathen.dials import DIALS, NOUNS
from haulage.talathen.keys import LOCAL, find, key_of
from haulage.talathen.setup import POST_WORDS, post_named
from haulage.talathen.state import State, Target, Targets

DECKS = frozenset(Deck)


def subjects_of(state: State, change: Change, targets: Targets = ()) -> list[str]:
    """The keys that a card's change means. It is refused if they are not in the campaign."""
    kind, subject = DIALS[change.dial].subject, change.subject
    if kind is None:
        return [""]
    if kind == "counter":
        return [counter_name(state, subject)]
    noun, names = CHOICES[kind].noun, CHOICES[kind].names(state)
    if subject == ALL:
        return every(state, kind)
    if subject not in (CHOSEN, THIS):
        return members(state, kind, subject_named(state, kind, subject))
    key = dict(targets).get(Need(subject, kind))
    if key is None:
        raise Refusal(f'Nothing here is "{HERE[kind]}".')
    if key not in names:
        raise Refusal(f"Its {noun} is no longer in the campaign.")
    return members(state, kind, key)


def subject_named(state: State, kind: str, name: str) -> str:
    """The key that a name means. In place of a character, a post means whoever holds it now."""
    if kind == "post" and (post := post_named(name)):
        return post.value
    if kind == "character" and (post := post_named(name, state.characters)):
        if post not in state.posts:
            raise Refusal(f"Nobody is {post.label}.")
        return state.posts[post]
    return find(name, CHOICES[kind].names(state), CHOICES[kind].noun)


def every(state: State, kind: str) -> list[str]:
    if kind == "priced":
        return [key for deck in Deck for key in members(state, kind, deck)]
    return list(CHOICES[kind].names(state))


def members(state: State, kind: str, key: str) -> list[str]:
    """A subject, or the cards for sale in it if it is a deck."""
    if kind == "priced" and key in DECKS:
        cards = state.pack.card.items()
        return [each for each, card in cards if card.deck == key and card.kind is not Kind.EVENT]
    return [key]


def counter_name(state: State, typed: str) -> str:
    """A counter's name, in its first spelling. Any other name starts a new counter."""
    talents = (change for each in state.characters.values() for change in each.talents)
    in_talents = (change.subject for change in talents if change.dial == "counter")
    known, key = chain(state.counters, state.base_pack.counters, in_talents), key_of(typed)
    return next((name for name in known if key_of(name) == key), typed)


def picks(card: Card, *, at_world: bool = False) -> tuple[Need, ...]:
    """What the order must choose. Away from a trade world, "this" is chosen too."""
    return tuple(need for need in card.needs if need.pronoun == CHOSEN or not at_world)


def picked(card: Card, needs: Sequence[Need], keys: Sequence[str]) -> Targets:
    if len(keys) != len(needs):
        if not needs:
            raise Refusal(f"{card.name} leaves nothing to choose here.")
        what = listed(f"a {NOUNS[need.kind]}" for need in needs)
        names = ", ".join("NAME" for _ in needs)
        raise Refusal(f'{card.name} needs {what}: add "choosing {names}".')
    return tuple(map(Target, needs, keys))


def at_market(state: State, key: str) -> Targets:
    """What "this" means at a market: the world, and the smuggler who was sent there."""
    if key not in state.pack.world:
        return _this(dealt=LOCAL)
    for smuggler, run in state.now.runs.items():
        if run.world == key and smuggler in state.characters:
            player = state.characters[smuggler].player
            return _this(world=key, dealt=key, character=smuggler, ship=run.ship, player=player)
    return _this(world=key, dealt=key)


def of_character(state: State, key: str) -> Targets:
    """What "this" means in a talent."""
    character = state.characters[key]
    return _this(character=key, ship=character.ship, player=character.player)


def target_names(state: State, targets: Iterable[Target]) -> dict[Need, str]:
    return namesakes(state) | {
        need: CHOICES[need.kind].names(state).get(key, f"a {NOUNS[need.kind]} that is gone")
        for need, key in targets
    }


def namesakes(state: State) -> dict[Need, str]:
    """The words for a post that mean a character instead, with that character's name."""
    return {
        Need(word, "character"): character.name
        for key, character in state.characters.items()
        if key.startswith(tuple(POST_WORDS))
        for word in POST_WORDS
        if not post_named(word, [key])
    }


def _this(**keys: str | None) -> Targets:
    return tuple(Target(Need(THIS, kind), key) for kind, key in keys.items() if key)
