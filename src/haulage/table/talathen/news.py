"""A move as the log and the line of the latest news tell it."""

from typing import NamedTuple

from haulage.core.event import LogEntry
from haulage.table.play.talathen.view import CampaignView
from haulage.talathen.books import Stacked


class News(NamedTuple):
    """What everyone is told of a move. A deal's `stacks` are kept apart, since they are many."""

    headline: str
    details: list[str]
    stacks: list[Stacked]


def news_of(entry: LogEntry) -> News:
    events = entry.public().events
    stacks = [event for event in events if isinstance(event, Stacked)]
    texts = [event.text for event in events if not isinstance(event, Stacked)]
    if stacks:
        return News(f"Round {entry.round} is dealt.", texts, stacks)
    return News("".join(texts[:1]), texts[1:], [])


def latest_news(campaign: CampaignView) -> News | None:
    """The last move, or a notice that has come since."""
    table = campaign.table
    if notices := [notice for notice in table.notices if notice.played == table.played]:
        return News(notices[-1].text, [], [])
    return news_of(campaign.log[-1]) if campaign.log else None
