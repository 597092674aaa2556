"""Keyed chance: a draw depends on the seed and on what it is for, never on earlier draws."""

import secrets
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from typing import TypeVar

Item = TypeVar("Item", bound=str)

_UNUSED_HASH = blake2b(digest_size=16)  # A copy of it is quicker to make than a new one.


def fresh_seed() -> int:
    return secrets.randbits(128)


class Chance:
    __slots__ = ("_key",)

    def __init__(self, key: str) -> None:
        self._key = key

    @classmethod
    def seeded(cls, seed: int | None) -> "Chance":
        return cls(str(fresh_seed() if seed is None else seed))

    def of(self, *purpose: str | int) -> "Chance":
        """The independent chance of one purpose, such as a round and an actor."""
        key = self._key
        for part in purpose:
            key = f"{key}\0{part!s}"
        return Chance(key)

    def number(self) -> int:
        """A number of 128 bits, so that taking a remainder leaves no bias to speak of."""
        return int.from_bytes(self._hash().digest())

    def below(self, limit: int) -> int:
        return self.number() % limit

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        """The items shuffled. Each draws its own rank, so a new one moves none of the others."""
        pile = tuple(items)
        ranks = self._digests(pile)
        return [pile[place] for place in sorted(range(len(pile)), key=ranks.__getitem__)]

    def for_each(self, items: Iterable[str]) -> list[int]:
        """The number of `of(item, copy)` for each item, counting its copies from 0."""
        return list(map(int.from_bytes, self._digests(tuple(items))))

    def _hash(self) -> blake2b:
        hashed = _UNUSED_HASH.copy()
        hashed.update(self._key.encode())
        return hashed

    def _digests(self, items: tuple[str, ...]) -> list[bytes]:
        """A digest for each purpose. The key is hashed once for them all, for speed."""
        fresh, digests = self._hash().copy, []
        for purpose in _purposes(items):
            hashed = fresh()
            hashed.update(purpose)
            digests.append(hashed.digest())
        return digests


@lru_cache(maxsize=256)
def _purposes(items: tuple[str, ...]) -> list[bytes]:
    copies: dict[str, int] = {}
    purposes = []
    for item in items:
        copy = copies[item] = copies.get(item, -1) + 1
        purposes.append(_purpose(item, copy))
    return purposes


@lru_cache(maxsize=4096)
def _purpose(item: str, copy: int) -> bytes:
    return f"\0{item}\0{copy}".encode()
