"""Addresses for the photos of boards that were drawn lately.

A page's security policy allows no image written into the page, so the page names one by its
digest, and the browser comes back for it. Only someone who was shown the board knows the digest.
"""

from collections import OrderedDict
from hashlib import sha256
from threading import Lock

from haulage.logistico.chart import Image, decode_photo
from haulage.logistico.pack import Pack

FOLDER = "/table/logistico/photos"
MOST_PHOTOS = 16

_photos: OrderedDict[str, str] = OrderedDict()
_turning = Lock()


def address(photo: str) -> str:
    digest = sha256(photo.encode()).hexdigest()
    with _turning:
        _photos[digest] = photo
        _photos.move_to_end(digest)
        if len(_photos) > MOST_PHOTOS:
            _photos.popitem(last=False)
    return f"{FOLDER}/{digest}"


def url_of(pack: Pack) -> str | None:
    return pack.drawing.photo and address(pack.drawing.photo)


def image(digest: str) -> Image | None:
    with _turning:
        photo = _photos.get(digest)
    return decode_photo(photo) if photo else None
