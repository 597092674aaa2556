"""What a route can depend on: the server's services, and proof of being its owner."""

from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from haulage.table.play.tables import Tables
from haulage.table.refusals import NotOwner
from haulage.table.web.network import Network
from haulage.table.web.owner import Owner


def service(kind: type) -> Any:
    """A dependency on the one object of this class that `make_app` has given the server."""

    async def provide(connection: HTTPConnection) -> object:
        return connection.app.state.services[kind]

    return Depends(provide)


TheTables = Annotated[Tables, service(Tables)]
TheOwner = Annotated[Owner, service(Owner)]
TheNetwork = Annotated[Network, service(Network)]


def is_owner(request: HTTPConnection) -> bool:
    owner: Owner = request.app.state.services[Owner]
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    by_key = scheme.lower() == "bearer" and owner.has_key(key.strip())
    return by_key or owner.has_cookie(request.cookies.get(owner.cookie_name, ""))


async def _require_owner(
    request: Request,
    _: Annotated[object, Depends(HTTPBearer(auto_error=False))],  # for /openapi.json
) -> None:
    if not is_owner(request):
        raise NotOwner


OWNER_ONLY = Depends(_require_owner)
