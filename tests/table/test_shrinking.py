"""Ordinary picture files are stored small, upright and bare, and the others are told what to do."""

import subprocess
import sys
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms

from haulage.core.refusal import Refusal
from haulage.table.play.shrinking import shrunk
from tests.pictures import plain, saved

RED, BLUE = (200, 0, 0), (0, 0, 200)


def stored(content):
    return Image.open(BytesIO(shrunk(content, 100)), formats=["WEBP"])


def near(colour):
    return pytest.approx(colour, abs=8)


def frames(format):
    first, second = (Image.new("RGB", (40, 30), colour) for colour in (RED, BLUE))
    return saved(first, format, save_all=True, append_images=[second])


def jpeg_that_claims(width, height):
    content = saved(Image.new("RGB", (8, 8)), "JPEG")
    at = content.index(b"\xff\xc0") + 5
    return content[:at] + height.to_bytes(2) + width.to_bytes(2) + content[at + 4 :]


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata():
    photo, exif = Image.new("RGB", (4000, 3000), BLUE), Image.Exif()
    photo.paste(RED, (0, 0, 2000, 3000))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ann Example"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    image = stored(saved(photo, "JPEG", exif=exif, icc_profile=profile, xmp=b"<Ann/>"))
    assert image.size == (75, 100)
    assert (image.getpixel((9, 9)), image.getpixel((9, 90))) == (near(RED), near(BLUE))
    assert not {"exif", "xmp", "icc_profile"} & set(image.info)


@pytest.mark.parametrize(
    ("content", "colour"),
    [
        pytest.param(saved(Image.new("CMYK", (40, 30), (55, 255, 255, 0)), "JPEG"), RED, id="CMYK"),
        pytest.param(saved(Image.new("I;16", (40, 30), 32896)), (128,) * 3, id="16-bit"),
        pytest.param(saved(Image.new("1", (40, 30), 1)), (255,) * 3, id="1-bit"),
        pytest.param(saved(Image.new("RGB", (40, 30), RED), icc_profile=b"?"), RED, id="profile"),
        pytest.param(saved(Image.new("RGB", (40, 30), RED), exif=b"Exif\0\0?"), RED, id="EXIF"),
        *(pytest.param(frames(format), RED, id=format) for format in ("GIF", "WEBP", "MPO")),
    ],
)
def test_a_small_picture_keeps_its_size_and_colour(content, colour):
    image = stored(content)
    assert (image.size, image.n_frames, image.getpixel((9, 9))) == ((40, 30), 1, near(colour))


@pytest.mark.parametrize(("mode", "format"), [("RGBA", "PNG"), ("LA", "PNG"), ("RGBA", "GIF")])
def test_transparency_is_kept(mode, format):
    image = Image.new(mode, (400, 400))
    image.paste("white", (200, 0, 400, 400))
    image = stored(saved(image, format))
    assert [image.getpixel((x, 9))[3] for x in (9, 90)] == [0, 255]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        pytest.param(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC.*as a JPEG", id="HEIC"),
        pytest.param(b'<?xml version="1.0"?>\n<svg/>', "SVG.*as a PNG", id="SVG"),
        pytest.param(b"%PDF-1.7", "not a JPEG, PNG, WebP or GIF", id="PDF"),
        pytest.param(b"", "empty", id="empty"),
        pytest.param(plain(RED, (900, 900))[:200], "cut short", id="half"),
        pytest.param(saved(Image.new("1", (5001, 5000))), "25 for the others", id="large PNG"),
        pytest.param(jpeg_that_claims(10_000, 10_000), "80 megapixels", id="large JPEG"),
        pytest.param(jpeg_that_claims(60_000, 60_000), "80 megapixels", id="huge JPEG"),
    ],
)
def test_what_cannot_be_used_is_told_what_to_do(content, words):
    with pytest.raises(Refusal, match=words):
        shrunk(content, 100)


@pytest.mark.slow
def test_a_server_starts_without_pillow():
    code = "import sys, haulage.table.app; sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
