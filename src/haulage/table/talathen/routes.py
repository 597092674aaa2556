"""The routes of a Talathen page: its frame, its updates, and all that it asks besides orders."""

from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from haulage.core.json_files import Json
from haulage.core.schema import Switch
from haulage.dice.faces import Die
from haulage.dice.symbols import NOUNS
from haulage.table.play.links import guest_links
from haulage.table.play.talathen import actions, undo
from haulage.table.play.talathen.extras import Trust
from haulage.table.play.talathen.hosted import HostedTalathen
from haulage.table.play.talathen.table_orders import USAGES
from haulage.table.play.talathen.trial import trial_of
from haulage.table.play.talathen.view import CampaignView
from haulage.table.talathen import pack_change, typing_help
from haulage.table.talathen.screen.update import ScreenState, screen_frame, screen_update
from haulage.table.talathen.update import CampaignPageState, update
from haulage.table.web.context import Context, context_of
from haulage.table.web.forms import Upload, download
from haulage.table.web.rendering import page
from haulage.table.web.table_page import GamePage
from haulage.talathen.limits import FORMS
from haulage.talathen.notation import LONGEST_ORDER, ORDERS, usage

router = APIRouter(prefix="/t/{token}/talathen")

TheContext = Annotated[Context[HostedTalathen], context_of(HostedTalathen)]


class Typed(BaseModel):
    line: Annotated[str, Field(max_length=LONGEST_ORDER)]


class GoBack(BaseModel):
    version: int
    played: int
    anew: bool = False


class TakeBack(BaseModel):
    version: int


class Switched(BaseModel):
    on: Switch


class AnyPageState(CampaignPageState):
    screen: ScreenState | None = None  # from the shared screen, and not from a board


def frame(context: Context[HostedTalathen]) -> Response:
    campaign = context.read(CampaignView)
    return page(
        "talathen/page.html",
        table=campaign.table,
        owner=context.owner,
        gm=campaign.gm,
        name=campaign.name,
        watch=context.read(guest_links).watch if campaign.gm else "",
        dice=Die,
        symbols=NOUNS,
        usages=[*map(usage, ORDERS), *FORMS.values(), *USAGES.values()],
    )


def any_update(context: Context[HostedTalathen], state: AnyPageState) -> Json:
    return screen_update(context, state, state.screen) if state.screen else update(context, state)


GAME_PAGE = GamePage(frame, AnyPageState, any_update)


@router.post("")
def refresh(body: AnyPageState, context: TheContext) -> Response:
    return JSONResponse(any_update(context, body))


@router.get("/screen")
def shared_screen(context: TheContext) -> Response:
    return screen_frame(context)


@router.post("/prompt")
def complete(body: Typed, context: TheContext) -> Json:
    return typing_help.completions(context.read(CampaignView), body.line)


@router.post("/reading")
def read_back(body: Typed, context: TheContext) -> Json:
    return typing_help.read_back(context.read(CampaignView), body.line)


@router.get("/ledger")
def download_ledger(context: TheContext) -> Response:
    return download(context.read(CampaignView).ledger(), "talathen-ledger.csv", "text/csv")


@router.post("/back")
def go_back(body: GoBack, context: TheContext) -> Json:
    context.change(undo.go_back, body.version, body.played, body.anew)
    return {}


@router.post("/take-back")
def take_back(body: TakeBack, context: TheContext) -> Json:
    context.change(undo.take_back, body.version)
    return {}


@router.post("/whole-card-list")
def switch_whole_card_list(body: Switched, context: TheContext) -> Json:
    context.change(actions.set_whole_card_list, body.on)
    return {}


@router.post("/trust")
def set_trust(body: Trust, context: TheContext) -> Json:
    context.change(actions.set_trust, body)
    return {}


@router.post("/auto-advance")
def switch_auto_advance(body: Switched, context: TheContext) -> Json:
    context.change(actions.set_auto_advance, body.on)
    return {}


@router.post("/pack")
def offer_pack(content: Upload, name: str, context: TheContext, renamed: str = "") -> Json:
    campaign = context.read(trial_of).campaign
    differences = pack_change.preview(campaign, content, name, renamed.split())
    return {"parts": {"differences": differences}}
