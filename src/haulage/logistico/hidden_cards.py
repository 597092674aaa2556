"""Guessing at the rivals' bonus cards, from what one seat has seen."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from haulage.logistico.deal import cards_drawn
from haulage.logistico.pieces import Vehicle
from haulage.logistico.state import Hands, Position
from haulage.logistico.view import View

Slot = Sequence[str]  # a card that was drawn unseen, as all the cards that it may be


class HiddenCards:
    """The cards that a viewer has not seen, and who cannot be holding which."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._seen = set(view.cards)
        self._ruled_out = [set[str]() for _ in view.players]
        for turn in view.history:
            if turn.deliveries or turn.spent:
                self._seen.update(turn.spent)
                # A delivery to the area of one's own card would have used it (L21).
                self._ruled_out[turn.seat].update(turn.deliveries, turn.spent)
        deck = [area for area, _ in view.pack.map.cards if area not in self._seen]
        self._held = self._hand_slots(deck)
        opening = view.history[0].before if view.history else view
        self._starts = list(_start_slots(opening, deck)) if _looks_dealt(opening) else []

    def draw(self, chance: Random) -> Hands:
        """A hand for each seat: the viewer's own, and for the others any that fit what is known."""
        view, cards = self._view, iter(self._rivals_cards(chance))
        return tuple(
            view.cards if seat == view.seat else tuple(islice(cards, player.card_count))
            for seat, player in enumerate(view.players)
        )

    def _rivals_cards(self, chance: Random) -> list[str]:
        if cards := _one_each([*self._starts, *self._held], chance):
            return cards[len(self._starts) :]
        # A set-up written by hand may ignore L7, deal any area's card, and deal it twice.
        areas = self._view.pack.map.areas
        unseen = [area for area in areas if area not in self._seen]
        return (
            _one_each(self._held, chance)
            or _one_each(self._hand_slots(unseen), chance)
            or [
                chance.choice(new or old)
                for new, old in zip(self._hand_slots(unseen), self._hand_slots(areas), strict=True)
            ]
        )

    def _hand_slots(self, cards: Sequence[str]) -> list[Slot]:
        """A slot for each card in a rival's hand, in the order of the seats."""
        slots: list[Slot] = []
        for seat, player in enumerate(self._view.players):
            if seat != self._view.seat:
                ruled_out = self._ruled_out[seat]
                slots += [[card for card in cards if card not in ruled_out]] * player.card_count
        return slots


def _looks_dealt(opening: Position) -> bool:
    """Whether cards may have given the start places. In a set-up written by hand, none did."""
    pack, players = opening.pack, opening.players
    return (
        opening.round == 1
        and cards_drawn(pack.rules, len(players)) <= len(pack.map.cards)
        and all(player.card_count == pack.rules.bonus_cards for player in players)
    )


def _start_slots(opening: Position, deck: Sequence[str]) -> Iterator[Slot]:
    """The cards that gave the vehicles their start places, and then left the game (L7)."""
    pack, players = opening.pack, opening.players
    sea_of, island_of = dict(pack.map.cards), pack.map.island_of
    with_airfield = {island_of[airfield] for airfield in pack.map.airfields}
    for player in players:
        area = player.places.get(Vehicle.TRUCK)
        if slot := [card for card in deck if card == area]:
            yield slot
    for player in players:
        sea = player.places.get(Vehicle.BOAT)
        if slot := [card for card in deck if sea_of[card] == sea]:
            yield slot
    if len(players) < pack.rules.planes_dealt_from:
        for player in players:
            # The card of an island with no airfield may have sent the plane to any.
            home = island_of[player.places[Vehicle.PLANE]]
            others = with_airfield - {home}
            if slot := [card for card in deck if island_of[card] not in others]:
                yield slot


def _one_each(slots: Sequence[Slot], chance: Random) -> list[str] | None:
    """A different card for each slot at random, if there is a way: a matching, as Kuhn finds it."""
    holders: dict[str, int] = {}

    def fill(slot: int, tried: set[str]) -> bool:
        if free := [card for card in slots[slot] if card not in holders]:
            holders[chance.choice(free)] = slot
            return True
        for card in chance.sample(slots[slot], len(slots[slot])):
            if card not in tried:
                tried.add(card)
                if fill(holders[card], tried):
                    holders[card] = slot
                    return True
        return False

    if all(fill(slot, set()) for slot in range(len(slots))):
        return sorted(holders, key=holders.__getitem__)
    return None
