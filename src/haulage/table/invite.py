"""The host's invite panel: a link and a QR code for each seat, and the ways in."""

from typing import NamedTuple

import segno
from fastapi import APIRouter, Request
from markupsafe import Markup
from pydantic import BaseModel

from haulage import catalog
from haulage.core.json_files import Json
from haulage.table.access import OWNER_ONLY, IsOwner, TheHall, TheNetwork, TheSeat
from haulage.table.logistico.sitting import LogisticoSitting
from haulage.table.network import home_addresses
from haulage.table.rendering import render
from haulage.table.viewer import Link, require_host

router = APIRouter()


class Showing(BaseModel):
    afar: bool = True  # whether links use the public address, where there is a choice


class Wifi(BaseModel):
    address: str | None


class Way(NamedTuple):
    kind: str
    url: str


@router.post("/t/{token}/invite")
def panel(
    showing: Showing,
    request: Request,
    seat: TheSeat,
    hall: TheHall,
    network: TheNetwork,
    owner: IsOwner,
) -> Json:
    with seat.table.present() as now:
        require_host(now.viewer(seat.token))
        names = now.sitting.game.names
        viewers = [viewer for viewer in now.viewers if viewer not in now.seats[len(names) :]]
        bots = list(catalog.BOTS) if isinstance(now.sitting, LogisticoSitting) else []
    wifi = network.wifi_url
    if network.public_url and (showing.afar or not wifi):
        way = Way("afar", network.public_url)
    else:
        way = Way("wifi", wifi) if wifi else Way("here", str(request.base_url).rstrip("/"))
    markup = render(
        "invitations.html",
        viewers=viewers,
        names=names,
        bots=bots,
        connected=hall.news.connected(seat.table.number),
        network=network,
        wifi=wifi,
        addresses=home_addresses(),
        way=way,
        owner=owner,
        qr=_qr,
    )
    return {"parts": {"invitations": markup}}


@router.post("/t/{token}/relink")
def replace_link(leaked: Link, seat: TheSeat) -> Link:
    with seat.table.changing() as now:
        require_host(now.viewer(seat.token))
        return Link(token=now.relink(now.viewer(leaked.token)).token)


@router.post("/wifi", dependencies=[OWNER_ONLY])
async def switch_wifi(body: Wifi, network: TheNetwork) -> Json:
    if body.address:
        await network.open_wifi(body.address)
    else:
        network.close_wifi()
    return {}


def _qr(link: str) -> Markup:
    """The drawing holds only squares, and none of the link's text."""
    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", border=3))
