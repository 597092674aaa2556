"""The GM's pictures: whose they are, who may see them, and how many a table holds.

A picture is stored under its subject's first key, so it follows a new name and an undo.
"""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.table.play.talathen.hosted import GM_ONLY, State
from haulage.table.refusals import NoSuchPicture
from haulage.table.storage.rows import Picture, Subject
from haulage.table.storage.viewer import Viewer
from haulage.talathen import GM, Campaign

Kind = Literal["sector", "character", "world", "diplomatic", "card"]
Addresses = dict[str, dict[str, str]]  # by kind, and then by present key

MEGABYTE = 1_000_000
LARGEST_UPLOAD = 25 * MEGABYTE
MOST_PICTURES, MOST_BYTES = 500, 30 * MEGABYTE  # at one table, once they are shrunk
LONGEST_SIDES: dict[Kind, int] = {  # in pixels. A card's is 300 to the inch on paper.
    "sector": 1920,
    "character": 480,
    "world": 480,
    "diplomatic": 480,
    "card": 720,
}
TOO_LARGE = (
    f"This file is larger than the limit of {LARGEST_UPLOAD // MEGABYTE} MB for a picture. "
    "Save a smaller copy, and choose that."
)
FULL = (
    f"A table holds at most {MOST_PICTURES} pictures, and {MOST_BYTES // MEGABYTE} MB of them. "
    "Remove some to make room for this one."
)


class Usage(NamedTuple):
    pictures: int
    size: int  # in bytes
    unused: int  # of those pictures, how many show what has left the campaign


def subjects(campaign: Campaign, viewer: str | None) -> dict[str, Mapping[str, str]]:
    """The names of all whose picture this viewer may see, by kind and present key."""
    return {"sector": {"": "The sector"}, **campaign.in_sight(viewer)}


def addresses(
    campaign: Campaign, stored: Mapping[Subject, Picture], viewer: str | None, token: str
) -> Addresses:
    found: Addresses = {kind: {} for kind in LONGEST_SIDES}
    for kind, key, picture in _visible(campaign, stored, viewer):
        found[kind][key] = f"/t/{token}/talathen/picture/{picture.digest}"
    return found


def usage(campaign: Campaign, stored: Mapping[Subject, Picture]) -> Usage:
    size = sum(picture.size for picture in stored.values())
    return Usage(len(stored), size, len(_unused(campaign, stored)))


def require_in_sight(state: State, viewer: Viewer, digest: str) -> None:
    """Refuse alike a picture that is hidden, one that has gone and one that never was."""
    visible = _visible(state.hosted.game, state.pictures, state.hosted.name_of(viewer))
    if all(picture.digest != digest for _, _, picture in visible):
        raise NoSuchPicture


def require_room(state: State, viewer: Viewer, kind: Kind, key: str, size: int = 0) -> None:
    """Refuse a picture that could not be kept. It is asked before the file is read, too."""
    subject = _subject(state, viewer, kind, key)
    others = [picture.size for each, picture in state.pictures.items() if each != subject]
    if len(others) >= MOST_PICTURES or sum(others) + size > MOST_BYTES:
        raise Refusal(FULL)


def put_picture(state: State, viewer: Viewer, kind: Kind, key: str, content: bytes) -> None:
    require_room(state, viewer, kind, key, len(content))
    state.keep_picture(_subject(state, viewer, kind, key), content)


def remove_picture(state: State, viewer: Viewer, kind: Kind, key: str) -> None:
    state.keep_picture(_subject(state, viewer, kind, key), None)


def remove_unused(state: State, viewer: Viewer) -> None:
    viewer.require_host(GM_ONLY)
    for subject in _unused(state.hosted.game, state.pictures):
        state.keep_picture(subject, None)


def _subject(state: State, viewer: Viewer, kind: Kind, key: str) -> Subject:
    viewer.require_host(GM_ONLY)
    campaign = state.hosted.game
    if key not in subjects(campaign, GM)[kind]:
        raise Refusal(f"The campaign has no {quoted(key)} now. It may have been renamed.")
    return Subject(kind, campaign.first_key(key, kind))


def _visible(
    campaign: Campaign, stored: Mapping[Subject, Picture], viewer: str | None
) -> Iterator[tuple[str, str, Picture]]:
    """Each picture that this viewer may see, after its subject's kind and present key."""
    for kind, names in subjects(campaign, viewer).items() if stored else ():
        for key in names:
            if picture := stored.get(Subject(kind, campaign.first_key(key, kind))):
                yield kind, key, picture


def _unused(campaign: Campaign, stored: Mapping[Subject, Picture]) -> set[Subject]:
    """The pictures of what has left the campaign. An undo may yet bring that back."""
    visible = _visible(campaign, stored, GM)
    return set(stored) - {Subject(kind, campaign.first_key(key, kind)) for kind, key, _ in visible}
