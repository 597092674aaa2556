"""What routes depend on: the hall, a token's seat, and proof of being the owner."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from haulage.table.hall import Hall, Seat
from haulage.table.network import Network
from haulage.table.owner import Owner
from haulage.table.viewer import NotOwner


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


async def _owner(request: Request) -> Owner:
    owner: Owner = request.app.state.owner
    return owner


async def _network(request: Request) -> Network:
    network: Network = request.app.state.network
    return network


TheNetwork = Annotated[Network, Depends(_network)]
TheHall = Annotated[Hall, Depends(_hall)]
TheOwner = Annotated[Owner, Depends(_owner)]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _seat(token: str, hall: TheHall) -> Seat:
    return hall.seat(token)


async def _is_owner(request: Request, owner: TheOwner, bearer: Bearer) -> bool:
    by_key = bearer is not None and owner.has_key(bearer.credentials)
    return by_key or owner.has_cookie(request.cookies.get(owner.cookie_name, ""))


TheSeat = Annotated[Seat, Depends(_seat)]
IsOwner = Annotated[bool, Depends(_is_owner)]


async def _require_owner(owner: IsOwner) -> None:
    if not owner:
        raise NotOwner


OWNER_ONLY = Depends(_require_owner)
