"""The application: its services, and the routes of every layer."""

from asyncio import to_thread
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from haulage.core.version import VERSION
from haulage.logistico.game import GAME as LOGISTICO
from haulage.table.home import device_tables
from haulage.table.home import routes as home
from haulage.table.lab import applying, asking, card_price, new_playtest
from haulage.table.lab import routes as lab
from haulage.table.lab.jobs import Jobs
from haulage.table.lab.subject import Subjects
from haulage.table.logistico import daily, next_table, photos, reach
from haulage.table.logistico import greeting as logistico_greeting
from haulage.table.logistico import new_table as new_game
from haulage.table.logistico import routes as logistico
from haulage.table.logistico.editor import routes as editor
from haulage.table.logistico.practice import routes as practice
from haulage.table.logistico.practice.judging import Judging
from haulage.table.play.alerts.dispatcher import Dispatcher
from haulage.table.play.deadline_timer import DeadlineTimer
from haulage.table.play.recovery import Recovery
from haulage.table.play.tables import Tables
from haulage.table.talathen import dispatch as talathen_dispatch
from haulage.table.talathen import greeting as talathen_greeting
from haulage.table.talathen import new_table as new_campaign
from haulage.table.talathen import pictures
from haulage.table.talathen import routes as talathen
from haulage.table.talathen.cards import from_campaign
from haulage.table.talathen.cards import routes as cards
from haulage.table.talathen.pack_editor import routes as pack_editor
from haulage.table.web import (
    alerts,
    api,
    home_screen,
    host_settings,
    invite,
    live,
    printouts,
    table_page,
    talk,
)
from haulage.table.web.compression import Compression
from haulage.table.web.errors import handle_errors
from haulage.table.web.guard import Guard
from haulage.table.web.network import Network
from haulage.table.web.owner import Owner
from haulage.table.web.static_files import mount_static_files
from haulage.talathen.campaign import GAME as TALATHEN

# The busiest come first. All but the API's are private to the pages, and may change with them.
ROUTERS = [
    *(logistico.router, talathen.router, api.router, live.router, table_page.router),
    *(talk.public, talk.router, alerts.public, alerts.router, home_screen.router),
    *(host_settings.public, host_settings.router, invite.router, printouts.router),
    *(new_game.router, next_table.router, photos.router, editor.router),
    *(reach.router, practice.router, daily.router),
    *(new_campaign.router, cards.router, from_campaign.router),
    *(new_playtest.router, asking.router, card_price.router, lab.router, applying.router),
    talathen_dispatch.router,
    *(logistico_greeting.router, talathen_greeting.router, pack_editor.router, pictures.router),
    *(home.router, device_tables.router),
]


def make_app(
    tables: Tables,
    owner: Owner,
    host: str,
    network: Network,
    recovery: Recovery,
    dispatcher: Dispatcher,
) -> FastAPI:
    jobs, timer = Jobs(), DeadlineTimer(tables)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        await tables.start()
        await timer.start()
        await network.start(app)
        await dispatcher.start()
        await recovery.backups.start()
        yield
        await dispatcher.stop()
        jobs.stop()
        await network.stop()
        await timer.stop()
        await tables.stop()
        recovery.rescue_if_displaced()  # After SIGTERM, nothing outside uvicorn gets to run.
        await recovery.backups.stop()
        await to_thread(jobs.close)

    # No /docs or /redoc: they would load scripts from another host.
    app = FastAPI(
        title="Haulage",
        version=VERSION,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    pages = table_page.GamePages({LOGISTICO: logistico.GAME_PAGE, TALATHEN: talathen.GAME_PAGE})
    services = (tables, owner, network, recovery, dispatcher, jobs, pages, photos.Photos())
    more = (*services, Subjects(), Judging(tables.side_jobs))
    app.state.services = {type(each): each for each in more}
    app.add_middleware(Compression)
    app.add_middleware(
        Guard, names=[host], public_url=lambda: network.public_url, admitted=network.note_request
    )
    for router in ROUTERS:
        app.include_router(router, include_in_schema=router.prefix == api.router.prefix)
    mount_static_files(app)
    handle_errors(app)
    return app
