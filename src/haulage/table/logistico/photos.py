"""URLs for the photos of boards that were drawn lately.

A page's security policy allows no image written into the page, so the page names one by its
digest, and the browser comes back for it. Only someone who was shown the board knows the digest.
"""

from hashlib import sha256
from typing import Annotated

from fastapi import APIRouter, HTTPException, Response

from haulage.core.svg import Element
from haulage.logistico.chart import decode_photo
from haulage.logistico.drawing import draw_board
from haulage.logistico.drawing.layout import Layout
from haulage.table.caches import BoundedCache
from haulage.table.web.access import service

MOST_PHOTOS = 16

router = APIRouter(prefix="/table/logistico/photos")


class Photos(BoundedCache[str, str]):
    def __init__(self) -> None:
        super().__init__(MOST_PHOTOS)

    def url(self, photo: str | None) -> str | None:
        if not photo:
            return None
        self.put(digest := sha256(photo.encode()).hexdigest(), photo)
        return f"{router.prefix}/{digest}"

    def board(self, layout: Layout) -> Element:
        return draw_board(layout, photo_url=self.url(layout.pack.drawing.photo))


ThePhotos = Annotated[Photos, service(Photos)]


@router.get("/{digest}")
def photo(digest: str, photos: ThePhotos) -> Response:
    if not (kept := photos.get(digest)):
        raise HTTPException(404, "There is no such photo. Reload the page that showed it")
    image = decode_photo(kept)
    return Response(image.content, media_type=image.media_type)
