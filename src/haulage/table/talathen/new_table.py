"""Starting a campaign on any pack, from its crew or from the group's own sheets."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.schema import LARGEST_NUMBER, Count, plain_name, repeats
from haulage.core.words import listed, quoted
from haulage.table.play.table_settings import LONGEST_TITLE, Settings, Title
from haulage.table.play.talathen.extras import Extras, Trust
from haulage.table.talathen.cards.decks import BUILT_IN, TheDecks, built_in_deck, chosen_deck
from haulage.table.talathen.crew_faults import read_setup
from haulage.table.talathen.picture import picture
from haulage.table.talathen.rulings import RULINGS
from haulage.table.web.access import OWNER_OR_FRIEND, TheKeyHolder, TheTables
from haulage.table.web.forms import NextPage
from haulage.table.web.rendering import page
from haulage.talathen.campaign import Campaign
from haulage.talathen.cards import Kind
from haulage.talathen.dials import DIALS
from haulage.talathen.house_rules import differences, with_house_rules
from haulage.talathen.keys import find, key_of, usable_key
from haulage.talathen.setup import MOST_OF_A_KIND, Post, Setup, Standing

router = APIRouter(dependencies=[OWNER_OR_FRIEND])
REASON = "as the campaign starts"

DeckKey = Annotated[str, Query(alias="pack")]


class Running(BaseModel):
    card: str
    bought: Count


class NewCampaign(BaseModel):
    pack: str = BUILT_IN  # or a kept deck's key
    players: list[str] = Field(default_factory=list)  # who share the pack's crew
    setup: Json | None = None  # or else the group's own
    chief: str = ""
    fighter_commander: str = ""
    contracts: list[Running] = Field(default_factory=list)
    rulings: Json = Field(default_factory=dict)
    house_rules: bool = False
    trust: Trust = Trust()
    title: Title = ""


@router.get("/setup/talathen")
def setup_page(decks: TheDecks, holder: TheKeyHolder, key: DeckKey = BUILT_IN) -> Response:
    if not (deck := decks.find(key)):
        return _ask_for_again(key)
    cards = {"deck": deck, "decks": decks.offered_to(holder), "built_in": built_in_deck()}
    fixed = {"picture": picture(), "rulings": RULINGS, "longest_title": LONGEST_TITLE}
    house_rules = differences(deck.pack)
    return page("talathen/new.html", holder=holder, house_rules=house_rules, **cards, **fixed)


@router.get("/new/talathen")
def own_crew(decks: TheDecks, holder: TheKeyHolder, key: DeckKey = BUILT_IN) -> Response:
    if not (deck := decks.find(key)):
        return _ask_for_again(key)
    pack = deck.pack
    contracts = {key: card for key, card in pack.card.items() if card.kind is Kind.CONTRACT}
    standings = {key: pack.start.diplomacy.get(key, Standing()) for key in pack.diplomatic_world}
    stockpile = [pack.card[key] for key in pack.start.stockpile]
    books = {"contracts": contracts, "standings": standings, "stockpile": stockpile}
    fixed = {
        "posts": Post,
        "rulings": RULINGS,
        "house_rules": differences(pack),
        "most": LARGEST_NUMBER,
        "longest_title": LONGEST_TITLE,
    }
    return page("talathen/own_crew.html", holder=holder, key=key, pack=pack, **books, **fixed)


@router.post("/new/talathen")
def start(body: NewCampaign, tables: TheTables, decks: TheDecks, holder: TheKeyHolder) -> NextPage:
    pack = chosen_deck(body.pack, decks).pack.with_rulings(body.rulings)
    if body.house_rules:
        pack = with_house_rules(pack)
    setup = (
        _shared(pack.start, body.players) if body.setup is None else read_setup(body.setup, pack)
    )
    campaign = Campaign(pack, setup, seed=None)
    for dial, name in (("chief", body.chief), ("fighter-commander", body.fighter_commander)):
        if name:
            campaign.play(f"adjust {dial} to {_holder(dial, name, setup)}: {REASON}")
    for row, contract in enumerate(body.contracts, 1):
        with _naming(f"Running contracts, row {row}"):
            campaign.play(f"sign {key_of(contract.card)} bought {contract.bought}: {REASON}")
    extras = Extras(trust=body.trust).model_dump()
    settings = Settings(title=body.title)
    tokens = tables.open(campaign.record(), extras=extras, origin=holder.origin, settings=settings)
    return NextPage.table(tokens.host)


def _ask_for_again(key: str) -> Response:
    """Go to the cards page, which says that the deck is gone and lists the others."""
    return RedirectResponse(f"/decks?{urlencode({'pack': key})}")


def _shared(start: Setup, names: list[str]) -> Setup:
    """The pack's crew, played by those whose names were typed into one field."""
    with _naming("The players' names"):
        keys = [usable_key(plain_name(name)) for name in names]
        if twins := repeats(keys):
            raise Refusal(f"{quoted(names[keys.index(twins[0])].strip())} stands here twice.")
        if len(names) > MOST_OF_A_KIND:
            raise Refusal(f"A campaign has at most {MOST_OF_A_KIND} players.")
    return start.played_by(names) if names else start


def _holder(dial: str, name: str, setup: Setup) -> str:
    """The key of the player who is named for an office."""
    try:
        return find(name, [player.key for player in setup.players], "player")
    except Refusal:
        players = listed(player.name for player in setup.players)
        reason = f"{DIALS[dial].label}, {quoted(name)}, must be one of the players: {players}."
        raise Refusal(reason) from None


@contextmanager
def _naming(field: str) -> Iterator[None]:
    """Begin any refusal with the field that it is about."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{field}: {refusal.reason}", refusal.rule) from None
