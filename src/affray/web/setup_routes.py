"""The routes of the set-up page, which are the GM's alone."""

import asyncio
import re
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request

from affray.files.notices import collect_notices
from affray.odds.problem import pose
from affray.refusal import Refused
from affray.table.fight import Fight
from affray.table.loading import unused_name
from affray.web.draft_file import Exchange, exchange
from affray.web.drafts import Draft, Shelf, faulty_line, layout, written
from affray.web.requests import Served, body, gm_only

router = APIRouter(prefix="/api/setup", dependencies=[Depends(gm_only)])


def _shelf(table: Served) -> Shelf:
    return Shelf(table.room.fight.scene.rules if table.room.fight else None)


Rules = Annotated[Shelf, Depends(_shelf)]
Drafted = Annotated[Draft, body(Draft)]


@router.get("")
def catalogue(shelf: Rules) -> dict[str, Any]:
    return shelf.catalogue()


@router.post("/draft")
def keep(table: Served, sent: Annotated[Exchange, body(Exchange)]) -> Exchange:
    return exchange(table.table_file.folder, sent)


@router.post("/read")
async def read(shelf: Rules, request: Request, file: str = "the file") -> dict[str, Any]:
    """The body is the file's own bytes, as it is for a roster."""
    with collect_notices() as notices:
        return {"draft": await asyncio.to_thread(shelf.upload, await request.body(), file), "notices": notices}


@router.post("/roster")
async def roster(shelf: Rules, request: Request, file: str, rules: str, side: str, others: str = "") -> dict[str, Any]:
    """`others` has a line for each side of the draft, so that no side is given another's worksheet."""
    with collect_notices() as notices:
        sides = await asyncio.to_thread(shelf.roster, await request.body(), file, rules, side, others.splitlines())
    return {"sides": sides, "notices": notices}


@router.post("/check")
def check(shelf: Rules, draft: Drafted) -> dict[str, Any]:
    """A draft is often wrong while it is being typed, so that is an answer here and not an error."""
    try:
        encounter = shelf.encounter(draft)
    except Refused as refusal:
        line = faulty_line(draft, refusal)
        return {"refusal": str(refusal)} | ({"line": line} if line else {})
    return {"text": written(draft), "layout": layout(encounter)}


@router.post("/odds")
async def odds(table: Served, shelf: Rules, draft: Drafted) -> dict[str, Any] | None:
    return await table.room.drafts.ask(await asyncio.to_thread(lambda: pose(shelf.encounter(draft))))


@router.post("/start")
async def start(table: Served, shelf: Rules, draft: Drafted) -> dict[str, str]:
    def begin() -> tuple[Fight, str]:
        encounter = shelf.encounter(draft)
        fight = Fight.start(encounter)
        stem = "-".join(re.findall(r"\w+", " v ".join(encounter.sides).lower()))[:40]
        fight.save_as(path := unused_name(stem, table.table_file.folder))
        table.table_file.remember(path)
        return fight, path.name

    fight, name = await asyncio.to_thread(begin)
    await table.room.seat(fight)
    return {"file": name}
