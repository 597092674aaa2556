"""The routes that start a playtest: of a map, of cards, of a file, or of a running campaign."""

from dataclasses import replace

from fastapi import APIRouter
from pydantic import BaseModel

from haulage import catalog
from haulage.core.json_files import Json
from haulage.lab.logistico.study import usual_players
from haulage.lab.logistico.trials import STAND_IN
from haulage.lab.study import Brief
from haulage.logistico import game as logistico
from haulage.logistico.pack import Pack
from haulage.sheets.reading import name_from_file
from haulage.table.lab.jobs import Question, TheJobs
from haulage.table.logistico.map_choice import MapChoice
from haulage.table.play.talathen.view import CampaignView
from haulage.table.talathen.cards.decks import ChosenDeck, with_own_name
from haulage.table.talathen.routes import TheContext
from haulage.table.web.access import OWNER_ONLY
from haulage.table.web.forms import NextPage, Upload
from haulage.talathen import campaign as talathen

router = APIRouter(prefix="/lab/new", dependencies=[OWNER_ONLY])


class ChosenRulings(BaseModel):
    rulings: Json = {}


@router.post("/logistico")
def of_map(body: MapChoice, jobs: TheJobs) -> NextPage:
    return jobs.start(_about_map(body.chosen()))


@router.post("/cards/{key}")
def of_cards(body: ChosenRulings, deck: ChosenDeck, jobs: TheJobs) -> NextPage:
    return jobs.start(Question(talathen.GAME, Brief(deck.pack.with_rulings(body.rulings))))


@router.post("/campaign/{token}")
def of_campaign(context: TheContext, jobs: TheJobs) -> NextPage:
    """A playtest from here. It has the lab's own seed, so it gives away no roll or deal to come."""
    campaign = context.read(CampaignView)
    return jobs.start(Question(talathen.GAME, Brief(campaign.pack(), record=campaign.record())))


@router.post("/file")
def of_file(content: Upload, name: str, jobs: TheJobs) -> NextPage:
    opened = catalog.open_file(content, name)
    return replace(jobs.start(_about_file(opened.data, name)), warnings=opened.warnings)


def _about_file(data: Json, file_name: str) -> Question:
    if catalog.game_of(data) == logistico.GAME:
        return _about_map(logistico.read_pack(data))
    if catalog.is_record(data):
        campaign = talathen.from_record(data)
        return Question(talathen.GAME, Brief(campaign.pack, record=campaign.record()))
    pack = with_own_name(talathen.read_pack(data), name_from_file(file_name))
    return Question(talathen.GAME, Brief(pack))


def _about_map(pack: Pack) -> Question:
    return Question(logistico.GAME, Brief(pack, bots=(STAND_IN,) * usual_players(pack)))
