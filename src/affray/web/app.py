"""The application: its routes, its guards, and the status that each kind of refusal gets."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect

from affray import limits
from affray.refusal import Refused
from affray.table.fight import Stale
from affray.table.rights import Forbidden
from affray.web.folder import afterwards, day_routes
from affray.web.folder import routes as folder_routes
from affray.web.folder.files import Taken
from affray.web.guards import Guards
from affray.web.play import fight_routes, gm_routes, own_routes, post_routes, turn_routes
from affray.web.requests import Table
from affray.web.setup import routes as setup_routes

_STATIC = Path(__file__).with_name("static")
_STATUSES: dict[type, int] = {Forbidden: 403, Stale: 409, Taken: 409}


def make_app(table: Table, hosts: list[str]) -> FastAPI:
    """It answers only to `hosts`, so that no other site's name can be pointed at it."""
    app = FastAPI(
        openapi_url=None,
        lifespan=lambda _: table.room.open(),
        max_body_size=limits.FILE_BYTES,
        telemetry={"exclude": lambda _: True, "auto_configure": False},  # a trace would hold the key
    )
    app.state.table = table
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)
    app.add_middleware(Guards, folder=table.folder)
    in_play = fight_routes, turn_routes, own_routes, gm_routes, post_routes
    for routes in (*in_play, setup_routes, folder_routes, day_routes, afterwards):
        app.include_router(routes.router)
    mimetypes.add_type("text/javascript", ".js")  # Windows may have another type on record
    app.mount("/static", StaticFiles(directory=_STATIC))
    for path in ("/", "/setup", "/folder", "/day"):
        app.add_api_route(path, _page)
    for kind in (Refused, ValidationError, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    return app


async def _page() -> Response:
    """The same for everyone, with nothing of the fight in it."""
    return FileResponse(_STATIC / "index.html")


async def _refuse(request: Request, error: Exception) -> Response:
    detail = str(error)
    if isinstance(error, ValidationError | RequestValidationError):
        first = error.errors()[0]
        detail = f"{'.'.join(map(str, first['loc'][:4])) or 'the body'}: {first['msg']}."
    return JSONResponse({"detail": detail}, _STATUSES.get(type(error), 422))
