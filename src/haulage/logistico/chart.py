"""A pack's drawing data: names for people, shapes, and a photo. No rule depends on it."""

import re
from base64 import b64decode
from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from haulage.core.refusal import Refusal
from haulage.core.schema import Model, Name

LARGEST_PHOTO = 2_000_000  # as text, which leaves a record most of the limit on a file
# No SVG, which could hold a script.
SIGNATURES = {
    "image/jpeg": rb"\xff\xd8\xff",
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/webp": rb"(?s)RIFF....WEBP",
}

Coordinate = Annotated[float, Field(strict=True, ge=-100_000, le=100_000)]
Point = tuple[Coordinate, Coordinate]
Outline = Annotated[tuple[Point, ...], Field(max_length=5000)]
Length = Annotated[float, Field(strict=True, ge=1, le=100_000)]


class Image(NamedTuple):
    media_type: str
    content: bytes


def decode_photo(photo: str) -> Image:
    if len(photo) > LARGEST_PHOTO:
        raise Refusal(f"A photo takes at most {LARGEST_PHOTO // 1_000_000} MB of a pack.")
    heading, _, encoded = photo.partition(";base64,")
    media_type = heading.removeprefix("data:")
    if media_type == heading or media_type not in SIGNATURES:
        raise Refusal('A photo is a JPEG, PNG or WebP image, written as "data:image/…;base64,…".')
    try:
        content = b64decode(encoded, validate=True)
    except ValueError:
        raise Refusal("The photo is damaged: it is not valid base64.") from None
    if not re.match(SIGNATURES[media_type], content):
        raise Refusal(f"The photo claims to be {media_type}, and is not.")
    return Image(media_type, content)


def _raster(photo: str) -> str:
    decode_photo(photo)
    return photo


Photo = Annotated[str, AfterValidator(_raster)]


class PlaceChart(Model):
    name: Name | None = None
    at: Point | None = None
    outline: Outline = ()


class IslandChart(Model):
    name: Name | None = None
    at: Point | None = None  # where its name is written
    coast: Outline = ()


class Chart(Model):
    size: tuple[Length, Length] | None = None
    islands: dict[str, IslandChart] = Field(default_factory=dict)
    places: dict[str, PlaceChart] = Field(default_factory=dict)
    photo: Photo | None = Field(default=None, repr=False)  # It fills `size`.

    def points(self, places: Sequence[str]) -> dict[str, Point]:
        """The point of every place, or of none if one is missing."""
        at = {place: drawn.at for place, drawn in self.places.items() if drawn.at}
        return {place: at[place] for place in places} if len(at) == len(places) else {}

    def off_the_canvas(self) -> list[str]:
        """The places whose points lie outside `size`."""
        width, height = self.size or (0, 0)
        points = ((place, drawn.at) for place, drawn in self.places.items() if drawn.at)
        return [place for place, (x, y) in points if not (0 <= x <= width and 0 <= y <= height)]


class Shapes(NamedTuple):
    """Drawing data with nothing left out, in units of which an area is about 140 across."""

    size: Point
    at: Mapping[str, Point]
    outlines: Mapping[str, Outline]
    coasts: tuple[Outline, ...]
    island_names: Mapping[str, Point]  # where there is room for one
