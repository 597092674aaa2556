"""What the routes behind forms and buttons share: a file sent, a file given, and the next page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response


async def _body(request: Request) -> bytes:
    return await request.body()


Upload = Annotated[bytes, Depends(_body)]


@dataclass(frozen=True)
class NextPage:
    """The answer that `postAndGo` follows."""

    token: str
    url: str
    warnings: Sequence[str] = ()  # for that page to show

    @classmethod
    def table(cls, token: str, warnings: Sequence[str] = ()) -> "NextPage":
        return cls(token, f"/t/{token}", warnings)


def download(content: str | bytes, name: str, media_type: str) -> Response:
    """A file to save. Its name goes into a header, so it is ours and never a user's text."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=media_type, headers=headers)
