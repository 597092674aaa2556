"""Guessing at the rivals' bonus cards, from what one seat has seen."""

from random import Random

from haulage.logistico.pieces import Vehicle
from haulage.logistico.view import View


class HiddenCards:
    """The cards that a viewer has not seen, and who cannot be holding which."""

    def __init__(self, view: View) -> None:
        self._view = view
        seen = {*view.cards, *(card for cards in view.spent for card in cards)}
        self._unseen = [area for area, _ in view.pack.map.cards if area not in seen]
        self._ruled_out = [set[str]() for _ in view.players]
        for turn in view.history:  # A delivery to the area of one's own card would use it (L21).
            self._ruled_out[turn.seat].update(turn.deliveries)
        opening = view.history[0].before if view.history else view
        starts = [player.places.get(Vehicle.TRUCK) for player in opening.players]
        for ruled_out in self._ruled_out:  # A truck's start was a card that has left the game (L7).
            ruled_out.update(filter(None, starts))

    def draw(self, chance: Random) -> tuple[tuple[str, ...], ...]:
        """A hand for each seat: the viewer's own, and likely ones for the others."""
        view, hands = self._view, []
        deck = chance.sample(self._unseen, len(self._unseen))
        for seat, player in enumerate(view.players):
            if seat == view.seat:
                hands.append(view.cards)
                continue
            # Sorted and not sifted, since a set-up written by hand may deal any card.
            hand = sorted(deck, key=self._ruled_out[seat].__contains__)[: player.card_count]
            deck = [card for card in deck if card not in hand]
            hands.append(tuple(hand))
        return tuple(hands)
