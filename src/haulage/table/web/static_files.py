"""Scripts and stylesheets. Their URLs change whenever one of them does, so browsers keep them."""

import re
from functools import cache
from hashlib import sha256
from os import PathLike, stat_result
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

PACKAGE = Path(__file__).parents[2]
SOURCE_TYPES = {".css": "text/css", ".js": "text/javascript"}
# It knows nothing of strings, so a test checks that each file still parses as it did.
# rjsmin would lose the lines' numbers, and does not support nested template literals.
COMMENT_OR_INDENT = re.compile(
    r"""
    ^[ ]*//.*               # a line of comment
    | ^[ ]*/\*(?s:.*?)\*/   # a block that begins a line
    | /\*\*[ ]@.*?\*/       # a type within a line
    | ^[ ]+
    """,
    re.MULTILINE | re.VERBOSE,
)


def folders_named(name: str) -> dict[str, Path]:
    """The pages' folders of one name, by the folder that holds each: `web`, `editor` and so on."""
    found = (*PACKAGE.glob(f"table/**/{name}"), PACKAGE / "printing" / name)
    return {folder.parent.name: folder for folder in found}


FOLDERS = folders_named("static")
_files = sorted(file for kind in ("css", "js", "png", "svg") for file in PACKAGE.rglob(f"*.{kind}"))
PREFIX = f"/static/{sha256(b''.join(map(Path.read_bytes, _files))).hexdigest()[:12]}"


def static_url(name: str) -> str:
    """The URL of a file that is named as templates are: `web/dom.js`."""
    folder, file = name.split("/", 1)
    return f"{_url(FOLDERS[folder])}/{file}"


@cache
def minified(file: Path) -> str:
    """A script or stylesheet without its comments and indents. Its lines keep their numbers."""
    return COMMENT_OR_INDENT.sub(lambda found: "\n" * found[0].count("\n"), file.read_text("utf-8"))


class MinifiedFiles(StaticFiles):
    """A folder's files, of which the scripts and stylesheets are sent minified."""

    def file_response(
        self,
        full_path: str | PathLike[str],
        stat_result: stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        file = Path(full_path)
        if media_type := SOURCE_TYPES.get(file.suffix):
            return Response(minified(file), status_code, media_type=media_type)
        return super().file_response(full_path, stat_result, scope, status_code)


def mount_static_files(app: FastAPI) -> None:
    for folder in FOLDERS.values():
        app.mount(_url(folder), MinifiedFiles(directory=folder))


def _url(folder: Path) -> str:
    """A folder's URL, by which scripts import each other with the same paths as on disk."""
    return f"{PREFIX}/{folder.relative_to(PACKAGE).as_posix()}"
