"""Every route that the table serves, and a sound request for those that take a token."""

from fastapi import FastAPI

from haulage.table.app import ROUTERS

LOGISTICO, TALATHEN = "/t/{token}/logistico", "/t/{token}/talathen"


def schema():
    """Unlike `/openapi.json`, it has the pages' routes too."""
    app = FastAPI()
    for router in ROUTERS:
        app.include_router(router)
    return app.openapi()


def every_route():
    paths = schema()["paths"]
    return {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}


def ask(server, route, token, body=None, **options):
    method, path = route.split()
    path = path.format(token=token, key="built-in", digest="0", kind="sector", move=0)
    options["content" if isinstance(body, bytes) else "json"] = body
    return server.http.request(method, path, params={"name": "cards.csv"}, **options)
