"""The editor's routes. They store nothing, and are the owner's, but for a board's photo."""

import asyncio
from urllib.parse import parse_qsl

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from haulage import catalog
from haulage.core.json_files import Json, format_json, parse_json
from haulage.core.schema import Model
from haulage.logistico.chart import Photo
from haulage.logistico.drawing import draw_board
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.game import GAME, MAPS, built_in_map, read_pack
from haulage.logistico.map import MOST_AREAS, MOST_SEAS
from haulage.logistico.pack import Pack
from haulage.printing import logistico as printing
from haulage.table.access import OWNER_ONLY
from haulage.table.editor.choices import chosen_map
from haulage.table.editor.draft import Draft
from haulage.table.editor.reopening import draft_of
from haulage.table.logistico import photos
from haulage.table.printouts import served
from haulage.table.rendering import render

router = APIRouter()
_owners = APIRouter(prefix="/editor", dependencies=[OWNER_ONLY])


class Choice(BaseModel):
    map: str


class Snapshot(Model):
    photo: Photo


class Finished(Model):
    draft: Draft
    photo: Photo | None = None

    def pack(self) -> Pack:
        return self.draft.pack(self.photo)


@router.get(photos.FOLDER + "/{digest}")
def photo(digest: str) -> Response:
    if not (image := photos.image(digest)):
        raise HTTPException(404, "There is no such photo. Reload the page that showed it")
    return Response(image.content, media_type=image.media_type)


@_owners.get("")
def editor() -> HTMLResponse:
    maps = {key: built_in_map(key) for key in MAPS}
    most = {"areas": MOST_AREAS, "seas": MOST_SEAS}
    return HTMLResponse(render("editor/page.html", blank=Draft().written(), maps=maps, most=most))


@_owners.post("/review")
def review(draft: Draft) -> Json:
    from haulage.table.editor.review import review  # It is slow to import.

    return review(draft)


@_owners.post("/photo")
def show_photo(snapshot: Snapshot) -> Json:
    return {"address": photos.address(snapshot.photo)}


@_owners.post("/pack")
def finish(finished: Finished) -> Json:
    return {"file": format_json(catalog.PACKS[GAME].written(finished.pack()))}


@_owners.post("/board")
def preview(finished: Finished) -> Json:
    return _pictured(finished.pack())


@_owners.post("/print")
async def print_page(request: Request) -> HTMLResponse:
    """Sent by a form, since only a form can open what it posts in a new tab."""
    fields = dict(parse_qsl((await request.body()).decode(errors="replace")))

    def page() -> HTMLResponse:
        pack = Finished.read(parse_json(fields.get("finished", "").encode())).pack()
        return served(printing.printout(pack, photo_url=photos.url_of(pack)), GAME, request)

    return await asyncio.to_thread(page)


@_owners.post("/choice/board")
def preview_choice(choice: Choice) -> Json:
    return _pictured(chosen_map(choice.map))


@_owners.post("/choice/draft")
def open_choice(choice: Choice) -> Json:
    return _reopened(chosen_map(choice.map))


@_owners.post("/file/draft")
async def open_file(request: Request) -> Json:
    content = await request.body()
    return await asyncio.to_thread(lambda: _reopened(read_pack(parse_json(content))))


def _pictured(pack: Pack) -> Json:
    return {
        "name": pack.name,
        "board": str(draw_board(lay_out(pack), photo_url=photos.url_of(pack))),
    }


def _reopened(pack: Pack) -> Json:
    return {"draft": draft_of(pack).written(), "photo": pack.drawing.photo}


router.include_router(_owners)
