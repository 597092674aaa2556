"""The whole lists of tables, page by page, and deleting, bringing back and purging one."""

from math import ceil
from typing import Annotated

from fastapi import APIRouter, Query, Response

from haulage.core.json_files import Json
from haulage.table.play.games import HOSTED
from haulage.table.play.logistico import running_score
from haulage.table.play.table_settings import LONGEST_TITLE
from haulage.table.play.tables import Tables
from haulage.table.storage import purging
from haulage.table.storage.listings import Lists, Stage
from haulage.table.web.access import KeyHolder, TheKeyHolder, TheTables
from haulage.table.web.rendering import page

TO_A_PAGE = 25
# Where a seat can go to a bot, the host also chooses whether it is played at the host's screen.
SHARED_SCREEN = [name for name, hosted in HOSTED.items() if hosted.bots]

router = APIRouter()


def lists_of(holder: KeyHolder, tables: Tables) -> Lists:
    return Lists(tables.store.database, holder.origin.friend, SHARED_SCREEN)


@router.get("/tables")
def list_page(
    holder: TheKeyHolder,
    tables: TheTables,
    stage: Stage = Stage.PLAYING,
    wanted: Annotated[int, Query(alias="page")] = 1,
) -> Response:
    lists = lists_of(holder, tables)
    counts = lists.counts()
    last = max(1, ceil(counts[stage] / TO_A_PAGE))
    number = min(max(1, wanted), last)  # The last page goes when its last table does.
    return page(
        "home/tables.html",
        holder=holder,
        stage=stage,
        counts=counts,
        tables=lists.page(stage, TO_A_PAGE, (number - 1) * TO_A_PAGE),
        number=number,
        last=last,
        longest_title=LONGEST_TITLE,
    )


@router.post("/t/{token}/delete")
def delete(token: str, holder: TheKeyHolder, tables: TheTables) -> Json:
    tables.table(holder.managed(tables, token)).delete()
    tables.refresh_pages()
    return {}


@router.post("/t/{token}/bring-back")
def bring_back(token: str, holder: TheKeyHolder, tables: TheTables) -> Json:
    tables.table(holder.managed(tables, token)).bring_back()
    tables.refresh_pages()
    return {}


@router.post("/t/{token}/purge")
def purge(token: str, holder: TheKeyHolder, tables: TheTables) -> Json:
    running_score.hand_on(tables.store, table := holder.managed(tables, token))
    purging.purge(tables.store.database, table)
    return {}
