"""The routes that bring the lab a map, cards, a file or a running campaign.

Each starts a playtest at once. With `?ask=true` it leads to the page of questions instead.
"""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import BaseModel

from haulage import catalog
from haulage.core.json_files import Json
from haulage.core.schema import LONGEST_NAME
from haulage.logistico import game as logistico
from haulage.sheets.reading import name_from_file
from haulage.table.lab.jobs import TheJobs
from haulage.table.lab.questions import playtest
from haulage.table.lab.subject import Subject, TheSubjects
from haulage.table.logistico.map_choice import MapChoice
from haulage.table.talathen.cards.decks import ChosenDeck, with_own_name
from haulage.table.talathen.routes import TheContext
from haulage.table.web.access import OWNER_ONLY
from haulage.table.web.forms import NextPage, Upload
from haulage.talathen import campaign as talathen
from haulage.talathen.house_rules import differences, with_house_rules

router = APIRouter(prefix="/lab/new", dependencies=[OWNER_ONLY])

WITH_HOUSE_RULES = ", with house rules"


class ChosenRulings(BaseModel):
    rulings: Json = {}
    house_rules: bool = False


@dataclass
class Lab:
    jobs: TheJobs
    subjects: TheSubjects
    ask: bool = False

    def take(self, subject: Subject) -> NextPage:
        if self.ask:
            return self.subjects.open(subject)
        return self.jobs.start(playtest(subject, subject.brief))


TheLab = Annotated[Lab, Depends()]


@router.post("/logistico")
def of_map(body: MapChoice, lab: TheLab) -> NextPage:
    return lab.take(Subject.of_map(body.chosen()))


@router.post("/cards/{key}")
def of_cards(body: ChosenRulings, deck: ChosenDeck, lab: TheLab) -> NextPage:
    pack = deck.pack
    if body.house_rules and differences(pack):
        name = pack.name[: LONGEST_NAME - len(WITH_HOUSE_RULES)] + WITH_HOUSE_RULES
        pack = with_house_rules(pack).but(name=name)  # or no report would say what it played
    return lab.take(Subject.of_deck(pack.with_rulings(body.rulings)))


@router.post("/campaign/{token}")
def of_campaign(context: TheContext, lab: TheLab) -> NextPage:
    return lab.take(Subject.at_table(context))


@router.post("/file")
def of_file(content: Upload, name: str, lab: TheLab) -> NextPage:
    opened = catalog.open_file(content, name)
    return replace(lab.take(_in_file(opened.data, name_from_file(name))), warnings=opened.warnings)


def _in_file(data: Json, name: str) -> Subject:
    if catalog.game_of(data) == logistico.GAME:
        return Subject.of_map(logistico.read_pack(data))
    if catalog.is_record(data):
        return Subject.of_campaign(talathen.from_record(data), name)
    return Subject.of_deck(with_own_name(talathen.read_pack(data), name))
