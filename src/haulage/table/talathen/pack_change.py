"""The preview of a sheet at a running table: merged into the pack, or replacing its parts."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from haulage import sheets
from haulage.core.refusal import Refusal
from haulage.core.words import listed
from haulage.sheets import settings
from haulage.sheets.tabs import MERGED
from haulage.table.talathen.renamed_rows import Renaming, possible_renamings
from haulage.table.web.rendering import render
from haulage.talathen import GM, Campaign
from haulage.talathen.checks import box_warnings
from haulage.talathen.orders import HeldCopies
from haulage.talathen.pack import Pack
from haulage.talathen.revision import Revision, without_starting_cards
from haulage.talathen.state import Phase

TAKEN_BY_REPLACING = [tab.title for tab in (*MERGED, settings.SETTINGS)]


@dataclass(frozen=True)
class Offer:
    """One way to take a sheet, and what would come of it."""

    verb: str
    document: str  # the JSON that ends its order
    scope: str
    warnings: list[str]
    changes: list[str]  # if held copies follow
    if_they_stay: list[str]  # what would happen besides
    renamings: list[Renaming]  # that the GM may have meant


def preview(campaign: Campaign, content: bytes, name: str, ticked: Collection[str] = ()) -> str:
    """What a sheet or a pack would change in either way. It is refused only if neither works.

    `ticked` holds the keys of the renamings that the GM has confirmed, which come first.
    """
    merging = _offer(campaign, content, name, merge=True)
    renamings = merging.renamings if isinstance(merging, Offer) else []
    if first := [each.order for each in renamings if each.key in ticked]:
        campaign = _after(campaign, first)
        merging = _offer(campaign, content, name, merge=True)
    before_a_deal = campaign.phase is Phase.REPLENISH
    replacing = _offer(campaign, content, name, merge=False) if before_a_deal else None
    if isinstance(merging, Refusal) and not isinstance(replacing, Offer):
        raise merging
    renaming = {"renamings": renamings, "ticked": ticked, "first": "\n".join(first)}
    return render("talathen/dialogs/pack.html", merging=merging, replacing=replacing, **renaming)


def _after(campaign: Campaign, orders: Sequence[str]) -> Campaign:
    trial = campaign.snapshot()
    for order in orders:
        trial.play(order)
    return trial


def _offer(campaign: Campaign, content: bytes, name: str, *, merge: bool) -> Offer | Refusal:
    old = without_starting_cards(campaign.pack) if merge else campaign.pack
    try:
        reading = sheets.read_cards(content, name, old, merge=merge, crew=campaign.choices(GM))
        verb, model = (
            ("revise", _revision(old, reading.pack)) if merge else ("repack", reading.pack)
        )
        document = json.dumps(model.written(), ensure_ascii=False)
        follow, stay = (
            [] if model == Revision() else _told(campaign, f"{verb} held {copies} = {document}")
            for copies in (HeldCopies.FOLLOW, HeldCopies.STAY)
        )
    except Refusal as refusal:
        return refusal
    known = {*box_warnings(old)} if merge else set()
    boxes = [warning for warning in box_warnings(reading.pack) if warning not in known]
    warnings = [*reading.warnings, *_lost_manufacturing(campaign, reading.pack), *boxes]
    either_way = set(follow)
    besides = [line for line in stay if line not in either_way]
    renamings = list(possible_renamings(old, reading)) if merge else []
    return Offer(verb, document, _scope(reading, merge=merge), warnings, follow, besides, renamings)


def _revision(old: Pack, new: Pack) -> Revision:
    """What is new or changed, so that the order undoes no other edit that is made meanwhile."""
    parts = {}
    for part in Revision.model_fields:
        before = {each.key: each.written() for each in getattr(old, part)}
        parts[part] = [
            each for each in getattr(new, part) if each.written() != before.get(each.key)
        ]
    return Revision.read(parts)


def _told(campaign: Campaign, order: str) -> list[str]:
    _, *changes = campaign.snapshot().play(order)
    return [event.text for event in changes]


def _lost_manufacturing(campaign: Campaign, pack: Pack) -> list[str]:
    view = campaign.view(GM)
    return [
        f"{view.resources[key]} is no longer a resource, so its manufacturing of {value} is lost."
        for key, value in view.manufacturing.items()
        if value and key not in pack.resources
    ]


def _scope(reading: sheets.Reading, *, merge: bool) -> str:
    """What a running campaign takes from a pack or a sheet, and what it passes over."""
    if not reading.covers:
        return "" if merge else f"The pack becomes “{reading.pack.name}”."
    unused = [title.lower() for title in reading.covers if title not in TAKEN_BY_REPLACING]
    passed = f"Only a new campaign would take your {listed(unused)}." if unused else ""
    if merge:
        numbers = settings.SETTINGS.title in reading.covers
        own = f"{reading.sources} {'Only replacing takes your settings.' if numbers else ''}"
    else:
        taken = tuple(title for title in reading.covers if title in TAKEN_BY_REPLACING)
        own = replace(reading, covers=taken).scope("the campaign's pack")
    return " ".join(f"{own} {passed}".split())
