"""Keyed chance: a draw depends on the seed and on what it is for, never on earlier draws."""

import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import TypeVar

Item = TypeVar("Item", bound=str)


def fresh_seed() -> int:
    return secrets.randbits(128)


@dataclass(frozen=True, slots=True)
class Chance:
    _key: str = field(repr=False)

    @classmethod
    def seeded(cls, seed: int | None) -> "Chance":
        return cls(str(fresh_seed() if seed is None else seed))

    def of(self, *purpose: str | int) -> "Chance":
        """The independent chance of one purpose, such as a round and an actor."""
        return Chance("\0".join([self._key, *map(str, purpose)]))

    def number(self) -> int:
        """128 bits, so that taking a remainder leaves no bias to speak of."""
        return int.from_bytes(blake2b(self._key.encode(), digest_size=16).digest())

    def below(self, limit: int) -> int:
        return self.number() % limit

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        """Each copy draws its own rank, so adding a card leaves the others in the same order."""
        ranks = [
            (self.of(item, copy).number(), item)
            for item, copies in Counter(iter(items)).items()
            for copy in range(copies)
        ]
        return [item for _, item in sorted(ranks)]
