"""Settings on a running campaign. They are made by the orders that the GM would give."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from haulage.core.refusal import Refusal
from haulage.lab.dials import with_settings
from haulage.lab.label import Route
from haulage.lab.study import Brief
from haulage.lab.talathen.labels import RULE_DIALS
from haulage.talathen.campaign import Campaign, from_record
from haulage.talathen.cards import DEALT_DECKS
from haulage.talathen.keys import LOCAL, Named
from haulage.talathen.notation import write_order
from haulage.talathen.orders import Adjust, Order, Revise, Switch
from haulage.talathen.pack import Pack
from haulage.talathen.revision import Revision
from haulage.talathen.rules import Rulings
from haulage.talathen.state import Phase

REASON = "as tried in the playtest lab"
BOOKS = ("income", "treasury", "manufacturing")


def campaign_of(brief: Brief[Pack]) -> Campaign:
    """The campaign that a brief plays on from, with its settings made."""
    if not brief.record:
        pack = with_settings(brief.pack, *brief.settings)
        return Campaign(pack, pack.start, 0)
    campaign = from_record(brief.record)
    for order in orders_for(campaign, brief.settings):
        campaign.play(order)
    return campaign


def present_pack(campaign: Campaign) -> Pack:
    """The campaign's pack, with the books as they stand for its start. Settings are read by it."""
    pack = campaign.pack
    books = {
        "income": campaign.bent("income").base,
        "treasury": campaign.bent("treasury").base,
        "manufacturing": {key: campaign.bent("manufacturing", key).base for key in pack.resources},
    }
    return pack.but(start=pack.start.model_copy(update=books))


def can_take(campaign: Campaign, route: Route) -> bool:
    """Whether the GM could turn this dial of `present_pack` now."""
    if route[0] == "start":
        return route[1] in BOOKS
    return route[0] != "rulings" or route in RULE_DIALS or campaign.phase is Phase.REPLENISH


def orders_for(campaign: Campaign, settings: Sequence[str]) -> list[str]:
    """The GM's orders that make these settings. There are none for what is so already."""
    if not settings:
        return []
    old = present_pack(campaign)
    new = with_settings(old, *settings)
    if new.start.model_dump(exclude={*BOOKS}) != old.start.model_dump(exclude={*BOOKS}):
        raise Refusal(
            "This campaign is past its start, of which only the income, the treasury and the "
            "manufacturing can be set. Adjust the rest at the table."
        )
    return list(map(write_order, (*_books(old, new), *_rules(old, new), *_revision(old, new))))


def _books(old: Pack, new: Pack) -> Iterator[Order]:
    for dial in ("income", "treasury"):
        if (value := getattr(new.start, dial)) != getattr(old.start, dial):
            yield Adjust(dial, REASON, value=value)
    for key, value in new.start.manufacturing.items():
        if value != old.start.manufacturing[key]:
            yield Adjust("manufacturing", REASON, key, value)
    for deck in DEALT_DECKS:
        if new.local.of(deck) != old.local.of(deck):
            yield Adjust(f"{deck}-boxes", REASON, LOCAL, new.local.of(deck))


def _rules(old: Pack, new: Pack) -> Iterator[Order]:
    for route in dict.fromkeys([*RULE_DIALS, *(("rulings", n) for n in Rulings.model_fields)]):
        was, value = map(attrgetter(".".join(route)), (old, new))
        if value != was:
            dial = RULE_DIALS.get(route)
            yield Adjust(dial, REASON, value=value) if dial else Switch(route[1], value)


def _revision(old: Pack, new: Pack) -> Iterator[Order]:
    changed: dict[str, list[Named]] = {}
    for part in Revision.model_fields:
        for was, now in zip(getattr(old, part), getattr(new, part), strict=True):
            if now.name != was.name:  # A revision goes by names, so it would add a second one.
                raise Refusal(f"A what-if renames nothing. Rename {was.name} at the table.")
            if now != was:
                changed.setdefault(part, []).append(now)
    if changed:
        yield Revise(Revision.read(changed))
