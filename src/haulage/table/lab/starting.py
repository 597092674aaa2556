"""The buttons that start a playtest: of a map, of cards, of a file, or of a running campaign."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel

from haulage import catalog, sheets
from haulage.core.json_files import Json, parse_json
from haulage.lab.logistico.study import usual_players
from haulage.lab.logistico.trials import STAND_IN
from haulage.lab.study import Brief
from haulage.logistico import game as logistico
from haulage.logistico.pack import Pack
from haulage.table.access import OWNER_ONLY
from haulage.table.decks.shelf import Shelved
from haulage.table.editor.choices import chosen_map
from haulage.table.lab.bench import Bench, Question
from haulage.table.talathen.visit import TheVisit
from haulage.table.viewer import Link, require_host
from haulage.talathen import campaign as talathen

router = APIRouter(prefix="/lab/new", dependencies=[OWNER_ONLY])


async def _bench(request: Request) -> Bench:
    bench: Bench = request.app.state.bench
    return bench


TheBench = Annotated[Bench, Depends(_bench)]


class ChosenMap(BaseModel):
    map: str = ""
    pack: str | None = None  # or the text of a file
    rules: Json


class ChosenRulings(BaseModel):
    rulings: Json = {}


@router.post("/logistico")
def of_map(body: ChosenMap, bench: TheBench) -> Link:
    text = body.pack
    pack = chosen_map(body.map) if text is None else logistico.read_pack(parse_json(text.encode()))
    return Link(bench.start(_about_map(pack.with_rules(body.rules))))


@router.post("/cards/{key}")
def of_cards(body: ChosenRulings, reading: Shelved, bench: TheBench) -> Link:
    return Link(
        bench.start(Question(talathen.GAME, Brief(reading.pack.with_rulings(body.rulings))))
    )


@router.post("/campaign/{token}")
def of_campaign(visit: TheVisit, bench: TheBench) -> Link:
    """On the lab's own seed, so that it gives away none of the table's rolls or deals to come."""
    require_host(visit.viewer, "Only the GM can playtest a campaign.")
    return Link(bench.start(_about_campaign(visit.campaign)))


@router.post("/file")
async def of_file(request: Request, name: str, bench: TheBench) -> Link:
    question = await asyncio.to_thread(_about_file, await request.body(), name)
    return Link(await asyncio.to_thread(bench.start, question))


def _about_file(content: bytes, name: str) -> Question:
    if not sheets.is_json(content):
        return Question(talathen.GAME, Brief(sheets.read_sheets(content, name).pack))
    data = parse_json(content)
    if catalog.game_of(data) == logistico.GAME:
        return _about_map(logistico.read_pack(data))
    if catalog.is_record(data):
        return _about_campaign(talathen.from_record(data))
    return Question(talathen.GAME, Brief(talathen.read_pack(data)))


def _about_map(pack: Pack) -> Question:
    return Question(logistico.GAME, Brief(pack, bots=(STAND_IN,) * usual_players(pack)))


def _about_campaign(campaign: talathen.Campaign) -> Question:
    return Question(talathen.GAME, Brief(campaign.pack, record=campaign.record()))
