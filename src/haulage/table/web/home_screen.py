"""The manifest by which a phone puts one link on its home screen, with a name and an icon."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from haulage.table.play.table_view import TableView, table_view
from haulage.table.web.context import AnyContext
from haulage.table.web.static_files import static_url

SHORT_NAME = 12  # characters that fit under an icon
ICONS = (
    ("icon-192.png", 192, "any"),
    ("icon-512.png", 512, "any"),
    ("icon-maskable.png", 512, "maskable"),
)

router = APIRouter()


@router.get("/t/{token}/manifest")
def manifest(context: AnyContext) -> JSONResponse:
    table, link = context.read(table_view), f"/t/{context.token}"
    title = table.title if table.titled else table.game.title()
    members = {
        "id": link,
        "start_url": link,
        "scope": link,
        "name": f"{table.title} · {_viewer_name(table)}",
        "short_name": title if len(title) <= SHORT_NAME else f"{title[: SHORT_NAME - 1].rstrip()}…",
        # Not an app of its own. On iOS that has no way back from a download, and storage apart from
        # the browser in which alerts open. On Android, installing one sends its link to Google.
        "display": "browser",
        "icons": [
            {
                "src": static_url(f"web/{file}"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for file, size, purpose in ICONS
        ],
    }
    return JSONResponse(members, media_type="application/manifest+json")


def _viewer_name(table: TableView) -> str:
    viewer = table.viewer
    if viewer.seat is None:
        return "Host" if viewer.is_host else "Spectator"
    # A seat outlasts its player, and then has no name.
    return (viewer.seat < len(table.seats) and table.seats[viewer.seat].name) or "Player"
