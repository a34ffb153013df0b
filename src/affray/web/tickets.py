"""Makes a request that changes something safe to send again, and impossible to carry out late.

A page takes a ticket, and sends its request with it until an answer comes. The first copy to arrive whole is carried
out, if the ticket has not run out, and every copy gets that one's answer. Only this machine's clock is read.
"""

import asyncio
import itertools
import re
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from affray.web.keys import Seat

LONGEST = 300  # seconds for which a ticket can last
_KEPT = 100  # answers, for each link
_TICKET = re.compile(r"([0-9a-f]{16})-([0-9]{1,15})-([0-9]{1,15})")  # the server's run, a number, and its end in ms

_LATE = {"detail": "that took too long to reach the table, so it was not done.", "done": False}
_UNKNOWN = {
    "detail": "the table has no record of that, as after a restart. See whether it was done before you try again.",
    "done": None,
}


@dataclass
class _Answers:
    kept: dict[int, asyncio.Task[list[Message]]] = field(default_factory=dict)  # by the ticket's number
    forgotten: int = -1  # the highest number whose answer has been dropped


class Tickets:
    def __init__(self) -> None:
        self._run, self._numbers = secrets.token_hex(8), itertools.count()
        self._answers: dict[Seat, _Answers] = {}

    def issue(self, seconds: float) -> str:
        return f"{self._run}-{next(self._numbers)}-{_now() + round(seconds * 1000)}"

    def once(self, app: ASGIApp, seat: Seat, ticket: str) -> ASGIApp:
        async def answer(scope: Scope, receive: Receive, send: Send) -> None:
            with suppress(ClientDisconnect):
                body = await Request(scope, receive).body()  # first, since its end may be what comes late
                for message in await self._answer(app, seat, ticket, scope, body):
                    await send(dict(message))

        return answer

    async def _answer(self, app: ASGIApp, seat: Seat, ticket: str, scope: Scope, body: bytes) -> list[Message]:
        if not (found := _TICKET.fullmatch(ticket)):
            return await _recorded(
                JSONResponse({"detail": "that is no ticket. GET /api/ticket gives one."}, 422), scope
            )
        run, number, end = found[1], int(found[2]), int(found[3])
        answers = self._answers.setdefault(seat, _Answers())
        if run != self._run or number <= answers.forgotten:
            return await _recorded(JSONResponse(_UNKNOWN, 410), scope)
        if not (task := answers.kept.get(number)):
            app = app if _now() <= end else JSONResponse(_LATE, 410)
            task = answers.kept[number] = asyncio.create_task(_recorded(app, scope, body))
            if len(answers.kept) > _KEPT:
                answers.forgotten = min(answers.kept)
                del answers.kept[answers.forgotten]
        return await asyncio.shield(task)


def _now() -> int:
    """Not the monotonic clock, which stops while a laptop sleeps."""
    return time.time_ns() // 1_000_000


async def _recorded(app: ASGIApp, scope: Scope, body: bytes = b"") -> list[Message]:
    """The application's answer, worked out to its end whatever becomes of the connection."""
    inbox: asyncio.Queue[Message] = asyncio.Queue()
    inbox.put_nowait({"type": "http.request", "body": body})
    sent: list[Message] = []

    async def send(message: Message) -> None:
        sent.append(message)

    await app(scope, inbox.get, send)
    return sent
