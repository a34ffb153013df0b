"""What holds for every request and every response."""

from contextlib import suppress

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from affray.table.rights import Forbidden
from affray.web.folder.files import Folder
from affray.web.requests import Table

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # the key is in the address
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guards:
    def __init__(self, app: ASGIApp, folder: Folder) -> None:
        self._app, self._folder = app, folder

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app_for(Request(scope)) if scope["type"] == "http" else self._app
        with self._folder.confined():
            await app(scope, receive, send_guarded)

    def _app_for(self, request: Request) -> ASGIApp:
        headers, query = request.headers, request.query_params
        if "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host"):
            return JSONResponse({"detail": "another site cannot send requests to this table."}, 403)
        if request.method == "POST" and "ticket" in query:
            table: Table = request.app.state.table
            with suppress(Forbidden):  # the route refuses a wrong key
                return table.tickets.once(self._app, table.keys.seat(query.get("key", "")), query["ticket"])
        return self._app
