"""Taking a change from an answer: to its table, to a new deck, or to a map's file."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel

from haulage import catalog
from haulage.core.json_files import Json, format_json
from haulage.core.refusal import Refusal
from haulage.core.words import some_of
from haulage.lab.dials import with_settings
from haulage.lab.study import MOST_NAMED
from haulage.lab.talathen.what_if import orders_for, present_pack
from haulage.logistico.game import GAME as LOGISTICO
from haulage.table.lab.changes import Difference, differences, offered
from haulage.table.lab.jobs import Applied, Job, TheJob
from haulage.table.lab.subject import Subject
from haulage.table.play.table_settings import LONGEST_TITLE, Settings
from haulage.table.play.talathen.hosted import HostedTalathen
from haulage.table.play.talathen.trial import trial_of
from haulage.table.play.talathen.worked_out_orders import give_orders
from haulage.table.talathen.cards.decks import Decks, TheDecks, with_own_name
from haulage.table.web.access import OWNER_ONLY, TheTables
from haulage.table.web.context import Context
from haulage.table.web.forms import NextPage, download
from haulage.table.web.rendering import render
from haulage.talathen import Campaign

router = APIRouter(prefix="/lab/{key}", dependencies=[OWNER_ONLY])

MOST_SHOWN = 100
MAP_FILE = "changed-map.json"


class Pressed(BaseModel):
    offer: str
    seen: str = ""  # the digest of the differences that the GM has agreed to


class Unseen(Refusal):
    """The change would now do something other than what the GM has agreed to."""


@dataclass
class Applying:
    """A job's offers, and the places to which their changes go."""

    job: TheJob
    request: Request
    decks: TheDecks
    tables: TheTables

    @property
    def subject(self) -> Subject:
        return self.job.asked.subject

    def campaign(self) -> Campaign | None:
        """The subject's campaign as it stands. It is refused if its table is gone."""
        if self.subject.table:
            return self._table().read(trial_of).campaign
        return self.subject.campaign

    def earlier(self, offer: str) -> Applied | None:
        """What came of this offer before, unless the GM has gone back on it since."""
        applied, campaign = self.job.applied.get(offer), self.campaign()
        undone = applied and campaign and campaign.moves[: len(applied.moves)] != applied.moves
        return None if undone else applied

    def differences(self, campaign: Campaign | None, settings: Sequence[str]) -> list[Difference]:
        """What would change. It is refused if the campaign could not take all of it now."""
        if campaign is None:
            return differences(self.subject.pack, settings, running=False)
        try:
            found = differences(present_pack(campaign), settings, running=True)
        except Refusal:
            words = some_of(self.subject.brief.words_for(*settings), MOST_NAMED)
            raise Refusal(
                f"The campaign has changed, and can no longer be played with {words}. Ask again."
            ) from None
        _played_on(campaign, settings)
        return found

    def once(self, offer: str, seen: str) -> Applied | None:
        """Apply an offer if that is not done yet, and if it would do just what the GM has seen."""
        with self.job.applying, suppress(Unseen):
            applied = self.earlier(offer) or self._apply(offered(self.job, offer), seen)
            if self.subject.campaign:  # A deck or a map is the same however often it is made.
                self.job.applied[offer] = applied
            return applied
        return None

    def _apply(self, settings: Sequence[str], seen: str) -> Applied:
        def agreed(campaign: Campaign | None) -> None:
            found = self.differences(campaign, settings)
            if not found or seen != _digest(found):
                raise Unseen("The campaign has moved on.")

        def orders(campaign: Campaign) -> list[str]:
            agreed(campaign)
            return orders_for(campaign, settings)

        subject = self.subject
        if subject.table:
            return Applied(f"/t/{subject.table}", self._table().change(give_orders, orders))
        agreed(subject.campaign)
        if subject.game == LOGISTICO:
            return Applied("/setup/logistico#edited")
        if subject.campaign is None:
            return Applied(keep_changed(self.decks, subject, settings).url)
        record = _played_on(subject.campaign, settings).record()
        title = Settings(title=subject.brief.campaign[:LONGEST_TITLE])
        return Applied(NextPage.table(self.tables.open(record, settings=title).host).url)

    def _table(self) -> Context[HostedTalathen]:
        return Context(self.request, self.subject.table, HostedTalathen)


TheApplying = Annotated[Applying, Depends()]


@router.post("/apply")
def apply(key: str, body: Pressed, applying: TheApplying) -> Json:
    """Where the change has gone, once the GM has seen it. Until then, the markup that shows it."""
    if not (body.seen and (applied := applying.once(body.offer, body.seen))):
        return {"markup": _shown(key, body, applying)}
    if applying.subject.game != LOGISTICO:
        return {"url": applied.url}
    return {"url": applied.url, "map": {"name": MAP_FILE, "text": _map(applying.job, body.offer)}}


@router.get("/map")
def changed_map(job: TheJob, offer: str = "") -> Response:
    if job.asked.subject.game != LOGISTICO:
        raise Refusal("This playtest is not of a map.")
    return download(_map(job, offer).encode(), MAP_FILE, "application/json")


def keep_changed(decks: Decks, subject: Subject, settings: Sequence[str]) -> NextPage:
    """Keep the changed pack as a deck, beside the one that it was."""
    old, words = subject.brief.pack, some_of(subject.brief.words_for(*settings), MOST_NAMED)
    pack = with_own_name(with_settings(old, *settings), f"{old.name}, playtested")
    key, _ = decks.keep(pack, f"Made in the playtest lab from “{old.name}”, with {words}.")
    return NextPage(key, f"/decks?pack={key}#shown")


def _shown(key: str, pressed: Pressed, applying: Applying) -> str:
    settings, then = offered(applying.job, pressed.offer), applying.subject.campaign
    earlier, campaign = applying.earlier(pressed.offer), applying.campaign()
    found = [] if earlier else applying.differences(campaign, settings)
    return render(
        "lab/change.html",
        key=key,
        offer=pressed.offer,
        subject=applying.subject,
        earlier=earlier,
        shown=found[:MOST_SHOWN],
        more=len(found[MOST_SHOWN:]),
        seen=_digest(found),
        again=bool(pressed.seen),
        campaign=campaign,
        moved_on=campaign and then and campaign.moves != then.moves,
    )


def _played_on(campaign: Campaign, settings: Sequence[str]) -> Campaign:
    trial = campaign.snapshot()
    for order in orders_for(campaign, settings):
        trial.play(order)
    return trial


def _map(job: Job, offer: str) -> str:
    pack = with_settings(job.asked.brief.pack, *offered(job, offer))
    return format_json(catalog.PACKS[LOGISTICO].written(pack))


def _digest(found: Sequence[Difference]) -> str:
    return sha256(repr(found).encode()).hexdigest()
