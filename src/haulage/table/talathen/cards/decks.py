"""The decks that a campaign or a playtest can start from: the built-in one, and the owner's own.

A kept deck is a whole pack. Its key is a digest of all but its name, so the same cards are one
deck, and bringing a removed one again revives its links.
"""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated

from fastapi import Depends, HTTPException

from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_NAME
from haulage.table.storage import decks as stored
from haulage.table.storage.database import StoreFailure
from haulage.table.storage.deck_names import series_of
from haulage.table.storage.decks import ListedDeck, StoredDeck
from haulage.table.web.access import KeyHolder, TheTables
from haulage.talathen.campaign import PACKS, load_pack
from haulage.talathen.pack import Pack

BUILT_IN = "built-in"
KEY_LENGTH = 32
NAMELESS = "Your cards"


@dataclass(frozen=True)
class KeptDeck:
    key: str
    pack: Pack  # under the deck's name
    source: str = ""  # in words: what it was made from
    warnings: Sequence[str] = ()  # of the reading of its sheet

    @property
    def is_built_in(self) -> bool:
        return self.key == BUILT_IN

    @property
    def has_own_players(self) -> bool:
        """Whether it says who plays. The built-in players only stand in for names to come."""
        start = self.pack.start
        stand_ins = set(load_pack().start.players)
        return any(start.credits.values()) or not stand_ins.issuperset(start.players)


class Decks:
    """The decks of one server."""

    def __init__(self, tables: TheTables) -> None:
        self._database = tables.store.database

    def find(self, key: str) -> KeptDeck | None:
        if key == BUILT_IN:
            return built_in_deck()
        if not (deck := stored.deck_with_key(self._database, key)):
            return None
        pack = PACKS.read(deck.pack | {"name": deck.name})
        return KeptDeck(key, pack, deck.source, deck.warnings)

    def series(self) -> list[list[ListedDeck]]:
        """The kept decks, each with its other versions. What was brought last comes first."""
        by_series: dict[str, list[ListedDeck]] = {}
        for deck in stored.all_decks(self._database):
            by_series.setdefault(series_of(deck.name), []).append(deck)
        return list(by_series.values())

    def offered_to(self, holder: KeyHolder) -> list[list[ListedDeck]]:
        """The series for a menu. They are the owner's secret, and their damage stops no page."""
        with suppress(StoreFailure):
            return self.series() if holder.is_owner else []
        return []

    def keep(self, pack: Pack, source: str, warnings: Sequence[str] = ()) -> tuple[str, bool]:
        """Keep a pack that `with_own_name` has named. Gives its key, and whether it is new."""
        if _is_built_in(pack):
            return BUILT_IN, False
        key, written = _key_of(pack), PACKS.written(pack)
        deck = StoredDeck(key, written.pop("name"), source, warnings, written)
        return key, stored.keep_deck(self._database, deck)

    def rename(self, key: str, name: str) -> None:
        if _is_built_in_name(name):
            raise Refusal(f"The built-in pack is called “{load_pack().name}”. Choose another name.")
        stored.rename_deck(self._database, key, name)

    def remove(self, keys: Collection[str]) -> None:
        stored.remove_decks(self._database, keys)


TheDecks = Annotated[Decks, Depends()]


def chosen_deck(key: str, decks: TheDecks) -> KeptDeck:
    if deck := decks.find(key):
        return deck
    raise HTTPException(410, "Haulage no longer has these cards. Give it your sheet again")


ChosenDeck = Annotated[KeptDeck, Depends(chosen_deck)]


def built_in_deck() -> KeptDeck:
    return KeptDeck(BUILT_IN, load_pack())


def with_own_name(pack: Pack, otherwise: str) -> Pack:
    """The pack, renamed if it has no name, or still has that of the template that it was."""
    unnamed = pack.name == Pack.model_fields["name"].default
    if _is_built_in(pack) or not (unnamed or _is_built_in_name(pack.name)):
        return pack
    name = otherwise[:LONGEST_NAME].strip()
    usable = name and not _is_built_in_name(name)
    return pack.model_copy(update={"name": name if usable else NAMELESS})


def _is_built_in(pack: Pack) -> bool:
    return _is_built_in_name(pack.name) and _key_of(pack) == _key_of(load_pack())


def _is_built_in_name(name: str) -> bool:
    return series_of(name) == series_of(load_pack().name)


def _key_of(pack: Pack) -> str:
    # Without the defaults, so that a release that adds a field changes no key.
    contents = pack.model_dump(mode="json", exclude={"name"}, exclude_defaults=True)
    return sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()[:KEY_LENGTH]
