"""Every route that the table serves, and a sound request for those that take a token."""

from fastapi import FastAPI

from haulage.table.app import page_routes
from haulage.table.web import api

LOGISTICO, TALATHEN = "/t/{token}/logistico", "/t/{token}/talathen"


def schema():
    """Unlike `/openapi.json`, it has the pages' routes too."""
    app = FastAPI()
    app.include_router(api.router)
    app.include_router(page_routes())
    return app.openapi()


def every_route():
    paths = schema()["paths"]
    return {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}


def ask(server, route, token, body=None, **options):
    method, path = route.split()
    path = path.format(token=token, key="built-in", digest="0")
    options["content" if isinstance(body, bytes) else "json"] = body
    return server.http.request(method, path, params={"name": "cards.csv"}, **options)
