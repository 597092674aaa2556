"""The cards that a viewer may read. Neither the list nor its order tells where any card lies."""

from typing import NamedTuple

from haulage.talathen import Campaign
from haulage.talathen.history import cards_seen
from haulage.talathen.view import Cards


class CardList(NamedTuple):
    cards: list[Cards]  # by name
    unseen: set[str]  # the keys of those among them that have never been face up
    withheld: int  # how many more the pack has


def card_list(campaign: Campaign, whole: bool) -> CardList:
    every, seen = set(campaign.pack.card), cards_seen(campaign.opening, campaign.steps())
    listed = every if whole else seen
    return CardList(list(campaign.card_faces(sorted(listed))), listed - seen, len(every - listed))


def readable_card(campaign: Campaign, key: str, whole: bool) -> Cards | None:
    """A card of the list. There is none alike for a card that is withheld and for no card."""
    if key not in campaign.pack.card:
        return None
    known = whole or key in campaign.in_sight()["card"]  # This spares playing the record through.
    if known or key in cards_seen(campaign.opening, campaign.steps()):
        return campaign.card_faces([key])[0]
    return None
