"""The routes of the GM's pictures, of the worlds' places, and of the printout that shows both."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from haulage.core.json_files import Json
from haulage.printing.talathen import printout
from haulage.table.play.shrinking import shrunk
from haulage.table.play.talathen import pictures, places
from haulage.table.play.talathen.extras import Place
from haulage.table.play.talathen.hosted import HostedTalathen
from haulage.table.play.talathen.pictures import Kind
from haulage.table.play.talathen.view import CampaignView
from haulage.table.talathen.routes import TheContext
from haulage.table.web.context import Context, context_of, lock_of
from haulage.table.web.guard import allow_body
from haulage.table.web.printouts import served
from haulage.talathen.campaign import GAME

router = APIRouter(prefix="/t/{token}/talathen")

KEEP = {"Cache-Control": "private, max-age=31536000, immutable"}
# Uploads have a queue of their own, so that a slow one holds up none of the GM's orders.
UnqueuedContext = Annotated[Context[HostedTalathen], context_of(HostedTalathen, queued=False)]


class Places(BaseModel):
    places: dict[str, Place | None]


@router.get("/picture/{digest}")
def picture(digest: str, context: TheContext) -> Response:
    content = context.picture(pictures.require_in_sight, digest)
    return Response(content, media_type="image/webp", headers=KEEP)


@router.post("/pictures/{kind}")
async def upload(kind: Kind, request: Request, context: UnqueuedContext, key: str = "") -> Json:
    async with lock_of(f"uploads of {context.token}"):
        await run_in_threadpool(context.read, pictures.require_room, kind, key)
        allow_body(request, pictures.LARGEST_UPLOAD, pictures.TOO_LARGE)
        sent = await request.body()
        content = await run_in_threadpool(shrunk, sent, pictures.LONGEST_SIDES[kind])
        await run_in_threadpool(context.change, pictures.put_picture, kind, key, content)
    return {}


@router.delete("/pictures/{kind}")
def remove(kind: Kind, context: TheContext, key: str = "") -> Json:
    context.change(pictures.remove_picture, kind, key)
    return {}


@router.delete("/unused-pictures")
def remove_unused(context: TheContext) -> Json:
    context.change(pictures.remove_unused)
    return {}


@router.post("/places")
def set_places(body: Places, context: TheContext) -> Json:
    context.change(places.set_places, body.places)
    return {}


@router.get("/print")
def print_campaign(request: Request, context: TheContext) -> Response:
    campaign = context.read(CampaignView)
    pages = printout(campaign.pack(), pictures=campaign.pictures, places=campaign.places)
    return served(pages, GAME, request)
