"""The Logistico page: a frame with a board that is drawn once, and the scenes that fill it."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from starlette.background import BackgroundTask

from haulage.core.json_files import Json
from haulage.logistico import Game, drawing
from haulage.logistico.drawing import icons
from haulage.logistico.drawing.layout import lay_out
from haulage.table.access import IsOwner, TheSeat
from haulage.table.logistico import photos
from haulage.table.logistico.board import chart_lanes
from haulage.table.logistico.desk import Sketch
from haulage.table.logistico.scene import scene
from haulage.table.logistico.screen import Screen
from haulage.table.rendering import render
from haulage.table.viewer import Viewer

router = APIRouter()


@router.get("/table/logistico/board.css")
async def board_styles() -> Response:
    return Response(drawing.stylesheet(), media_type="text/css")


@router.post("/t/{token}/logistico")
def show(sketch: Sketch, seat: TheSeat, owner: IsOwner) -> Json:
    with seat.table.present() as now:
        return scene(Screen.of(now, seat.token), sketch, owner=owner)


def frame(game: Game, viewer: Viewer, owner: bool) -> HTMLResponse:
    pack = game.view().pack
    layout = lay_out(pack)
    terrain = drawing.draw_board(layout, photo_url=photos.url_of(pack))
    context = {"viewer": viewer, "owner": owner, "pack": pack, "icons": icons}
    page = render("logistico/page.html", terrain=terrain, size=layout.size, **context)
    return HTMLResponse(page, background=BackgroundTask(chart_lanes, layout))
