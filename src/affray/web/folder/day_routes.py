"""The routes of a day's page, which are the GM's alone."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends

from affray.files import disk
from affray.files.notices import collect_notices
from affray.odds.problem import Problem, pose
from affray.refusal import Refused
from affray.rules.creatures import YAML
from affray.table.fight import Fight
from affray.web.folder.afterwards import hours_rested
from affray.web.folder.days import Plan, place_in, read_plan, version_of, written
from affray.web.folder.uploads import check_upload
from affray.web.requests import Served, body, gm_only

router = APIRouter(prefix="/api/day", dependencies=[Depends(gm_only)])
_UNKEPT = "this day.yaml"


class Keeping(Plan):
    name: str
    replacing: bool = False


class Asking(Plan):
    carry: str = ""


@router.get("")
def read(table: Served, file: str) -> Plan:
    with collect_notices():
        return read_plan(table.folder, file)


@router.post("/keep")
def keep(table: Served, plan: Annotated[Keeping, body(Keeping)]) -> dict[str, str]:
    """The file that the plan was read from is replaced unasked, unless it has changed since."""
    folder, name = table.folder, plan.name.strip()
    if not name:
        raise Refused("the day needs a name to be kept under.")
    name += "" if name.lower().endswith(YAML) else ".yaml"
    data, replacing = written(folder, plan, folder.new_path(name)), plan.replacing
    check_upload(folder, name, data, None)
    with suppress(Refused):
        replacing |= version_of(disk.read_bytes(folder.path(name), name)) == plan.version
    return {"file": folder.keep(name, data, replacing), "version": version_of(data)}


@router.post("/place")
def place(table: Served, plan: Annotated[Asking, body(Asking)]) -> dict[str, float]:
    """How many of the day's fights the chosen party has behind it, and the hours that it has rested since."""
    played, _ = place_in(plan.entries, table.table_file.trail(plan.carry))
    rested = hours_rested(Fight.open(table.folder.path(plan.carry, "fights"))) if played else 0
    return {"played": played, "rested": rested}


@router.post("/odds")
async def odds(table: Served, plan: Annotated[Asking, body(Asking)]) -> dict[str, Any] | None:
    """A day is often wrong while it is being put together, so that is an answer here and not an error."""
    folder = table.folder

    def posed() -> Problem:
        path = folder.root / _UNKEPT
        with disk.confined(folder.root, {path: written(folder, plan, path)}), collect_notices():
            return pose(path, carry=Fight.open(folder.path(plan.carry, "fights")) if plan.carry else None)

    try:
        return await table.room.days.ask(await asyncio.to_thread(posed))
    except Refused as refusal:
        return {"refusal": refusal.cause if _UNKEPT in refusal.where else str(refusal)}
