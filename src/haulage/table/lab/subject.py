"""What the lab is asked about: a deck, a map or a campaign."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from fastapi import Request

from haulage.bots.logistico.styles import UNREFEREED
from haulage.bots.talathen.policies import ADVISER, POLICIES
from haulage.core.schema import Model
from haulage.lab.logistico.study import usual_players
from haulage.lab.logistico.trials import STAND_IN
from haulage.lab.study import Brief
from haulage.lab.talathen.what_if import present_pack
from haulage.logistico.game import GAME as LOGISTICO
from haulage.logistico.pack import Pack as LogisticoPack
from haulage.table.caches import BoundedCache
from haulage.table.play.talathen.hosted import HostedTalathen
from haulage.table.play.talathen.trial import trial_of
from haulage.table.play.talathen.view import CampaignView
from haulage.table.refusals import NoSuchTable
from haulage.table.storage.tokens import new_token
from haulage.table.web.access import service
from haulage.table.web.context import Context
from haulage.table.web.forms import NextPage
from haulage.talathen.campaign import GAME as TALATHEN
from haulage.talathen.campaign import Campaign
from haulage.talathen.pack import Pack

MOST_SUBJECTS = 20


@dataclass(frozen=True)
class Subject:
    game: str
    brief: Brief[Any]  # with nothing chosen yet
    campaign: Campaign | None = None  # as it stood, and never played on
    table: str = ""  # the GM's token, if the campaign is running here
    key: str = field(default_factory=new_token)

    @classmethod
    def of_map(cls, pack: LogisticoPack) -> "Subject":
        return cls(LOGISTICO, Brief(pack, bots=(STAND_IN,) * usual_players(pack)))

    @classmethod
    def of_deck(cls, pack: Pack) -> "Subject":
        return cls(TALATHEN, Brief(pack))

    @classmethod
    def of_campaign(cls, campaign: Campaign, name: str, table: str = "") -> "Subject":
        """It has the lab's own seed, so it gives away no roll or deal to come."""
        brief = Brief(campaign.pack, record=campaign.record(), campaign=name)
        return cls(TALATHEN, brief, campaign, table)

    @classmethod
    def at_table(cls, context: Context[HostedTalathen]) -> "Subject":
        campaign, title = context.read(trial_of).campaign, context.read(CampaignView).table.title
        return cls.of_campaign(campaign, title, context.token)

    @property
    def url(self) -> str:
        return f"/lab/of/{self.key}"

    @property
    def pack(self) -> Model:
        """The pack that settings are read by."""
        return present_pack(self.campaign) if self.campaign else self.brief.pack

    @property
    def bots(self) -> list[str]:
        """The bots that play enough games within the limit."""
        if self.game == LOGISTICO:
            return list(UNREFEREED)
        return [ADVISER, *(policy for policy in POLICIES if policy != ADVISER), "all"]

    def now(self, request: Request) -> "Subject":
        """The same, with a running campaign as it stands. One that is gone stays as it stood."""
        if self.table:
            with suppress(NoSuchTable):
                context = Context[HostedTalathen](request, self.table, HostedTalathen)
                return replace(Subject.at_table(context), key=self.key)
        return self


class Subjects(BoundedCache[str, Subject]):
    """The latest subjects, by key. Each has a page on which its questions are asked."""

    def __init__(self) -> None:
        super().__init__(MOST_SUBJECTS)

    def open(self, subject: Subject) -> NextPage:
        self.put(subject.key, subject)
        return NextPage(subject.key, subject.url)


TheSubjects = Annotated[Subjects, service(Subjects)]
