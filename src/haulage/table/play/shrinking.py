"""Turning an uploaded picture into a small WebP file: upright, in sRGB and without metadata.

Pillow is imported only when a picture comes, so that it costs the server's start nothing.
"""

import threading
import warnings
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING

from haulage.core.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_JPEG_MEGAPIXELS = 80  # A JPEG is decoded at a fraction of its size, and the others whole.
MOST_MEGAPIXELS = 25
QUALITY = 80
HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"mif1", b"msf1")

TOO_MANY_PIXELS = (
    f"This picture has too many pixels. The limit is {MOST_JPEG_MEGAPIXELS} megapixels for a JPEG, "
    f"and {MOST_MEGAPIXELS} for the others. Save a smaller copy, and choose that."
)
DAMAGED = "This picture is damaged or cut short. Open it, save a new copy, and choose that."

_one_at_a_time = threading.Lock()  # Each may take some hundreds of megabytes.


def shrunk(content: bytes, longest_side: int) -> bytes:
    """The picture as it is stored and served. Of an animation, that is the first frame."""
    from PIL import Image, UnidentifiedImageError

    with _one_at_a_time, warnings.catch_warnings(action="ignore"):  # such as of faulty EXIF
        try:
            with Image.open(BytesIO(content), formats=FORMATS) as image:
                return _encoded(_fitted(image, longest_side))
        except UnidentifiedImageError:
            raise Refusal(_why_unreadable(content)) from None
        except Image.DecompressionBombError:
            raise Refusal(TOO_MANY_PIXELS) from None
        except Refusal:
            raise
        except Exception:  # Pillow's decoders raise errors of many kinds.
            raise Refusal(DAMAGED) from None


def _fitted(image: "Image", longest_side: int) -> "Image":
    from PIL import ImageOps
    from PIL.Image import Resampling

    jpeg = image.format in ("JPEG", "MPO")  # Many cameras' JPEGs are MPO, with a second frame.
    if image.width * image.height > (MOST_JPEG_MEGAPIXELS if jpeg else MOST_MEGAPIXELS) * 10**6:
        raise Refusal(TOO_MANY_PIXELS)
    box, profile = (longest_side, longest_side), image.info.get("icc_profile")
    image.draft(None, box)
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    elif image.mode != "CMYK":
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail(box, Resampling.LANCZOS)
    with suppress(Exception):  # A picture with faulty EXIF is still a picture.
        ImageOps.exif_transpose(image, in_place=True)
    return _in_srgb(image, profile)


def _in_srgb(image: "Image", profile: bytes | None) -> "Image":
    from PIL import ImageCms

    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):  # A faulty profile, or one for another mode.
            source, srgb = ImageCms.getOpenProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, source, srgb, outputMode=mode) or image
    return image.convert(mode)


def _encoded(image: "Image") -> bytes:
    image.info.clear()
    image.save(file := BytesIO(), "WEBP", quality=QUALITY)
    return file.getvalue()


def _why_unreadable(content: bytes) -> str:
    if not content:
        return "This file is empty. If it is in a cloud folder, download it first."
    if content[4:8] == b"ftyp" and content[8:12] in HEIC_BRANDS:
        return (
            "This is a HEIC photo, which Haulage cannot read. "
            "Export it as a JPEG, or take a screenshot of it, and choose that."
        )
    if b"<svg" in content[:2000].lower():
        return (
            "This is an SVG drawing, which Haulage cannot use. Export it as a PNG, and choose that."
        )
    return (
        "This file is not a JPEG, PNG, WebP or GIF picture. "
        "Save it as one of those, or take a screenshot of it, and choose that."
    )
