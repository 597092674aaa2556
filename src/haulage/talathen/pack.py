"""A pack: cards, worlds, the despair table, a starting crew, numbers and rulings."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from haulage.core.faults import Fault, Path, path_of
from haulage.core.refusal import Refusal
from haulage.core.schema import Model, Name, Text, repeats, require_none
from haulage.talathen.cards import DEALT_DECKS, Card, Deck, Effect, Kind
from haulage.talathen.changes.change import PRONOUNS, Change
from haulage.talathen.changes.faults import NO_FACE
from haulage.talathen.dials import DIALS, MOST_COUNTERS, NOUNS
from haulage.talathen.keys import CREDITS, LOCAL, PRODUCTION, Named, clashes, find, key_of, strays
from haulage.talathen.requirements import requirement_faults
from haulage.talathen.rules import Rules, Rulings
from haulage.talathen.setup import Few, Post, Setup, post_named
from haulage.talathen.worlds import Boxes, DespairFace, DiplomaticWorld, TradeWorld

MOST_CARDS = 5000
MOST_COPIES = 50_000
DECK_NAMES = {deck.value: f"{deck} cards" for deck in Deck}
# A pack's cached properties that play reads: those that a bent part changes, and the others.
MAPPINGS = {"cards": ("card", "goods", "resources"), "worlds": ("world", "world_boxes")}
NEVER_BENT = ("copies", "events", "diplomatic_world")


class Pack(Model):
    name: Name = "Unnamed pack"
    about: Text = ""
    rules: Rules = Rules()
    rulings: Rulings = Rulings()
    cards: Annotated[tuple[Card, ...], Field(max_length=MOST_CARDS)]
    local: Boxes = Boxes()
    worlds: Annotated[tuple[TradeWorld, ...], Few] = ()
    diplomatic_worlds: Annotated[tuple[DiplomaticWorld, ...], Few] = ()
    despair: Annotated[tuple[DespairFace, ...], Few, Field(min_length=1)]
    start: Setup = Setup()

    @cached_property
    def card(self) -> dict[str, Card]:
        return {card.key: card for card in self.cards}

    @cached_property
    def goods(self) -> dict[str, Card]:
        return {key: card for key, card in self.card.items() if card.kind is Kind.GOODS}

    @cached_property
    def resources(self) -> dict[str, Card]:
        return {key: card for key, card in self.card.items() if card.deck is Deck.BASIC}

    @cached_property
    def world(self) -> dict[str, TradeWorld]:
        return {world.key: world for world in self.worlds}

    @cached_property
    def copies(self) -> dict[Deck, dict[str, int]]:
        """The copies of each card, in each deck that is dealt."""
        return {
            deck: {key: c.copies for key, c in self.card.items() if c.deck is deck and c.copies}
            for deck in DEALT_DECKS
        }

    @cached_property
    def world_boxes(self) -> dict[str, dict[Deck, int]]:
        return {w.key: {deck: w.boxes.of(deck) for deck in DEALT_DECKS} for w in self.worlds}

    @cached_property
    def diplomatic_world(self) -> dict[str, DiplomaticWorld]:
        return {world.key: world for world in self.diplomatic_worlds}

    @cached_property
    def despair_face(self) -> dict[str, DespairFace]:
        return {face.key: face for face in self.despair}

    @property
    def can_despair(self) -> bool:
        """Whether the despair die has a face that it can show."""
        return any(face.weight for face in self.despair)

    @cached_property
    def events(self) -> frozenset[str]:
        return frozenset(key for key, card in self.card.items() if card.kind is Kind.EVENT)

    @cached_property
    def required_by(self) -> dict[str, list[Card]]:
        """The cards that require each asset, if any do."""
        found: dict[str, list[Card]] = {}
        for card in self.cards:
            for key in card.requires:
                found.setdefault(key, []).append(card)
        return found

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        """Every change of its cards and despair results."""
        return tuple(change for _, _, effect in self.effects() for change in effect.does)

    @cached_property
    def counters(self) -> tuple[str, ...]:
        """The names of the counters that its changes turn, each in its first spelling."""
        named = [change.subject for change in self.changes if change.dial == "counter"]
        return tuple({key_of(name): name for name in reversed(named)}.values())[::-1]

    @cached_property
    def names(self) -> dict[str, dict[str, str]]:
        """The names of what an order or a change can name in it, by their kind and key."""
        rosters: dict[str, Mapping[str, Named]] = {
            "card": self.card,
            "goods": self.goods,
            "resource": self.resources,
            "world": self.world,
            "diplomatic": self.diplomatic_world,
            "face": self.despair_face,
        }
        names = {kind: {k: each.name for k, each in of.items()} for kind, of in rosters.items()}
        return names | {
            "post": {post.value: post.label for post in Post},
            "priced": DECK_NAMES | {k: n for k, n in names["card"].items() if k not in DECK_NAMES},
            "dealt": {LOCAL: "the local supply"} | names["world"],
        }

    @cached_property
    def sorted_keys(self) -> dict[str, list[str]]:
        return {kind: sorted(names) for kind, names in self.names.items()}

    def key_named(self, kind: str, name: str) -> str:
        """The key that a change means by a name: as by `find`, but quick among 5,000 cards."""
        if kind == "post" and (post := post_named(name)):
            return post.value
        key, keys = key_of(name), self.sorted_keys[kind]
        first = bisect_left(keys, f"{key}-")
        starting = [each for each in keys[first : first + 2] if each.startswith(f"{key}-")]
        if len(starting) == 1 and key not in self.names[kind]:
            return starting[0]
        return find(name, self.names[kind], NOUNS[kind])

    def but(self, **parts: Any) -> "Pack":
        """A copy with other parts, unchecked. `model_copy` would keep the cached mappings."""
        kept = {name: getattr(self, name) for name in Pack.model_fields}
        return Pack.model_construct(None, **kept | parts)

    def with_numbers(self, **parts: Any) -> "Pack":
        """A copy whose parts differ only in what an asset can bend. It shares what still holds."""
        pack = self.but(**parts)
        unchanged = (names for part, names in MAPPINGS.items() if part not in parts)
        vars(pack).update({name: getattr(self, name) for name in chain(NEVER_BENT, *unchanged)})
        return pack

    def with_rulings(self, changes: Mapping[str, object]) -> "Pack":
        rulings = Rulings.read(self.rulings.written() | dict(changes), "rulings")
        return self.model_copy(update={"rulings": rulings})

    def setup_faults(self, setup: Setup, place: str) -> Iterator[Fault]:
        yield from strays(f"{place}.manufacturing", setup.manufacturing, self.resources, "resource")
        yield from strays(f"{place}.stockpile", setup.stockpile, self.goods, "card of goods")
        yield from strays(
            f"{place}.diplomacy", setup.diplomacy, self.diplomatic_world, "diplomatic world"
        )
        for index, character in enumerate(setup.characters):
            path = (*path_of(place), "characters", index, "talents")
            yield from self.stray_subjects(path, character.name, character.talents)
        if not self.rulings.several_posts:
            names = {character.key: character.name for character in setup.characters}
            for holder in repeats(setup.posts.values()):
                reason = f"{names[holder]} holds more than one post (rule T10)."
                yield Fault.at(f"{place}.posts", reason)

    @model_validator(mode="after")
    def _hold_together(self) -> Self:
        require_none(self._faults())
        return self

    def _faults(self) -> Iterator[Fault]:
        if sum(card.copies for card in self.cards) > MOST_COPIES:
            reason = f"The decks may hold {MOST_COPIES} cards in all, copies included."
            yield Fault.at("cards", reason)
        yield from clashes("cards", (card.name for card in self.cards), [CREDITS, "credit"])
        yield from clashes("worlds", (world.name for world in self.worlds), [LOCAL, PRODUCTION])
        yield from clashes("diplomatic_worlds", (world.name for world in self.diplomatic_worlds))
        yield from clashes("despair", (face.name for face in self.despair))
        if not self.can_despair:
            yield Fault.at("despair", NO_FACE)
        if len(self.counters) > MOST_COUNTERS:
            yield Fault.at("cards", f"A pack has at most {MOST_COUNTERS} counters.")
        for index, card in enumerate(self.cards):
            for taken in filter(None, (card.asks, card.upkeep)):
                yield from self._stray_cards(("cards", index), card.name, taken.cards)
        yield from requirement_faults(self.cards)
        for path, name, effect in self.effects():
            yield from self._stray_cards(path[:2], name, effect.cards, effect.manufacturing)
            yield from self.stray_subjects((*path, "does"), name, effect.does)
        yield from self.setup_faults(self.start, "start")

    def effects(self) -> Iterator[tuple[Path, str, Effect]]:
        """Every effect, with its path and the name of its card or despair result."""
        for index, card in enumerate(self.cards):
            for part, effect in card.effects.items():
                yield ("cards", index, part), card.name, effect
        for index, face in enumerate(self.despair):
            if face.effect:
                yield ("despair", index, "effect"), face.name, face.effect

    def _stray_cards(
        self, path: Path, name: str, goods: Iterable[str], resources: Iterable[str] = ()
    ) -> Iterator[Fault]:
        for _, reason in chain(
            strays("", goods, self.goods, "card of goods"),
            strays("", resources, self.resources, "resource"),
        ):
            yield Fault(path, f"{name}: {reason}")

    def stray_subjects(self, path: Path, name: str, changes: Iterable[Change]) -> Iterator[Fault]:
        """The changes that name what the pack lacks. The crew may differ, so it is not checked."""
        for index, change in enumerate(changes):
            kind = DIALS[change.dial].subject
            if kind not in self.names or change.subject in PRONOUNS:
                continue
            try:
                key = self.key_named(kind, change.subject)
                if kind in ("card", "priced") and key in self.events:
                    raise Refusal(f"{self.card[key].name} is an event, which is never for sale.")
            except Refusal as refusal:
                yield Fault((*path, index), f"{name}: {refusal}")
