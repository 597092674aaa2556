"""A viewer: whoever holds one of a table's links."""

from dataclasses import dataclass, field
from enum import StrEnum

from haulage.table.refusals import Forbidden
from haulage.table.storage.tokens import Tokens, new_token


class Role(StrEnum):
    HOST = "host"
    SEAT = "seat"
    WATCH = "watch"


@dataclass(frozen=True)
class Viewer:
    role: Role
    seat: int | None = None
    bot: str | None = None  # which plays this seat
    remote: bool = False  # whether its person plays by this link, and not at the host's screen
    token: str = field(default_factory=new_token, repr=False)

    @property
    def is_host(self) -> bool:
        return self.role is Role.HOST

    def token_among(self, tokens: Tokens) -> str:
        """This viewer's token at another table with the same seats."""
        if self.seat is not None:
            return tokens.seats[self.seat]
        return tokens.host if self.is_host else tokens.watch

    def require_host(self, reason: str = "Only the host can do that.") -> None:
        if not self.is_host:
            raise Forbidden(reason)
