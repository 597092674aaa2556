"""One viewer's look at a campaign, which holds still while pages are made from it."""

from typing import Annotated, NamedTuple

from fastapi import Depends

from haulage.table.access import TheSeat
from haulage.table.present import Present
from haulage.table.talathen.binder import Binder
from haulage.table.talathen.sitting import TalathenSitting
from haulage.table.viewer import NoSuchTable, Viewer
from haulage.talathen import GM, Campaign, View


class Visit(NamedTuple):
    campaign: Campaign
    binder: Binder
    viewer: Viewer
    name: str | None
    version: int
    status: str

    @property
    def gm(self) -> bool:
        return self.name == GM

    @property
    def view(self) -> View:
        return self.campaign.view(self.name)


def sitting_of(now: Present) -> TalathenSitting:
    if not isinstance(now.sitting, TalathenSitting):
        raise NoSuchTable
    return now.sitting


def _visit(seat: TheSeat) -> Visit:
    with seat.table.present() as now:
        sitting, viewer = sitting_of(now), now.viewer(seat.token)
        name, campaign = sitting.name_of(viewer), sitting.game.snapshot()
        return Visit(campaign, sitting.binder, viewer, name, now.version, sitting.status)


TheVisit = Annotated[Visit, Depends(_visit)]
