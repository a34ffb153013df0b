"""A fight as it stands and as it goes on, and the commands that change it."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse, Response, StreamingResponse
from pydantic import BaseModel, NonNegativeInt

from affray.files.line import Line
from affray.refusal import Refused
from affray.rules.model import TACTICS
from affray.table import rights
from affray.table.commands import COMMANDS, Kind, read_command
from affray.table.field.turn import is_asking
from affray.table.fight import Fight
from affray.table.rights import Forbidden
from affray.table.sight import sight
from affray.web import feed, forms, tickets
from affray.web.keys import Seat
from affray.web.play import repeats
from affray.web.requests import Seated, Served, body
from affray.words import key

router = APIRouter(prefix="/api")
# What the terminal answers for itself.
_ON_THE_PAGE = {
    "odds": "name a target. The odds of the whole fight are on the page, under Chance of winning.",
    "map": "the page shows the map, if this fight has one. With none, everyone stands on one line.",
    **dict.fromkeys(("show", "roster"), "the page shows everyone, under Order. For one fighter: sheet NAME"),
    **dict.fromkeys(("quit", "exit"), "the fight is saved, so just close the page. Ctrl-C stops affray serve."),
}


class Order(BaseModel):
    command: str
    version: int | None = None


class Sent(BaseModel):
    command: str
    version: NonNegativeInt


@router.get("/fight")
async def show(table: Served, seat: Seated) -> Response:
    def shown(fight: Fight) -> Response:
        fight.refresh()
        if seat.gm:
            return JSONResponse(fight.show())
        standing, log = sight(fight, by=feed.audience_of(fight, seat).by)
        return JSONResponse(standing | {"version": fight.version, "events": [e for each in log.values() for e in each]})

    return await table.room.run(shown)


@router.post("/commands")
async def command(table: Served, seat: Seated, order: Annotated[Order, body(Order)]) -> Response:
    def do(fight: Fight) -> Response:
        fight.refresh()
        before, version = (fight.turn, fight.round), order.version
        if version is not None and repeats.is_still_good(fight, seat, order.command, version):
            version = fight.version
        events = fight.do(order.command, version, by=None if seat.gm else seat.fighter)
        goes_on = before == (fight.turn, fight.round) and not is_asking(fight.scene.state)
        return JSONResponse({"version": fight.version, "events": events, "goes_on": goes_on})

    _check_plays(seat)
    if seat.gm and (answer := _ON_THE_PAGE.get(key(order.command))):
        raise Refused(answer)
    asks = seat.gm and (line := Line(order.command)) and read_command(line).kind is Kind.ASK
    return await (table.room.ponder if asks else table.room.run)(do)


@router.get("/ticket")
async def ticket(table: Served, _: Seated, seconds: Annotated[float, Query(gt=0, le=tickets.LONGEST)]) -> str:
    return table.tickets.issue(seconds)


@router.post("/played")
async def played(table: Served, seat: Seated, sent: Annotated[Sent, body(Sent)]) -> bool | None:
    """For a page whose ticket a restart has lost. There is no answer if this is not the fight that it was for."""

    def looked_up(fight: Fight) -> bool | None:
        return repeats.was_played(fight, seat, sent.command, sent.version) if sent.version <= fight.version else None

    _check_plays(seat)
    return await table.room.run(looked_up)


def _check_plays(seat: Seat) -> None:
    if not (seat.gm or seat.fighter):
        raise Forbidden("this link only watches.")


@router.get("/stream")
async def stream(table: Served, seat: Seated) -> Response:
    return StreamingResponse(table.room.stream(seat), media_type="text/event-stream")


@router.get("/log")
async def log(table: Served, seat: Seated, before: int) -> Response:
    return JSONResponse(await table.room.run(lambda fight: feed.page(fight, feed.audience_of(fight, seat), before)))


@router.get("/seat")
async def who(seat: Seated) -> dict[str, Any]:
    words = COMMANDS if seat.gm else rights.WORDS if seat.fighter else []
    commands = [
        {"word": c.word, "help": c.help, "kind": c.kind.name.lower(), "blanks": [b._asdict() for b in forms.blanks(c)]}
        for c in map(COMMANDS.__getitem__, words)
    ]
    return seat._asdict() | {"commands": commands} | ({"tactics": TACTICS} if seat.gm else {})
