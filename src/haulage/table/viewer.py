"""Who holds a token, and the refusals that are about them and not about the rules."""

import secrets
from dataclasses import dataclass, field
from enum import StrEnum

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal


class Role(StrEnum):
    HOST = "host"
    SEAT = "seat"
    WATCH = "watch"


def new_token() -> str:
    return secrets.token_urlsafe(24)


@dataclass(frozen=True)
class Viewer:
    role: Role
    seat: int | None = None
    bot: str | None = None  # which plays this seat
    remote: bool = False  # whether its person plays by this link, and not at the host's screen
    token: str = field(default_factory=new_token, repr=False)


@dataclass(frozen=True)
class Tokens:
    host: str
    seats: list[str]
    watch: str

    def of(self, viewer: Viewer) -> str:
        if viewer.seat is not None:
            return self.seats[viewer.seat]
        return self.host if viewer.role is Role.HOST else self.watch


@dataclass(frozen=True)
class Link:
    token: str


class NotOwner(Refusal):
    def __init__(self) -> None:
        super().__init__("This needs the owner's key: open the link that Haulage printed.")


class NoSuchTable(Refusal):
    REASON = (
        "This link leads to no table. Check that all of it was copied, "
        "or ask the host for a new one."
    )

    def __init__(self) -> None:
        super().__init__(self.REASON)


class Deleted(NoSuchTable):
    REASON = "This table was deleted. Its owner can bring it back from Haulage's home page."


class Damaged(Refusal):
    """The cause may quote a secret, so only the owner's terminal shows it."""

    def __init__(self) -> None:
        super().__init__(
            "This table is damaged, or needs a newer release. Haulage's terminal says which. "
            "Its owner can restore it from a backup."
        )


class Forbidden(Refusal):
    """It is not this viewer's to do."""


class Stale(Refusal):
    """The table has moved on. `view` brings the sender up to date."""

    def __init__(self, view: Json) -> None:
        super().__init__("The table has moved on, so nothing was changed. Look again.")
        self.view = view


def require_host(viewer: Viewer, reason: str = "Only the host can do that.") -> None:
    if viewer.role is not Role.HOST:
        raise Forbidden(reason)
