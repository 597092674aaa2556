"""Tokens: the secret part of each link to a table."""

import secrets
from dataclasses import dataclass


def new_token() -> str:
    return secrets.token_urlsafe(24)


@dataclass(frozen=True)
class Tokens:
    host: str
    seats: list[str]
    watch: str
