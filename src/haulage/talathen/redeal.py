"""Dealing again after an undo: the same cards in the same boxes, as far as a fair deal allows.

No shuffle can promise that by itself, since a card more or less moves those behind it. So the
undone deal is mended, by steps that each take a fair deal to a fair deal.
"""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Self, TypeVar

from haulage.core.schema import Model
from haulage.talathen.cards import Deck
from haulage.talathen.orders import Hands
from haulage.talathen.phases.replenish import decks_to_deal, shares
from haulage.talathen.state import State

Item = TypeVar("Item")
Box = tuple[Deck, str | None]  # its deck, and its card if it has one
Stacks = dict[str, list[Box]]  # by market, from the top


class Dealt(Model):
    """A deal, with the decks that it came from."""

    decks: dict[Deck, dict[str, int]]
    stacks: dict[str, tuple[tuple[Deck, str], ...]]

    @classmethod
    def of(cls, before: State, hands: Hands) -> Self:
        card = before.pack.card
        return cls(
            decks={deck: dict(cards) for deck, cards in decks_to_deal(before).items()},
            stacks={at: tuple((card[key].deck, key) for key in hand) for at, hand in hands.items()},
        )

    def distance(self, other: "Dealt") -> int:
        """How many cards of the decks, and how many boxes, only one of the two deals had."""
        ours, theirs = self._makings(), other._makings()
        return ((ours - theirs) + (theirs - ours)).total()

    def _makings(self) -> Counter[tuple[str, ...]]:
        makings = Counter[tuple[str, ...]](
            ("box", deck, at) for at, stack in self.stacks.items() for deck, _ in stack
        )
        for deck, cards in self.decks.items():
            makings.update({("card", deck, key): copies for key, copies in cards.items()})
        return makings


def redeal(state: State, earlier: Dealt, random: Random) -> Hands:
    """The earlier deal, with at most one card changed for each card or box that came or went."""
    decks = decks_to_deal(state)
    due: dict[str, dict[Deck, int]] = {}
    for at, deck, _, dealt in shares(state, decks):
        due.setdefault(at, {})[deck] = dealt
    stacks = {at: _resized(list(earlier.stacks.get(at, ())), due[at], random) for at in due}
    for deck, cards in decks.items():
        _refill(stacks, deck, Counter(earlier.decks[deck]), Counter(cards), random)
    return {at: tuple(key for _, key in stack if key) for at, stack in stacks.items() if stack}


def _resized(stack: list[Box], due: Mapping[Deck, int], random: Random) -> list[Box]:
    """A stack with the boxes that are due. Chance picks which go, and where new ones lie."""
    for deck, boxes in due.items():
        places = [place for place, (back, _) in enumerate(stack) if back is deck]
        for place in sorted(random.sample(places, max(0, len(places) - boxes)), reverse=True):
            del stack[place]
        for _ in range(boxes - len(places)):
            stack.insert(random.randint(0, len(stack)), (deck, None))
    return stack


def _refill(
    stacks: Stacks, deck: Deck, was: Counter[str], now: Counter[str], random: Random
) -> None:
    """Fill one deck's boxes from the cards that it has now."""
    # Any copy of a card may be the one that has left the deck, and so may a dealt one.
    stays = {key: _shuffled([n < now[key] for n in range(was[key])], random) for key in was}
    kept, empty, pile = list[tuple[str, int]](), list[tuple[str, int]](), list[str]()
    for at, stack in stacks.items():
        for place, (back, key) in enumerate(stack):
            if back is deck and key and stays[key].pop():
                kept.append((at, place))
                pile.append(key)
            elif back is deck:
                empty.append((at, place))
    pile += _shuffled(list(((was & now) - Counter(pile)).elements()), random)
    for key in (now - was).elements():  # One more step of a Fisher-Yates shuffle for each.
        pile.append(key)
        place = random.randrange(len(pile))
        pile[place], pile[-1] = pile[-1], pile[place]
    for (at, place), key in zip(kept + empty, pile, strict=False):
        stacks[at][place] = deck, key


def _shuffled(items: list[Item], random: Random) -> list[Item]:
    return random.sample(items, len(items))
