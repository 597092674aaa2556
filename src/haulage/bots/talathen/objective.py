"""What a campaign is judged by: the worth that reaches the chief of staff, and how early."""

from dataclasses import dataclass

from haulage.talathen.cards import Card, Kind
from haulage.talathen.keys import CREDITS
from haulage.talathen.pack import Pack
from haulage.talathen.state import Items


@dataclass(frozen=True)
class Objective:
    """The rounds that count. Supply counts `early` times as much in the first as in the last.

    It is at least 1, since whatever comes early can be kept for later.
    """

    first: int = 1
    last: int = 9
    early: float = 1.0

    @property
    def rounds(self) -> range:
        return range(self.first, self.last + 1)

    def weight(self, round: int) -> float:
        """A round's weight, which falls by a fixed factor to 1 in the last, and is then 0."""
        if round > self.last:
            return 0.0
        return float(self.early ** ((self.last - round) / max(self.last - self.first, 1)))


def worth(card: Card) -> int:
    """A card's worth to the chief of staff, who can only be handed goods."""
    if card.kind is not Kind.GOODS:
        return 0
    return card.cost if card.worth is None else card.worth


def with_worths(pack: Pack, given: Pack | None = None) -> Pack:
    """The pack with a worth stated for all goods, so that a change of cost leaves it as it is.

    `given` is the pack before some costs were changed.
    """
    costs = {key: card.cost for key, card in (pack.card | (given or pack).card).items()}
    unstated = {key: {"worth": costs[key]} for key, c in pack.goods.items() if c.worth is None}
    cards = (c.model_copy(update=unstated[c.key]) if c.key in unstated else c for c in pack.cards)
    return pack.but(cards=tuple(cards)) if unstated else pack


def worth_of(pack: Pack, items: Items) -> int:
    return sum(count * worth(pack.card[key]) for key, count in items.items() if key != CREDITS)
