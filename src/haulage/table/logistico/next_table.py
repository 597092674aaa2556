"""The routes that lead from one Logistico table to another: a rematch, and a guest's lesson."""

from fastapi import APIRouter

from haulage.table.logistico.routes import PAGE, TheContext
from haulage.table.play.logistico import guest_lesson, rematch
from haulage.table.web.access import TheTables
from haulage.table.web.forms import NextPage

router = APIRouter()


@router.post(f"{PAGE}/rematch")
def propose_rematch(context: TheContext, tables: TheTables) -> NextPage:
    return NextPage.table(context.change(rematch.propose, tables))


@router.post(f"{PAGE}/same-deal")
def propose_same_deal(context: TheContext, tables: TheTables) -> NextPage:
    return NextPage.table(context.change(rematch.propose, tables, same_deal=True))


@router.post(f"{PAGE}/join-rematch")
def join_rematch(context: TheContext, tables: TheTables) -> NextPage:
    return NextPage.table(context.read(rematch.join, tables))


@router.post(f"{PAGE}/lesson")
def take_lesson(context: TheContext, tables: TheTables) -> NextPage:
    return NextPage.table(context.read(guest_lesson.take, tables))
