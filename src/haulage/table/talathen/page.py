"""The Talathen page: the parts of the command board, made from a view."""

from collections.abc import Mapping

from fastapi import APIRouter
from pydantic import BaseModel

from haulage import talathen
from haulage.core.files import Json
from haulage.core.refusal import Refusal
from haulage.table.access import OWNER_ONLY, TheHall, TheSeat
from haulage.table.rendering import LogPages, render
from haulage.table.talathen.rulings import RULINGS
from haulage.table.talathen.sitting import TalathenSitting
from haulage.table.viewer import Link, NoSuchTable, require_host
from haulage.talathen.dials import DIALS
from haulage.talathen.keys import NOBODY
from haulage.talathen.notation import ORDERS, usage
from haulage.talathen.phases.commanders import TITLES
from haulage.talathen.setup import Post

router = APIRouter()


class NewCampaign(BaseModel):
    players: list[str]
    rulings: Json


class Undo(BaseModel):
    version: int


@router.post("/new/talathen", dependencies=[OWNER_ONLY])
def new_campaign(body: NewCampaign, hall: TheHall) -> Link:
    campaign = talathen.new_campaign(players=body.players, rulings=body.rulings)
    return Link(hall.open(campaign.record()).host)


@router.post("/t/{token}/undo")
def undo(body: Undo, seat: TheSeat) -> dict[str, str]:
    with seat.table.changing() as now:
        viewer = now.viewer(seat.token)
        if not isinstance(now.sitting, TalathenSitting):
            raise NoSuchTable
        now.require_version(viewer, body.version)
        require_host(viewer, "Only the GM can take an order back.")
        if not now.played:
            raise Refusal("There is nothing to take back.")
        move = now.sitting.game.moves[-1]
        now.rewind(now.played - 1)
    return {"undone": move.partition(" = ")[0]}  # A deal's outcome names face-down cards.


@router.post("/t/{token}/talathen")
def scene(showing: LogPages, seat: TheSeat) -> Json:
    with seat.table.present() as now:
        if not isinstance(now.sitting, TalathenSitting):
            raise NoSuchTable
        campaign, name = now.sitting.game, now.sitting.name_of(now.viewer(seat.token))
        view, log = campaign.view(name), campaign.log(name)
        version, title = now.version, now.sitting.status
    context = {
        "view": view,
        "gm": name == talathen.GM,
        "phases": talathen.Phase,
        "titles": TITLES,
        "dials": DIALS,
        "choices": _choices(view),
        "rulings": RULINGS,
        "usages": [usage(verb) for verb in ORDERS],
    } | showing.context(log)
    templates = {"phase": f"phases/{view.phase}"}
    templates |= {part: part for part in ("status", "books", "crew", "adjust", "log")}
    return {
        "version": version,
        "title": title,
        "parts": {
            part: render(f"talathen/{file}.html", **context) for part, file in templates.items()
        },
    }


def _choices(view: talathen.View) -> dict[str, Mapping[str, str]]:
    """The options of each list in the GM's forms, by the slot that it fills."""
    characters = {key: character.name for key, character in view.characters.items()}
    players = {key: player.name for key, player in view.players.items()}
    ships = {key: ship.name for key, ship in view.ships.items()}
    none = {NOBODY: "none"}
    return {
        "character": characters,
        "someone": characters | none,
        "player": players,
        "some_player": players | none,
        "ship": ships,
        "some_ship": ships | none,
        "squadron": {key: squadron.name for key, squadron in view.squadrons.items()},
        "post": {post.value: post.label for post in Post},
        "goods": view.goods,
        "resource": view.resources,
        "diplomatic": view.diplomatic_worlds,
        "contract": {contract.card.key: contract.card.name for contract in view.contracts},
        "yes_no": {"yes": "yes", "no": "no"},
    }
