"""What routes depend on: the hall, a token's seat, and proof of being the owner."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from haulage.table.hall import Hall, Seat
from haulage.table.owner import Owner
from haulage.table.viewer import NotOwner


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


async def _owner(request: Request) -> Owner:
    owner: Owner = request.app.state.owner
    return owner


TheHall = Annotated[Hall, Depends(_hall)]
TheOwner = Annotated[Owner, Depends(_owner)]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _seat(token: str, hall: TheHall) -> Seat:
    return await hall.seat(token)


async def _require_owner(request: Request, owner: TheOwner, bearer: Bearer) -> None:
    by_key = bearer is not None and owner.has_key(bearer.credentials)
    if not (by_key or owner.has_cookie(request.cookies.get(owner.cookie_name, ""))):
        raise NotOwner


TheSeat = Annotated[Seat, Depends(_seat)]
OWNER_ONLY = Depends(_require_owner)
