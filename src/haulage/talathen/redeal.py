"""Dealing again after an undo: the same cards in the same boxes, as far as a fair deal allows.

No shuffle can promise that by itself, since a card more or less moves those behind it. So the
undone deal is mended, by steps that each take a fair deal to a fair deal.
"""

from collections import Counter
from typing import Self

from haulage.core.chance import Chance
from haulage.core.schema import Model
from haulage.talathen.cards import Deck
from haulage.talathen.orders import Hands
from haulage.talathen.phases.replenish import at_the_shuffle, boxes_by_market, decks, shares
from haulage.talathen.state import State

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
            decks={deck: dict(cards) for deck, cards in decks(at_the_shuffle(before)).items()},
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


def redeal(state: State, earlier: Dealt, chance: Chance) -> Hands:
    """The earlier deal, with at most one card changed for each card or box that came or went."""
    state = at_the_shuffle(state)
    in_decks = decks(state)
    stacks: Stacks = {at: list(earlier.stacks.get(at, ())) for at in boxes_by_market(state)}
    for at, deck, _, dealt in shares(state, in_decks):
        _resize(stacks[at], deck, dealt, chance.of("boxes", at, deck))
    for deck, cards in in_decks.items():
        _refill(stacks, deck, Counter(earlier.decks[deck]), Counter(cards), chance.of(deck))
    return {at: tuple(key for _, key in stack if key) for at, stack in stacks.items() if stack}


def _resize(stack: list[Box], deck: Deck, boxes: int, chance: Chance) -> None:
    """Give a stack so many boxes of a deck. Chance picks which go, and where new ones lie."""
    while len(places := [n for n, (back, _) in enumerate(stack) if back is deck]) != boxes:
        luck = chance.of(len(places))
        if len(places) > boxes:
            del stack[places[luck.below(len(places))]]
        else:
            stack.insert(luck.below(len(stack) + 1), (deck, None))


def _refill(
    stacks: Stacks, deck: Deck, was: Counter[str], now: Counter[str], chance: Chance
) -> None:
    """Fill one deck's boxes from the cards that it has now."""
    unseen, staying = was.copy(), was & now
    kept, empty, pile = list[tuple[str, int]](), list[tuple[str, int]](), list[str]()
    for at, stack in stacks.items():
        for place, key in ((n, key) for n, (back, key) in enumerate(stack) if back is deck):
            # If a copy of this card has left the deck, it is as likely to be this one as another.
            if key and chance.of("stays", key, unseen[key]).below(unseen[key]) < staying[key]:
                kept.append((at, place))
                pile.append(key)
                staying[key] -= 1
            else:
                empty.append((at, place))
            if key:
                unseen[key] -= 1
    pile += chance.of("rest").shuffled(staying.elements())
    for key in (now - was).elements():  # One more step of a Fisher-Yates shuffle for each.
        pile.append(key)
        place = chance.of("added", len(pile)).below(len(pile))
        pile[place], pile[-1] = pile[-1], pile[place]
    for (at, place), key in zip(kept + empty, pile, strict=False):
        stacks[at][place] = deck, key
