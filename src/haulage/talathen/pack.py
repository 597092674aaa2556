"""A pack: cards, worlds, the despair table, a starting crew, numbers and rulings."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import Annotated, Self

from pydantic import Field, model_validator

from haulage.core.faults import Fault
from haulage.core.schema import Model, Name, Text, repeats, require_none
from haulage.talathen.cards import DEALT_DECKS, Asks, Card, Deck, Effect, Kind
from haulage.talathen.keys import CREDITS, LOCAL, PRODUCTION, clashes, strays
from haulage.talathen.rules import Rules, Rulings
from haulage.talathen.setup import Few, Setup
from haulage.talathen.worlds import Boxes, DespairFace, DiplomaticWorld, TradeWorld

MOST_CARDS = 5000
MOST_COPIES = 50_000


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

    def with_rulings(self, changes: Mapping[str, object]) -> "Pack":
        rulings = Rulings.read(self.rulings.written() | dict(changes), "rulings")
        return self.model_copy(update={"rulings": rulings})

    def setup_faults(self, setup: Setup, place: str) -> Iterator[Fault]:
        yield from strays(f"{place}.manufacturing", setup.manufacturing, self.resources, "resource")
        yield from strays(f"{place}.stockpile", setup.stockpile, self.goods, "card of goods")
        yield from strays(
            f"{place}.diplomacy", setup.diplomacy, self.diplomatic_world, "diplomatic world"
        )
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
        for index, card in enumerate(self.cards):
            yield from self._stray_cards(f"cards[{index}]", card.name, card.effect, card.asks)
        for index, face in enumerate(self.despair):
            yield from self._stray_cards(f"despair[{index}]", face.name, face.effect)
        yield from self.setup_faults(self.start, "start")

    def _stray_cards(
        self, place: str, name: str, effect: Effect | None, asks: Asks | None = None
    ) -> Iterator[Fault]:
        goods = [*(effect.cards if effect else ()), *(asks.cards if asks else ())]
        resources = effect.manufacturing if effect else ()
        for path, reason in chain(
            strays(place, goods, self.goods, "card of goods"),
            strays(place, resources, self.resources, "resource"),
        ):
            yield Fault(path, f"{name}: {reason}")
