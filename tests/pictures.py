"""Picture files, made on the spot, and sending one to a table."""

from io import BytesIO

from PIL import Image


def saved(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def plain(colour, size=(40, 30)):
    return saved(Image.new("RGB", size, colour))


def upload(server, token, kind, key, content):
    path = f"/t/{token}/talathen/pictures/{kind}"
    return server.http.post(path, params={"key": key}, content=content)
