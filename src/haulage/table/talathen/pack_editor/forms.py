"""The editor's forms: the fields that show a card, a world or talents, and the data they give."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import model_validator

from haulage.core.json_files import Json
from haulage.core.schema import Model, require_none
from haulage.table.talathen.pack_editor import offers
from haulage.table.talathen.pack_editor.offers import Offer
from haulage.table.talathen.pack_editor.reading import Reader
from haulage.table.talathen.pack_editor.rows import (
    Fields,
    asset_rows,
    change_row,
    effect_rows,
    goods_rows,
    row_fields,
)
from haulage.talathen import Campaign
from haulage.talathen.cards import DEALT_DECKS, Card, Deck, Kind
from haulage.talathen.changes.change import Does
from haulage.talathen.changes.faults import TALENT, change_faults
from haulage.talathen.keys import find
from haulage.talathen.worlds import DiplomaticWorld, TradeWorld

FormName = Literal["card", "world", "diplomatic", "talents"]


class Talents(Model):
    talents: Does = ()

    @model_validator(mode="after")
    def _be_able_to_work(self) -> Self:
        require_none(change_faults(self.talents, TALENT, ("talents",)))
        return self


@dataclass(frozen=True)
class Form:
    noun: str
    model: type[Model]
    present: Callable[[Campaign], Mapping[str, Model]]  # by key
    fields: Callable[[Any], Fields]
    data: Callable[[Reader], Json]  # It leaves out what the form does not show, which then stays.
    blank: Fields  # of a new one
    lists: Callable[[Fields], dict[str, Offer]] = lambda _: {}  # of rows


def shown_parts(fields: Mapping[str, str]) -> set[str]:
    """The parts that some cards use and others do not, as far as this card uses them."""
    kind = _kind(fields)
    sold = {"cost", "worth", "supply"} if kind is not Kind.EVENT else set()
    dealt = {"copies"} if fields.get("deck") != Deck.BASIC else set()
    return {"effect", *offers.card_parts(kind), *sold, *dealt}


def _kind(fields: Mapping[str, str]) -> Kind:
    return Kind(find(fields.get("kind", ""), list(Kind), "kind of card"))


def _card_fields(card: Card) -> Fields:
    fields = _plain_fields(card, "name deck kind cost copies text term worth")
    for part, effect in card.effects.items():
        fields |= row_fields(part, effect_rows(effect)) | {f"{part}.gm": effect.gm}
    for part, taken in (("asks", card.asks), ("upkeep", card.upkeep)):
        fields |= row_fields(part, goods_rows(taken) if taken else ())
    return fields | row_fields("requires", asset_rows(card.requires))


def _card_data(read: Reader) -> Json:
    shown = shown_parts(read.fields)
    data: Json = {"name": read.name()} | {key: read.text(key) for key in ("deck", "kind", "text")}
    for key in ("cost", "copies", "worth"):
        if key in shown:
            data[key] = read.number(key, optional=key == "worth")
    data["term"] = read.number("term", optional=True) if "term" in shown else None
    for part in ("asks", "upkeep"):
        data[part] = (read.parts(part) or None) if part in shown else None
    data["requires"] = read.assets("requires") if "requires" in shown else []
    for part in ("signing", "effect", "otherwise"):
        data[part] = _effect_data(read, part) if part in shown else None
    return data


def _effect_data(read: Reader, part: str) -> Json | None:
    rest = {"does": read.changes(part, (part, "does")), "gm": read.text(f"{part}.gm")}
    return (read.parts(part) | {key: value for key, value in rest.items() if value}) or None


def _card_lists(fields: Fields) -> dict[str, Offer]:
    shown = shown_parts(fields)
    offer = offers.on_card(_kind(fields), timed="term" in shown and bool(fields.get("term")))
    lists = {"signing": offer, "asks": offers.ASKS, "effect": offer, "otherwise": offer}
    lists |= {"upkeep": offers.ASKS, "requires": offers.REQUIRES}
    return {name: each for name, each in lists.items() if name in shown}


def _diplomatic_fields(world: DiplomaticWorld | TradeWorld) -> Fields:
    return {"name": world.name} | {f"boxes.{d}": str(world.boxes.of(d)) for d in DEALT_DECKS}


def _diplomatic_data(read: Reader) -> Json:
    boxes = {deck.value: read.number(f"boxes.{deck}") for deck in DEALT_DECKS}
    return {"name": read.name(), "boxes": boxes}


def _world_fields(world: TradeWorld) -> Fields:
    return _diplomatic_fields(world) | {"risk": str(world.risk), "open": "on" * world.open}


def _world_data(read: Reader) -> Json:
    return _diplomatic_data(read) | {"risk": read.text("risk"), "open": bool(read.text("open"))}


def _talents_in(campaign: Campaign) -> dict[str, Talents]:
    characters = campaign.view().characters.items()
    return {key: Talents.model_construct(talents=each.talents) for key, each in characters}


def _plain_fields(thing: Model, names: str) -> Fields:
    values = {name: getattr(thing, name) for name in names.split()}
    return {name: str(value) for name, value in values.items() if value is not None}


BOXES = {"boxes.common": "1", "boxes.illicit": "0", "boxes.rebel": "0"}
FORMS: dict[FormName, Form] = {
    "card": Form(
        "card",
        Card,
        lambda campaign: campaign.pack.card,
        _card_fields,
        _card_data,
        {"deck": "common", "kind": "goods", "cost": "1", "copies": "1"},
        _card_lists,
    ),
    "world": Form(
        "trade world",
        TradeWorld,
        lambda campaign: campaign.pack.world,
        _world_fields,
        _world_data,
        BOXES | {"risk": "low", "open": "on"},
    ),
    "diplomatic": Form(
        "diplomatic world",
        DiplomaticWorld,
        lambda campaign: campaign.pack.diplomatic_world,
        _diplomatic_fields,
        _diplomatic_data,
        BOXES,
    ),
    "talents": Form(
        "character",
        Talents,
        _talents_in,
        lambda each: row_fields("talents", map(change_row, each.talents)),
        lambda read: {"talents": read.changes("talents", ("talents",))},
        {},
        lambda _: {"talents": offers.on_talent()},
    ),
}
