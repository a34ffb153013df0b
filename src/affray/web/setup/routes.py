"""The routes of the set-up page, which are the GM's alone."""

import asyncio
import re
from pathlib import PurePosixPath
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel

from affray.encounter.reader import Encounter
from affray.files.endings import ROSTERS
from affray.files.notices import collect_notices
from affray.odds.problem import pose
from affray.refusal import Refused
from affray.rules.model import AIMS, FLANKS, TACTICS
from affray.rules.sources import built_in
from affray.table.fight import Fight
from affray.table.loading import unused_name
from affray.table.party.joining import Joined
from affray.web.requests import Served, body, gm_only
from affray.web.setup import carrying, draft_reading
from affray.web.setup.catalogue import described
from affray.web.setup.creature_writing import keep_creature
from affray.web.setup.creatures import in_the_fight, stock_of, stocked
from affray.web.setup.draft_file import Exchange, exchange
from affray.web.setup.draft_writing import Question, keep_encounter, written
from affray.web.setup.drafts import (
    Draft,
    Seen,
    Sheet,
    afresh,
    encounter_of,
    faulty_line,
    layout,
    named_bestiary,
    rules_of,
)
from affray.web.setup.shelf import Shelf

router = APIRouter(prefix="/api/setup", dependencies=[Depends(gm_only)])


class Keeping(BaseModel):
    draft: Draft
    name: str
    replacing: Seen | None = None


class KeepingSheet(Keeping):
    sheet: Sheet


class Carrying(BaseModel):
    file: str
    into: Draft | None = None
    guests: bool = True


def _shelf(table: Served) -> Shelf:
    return Shelf(table.folder, table.room.fight)


Rules = Annotated[Shelf, Depends(_shelf)]
Drafted = Annotated[Draft, body(Draft)]


@router.get("")
def catalogue(shelf: Rules) -> dict[str, Any]:
    """What comes with Affray."""
    return {
        "rules": [{"name": name} | described(shelf.rules(name)) for name in built_in()],
        "examples": draft_reading.example_drafts(),
        "rosters": ROSTERS,
        "tactic": {"name": TACTICS, "target": AIMS, "flank": FLANKS},
    }


@router.get("/own")
def own(shelf: Rules) -> dict[str, Any]:
    titles = {name: rules.name for name, rules in shelf.readable()}
    return {**shelf.folder.files(), "rules": shelf.own_names(), "titles": titles}


@router.get("/rules")
def own_rules(shelf: Rules, name: str) -> dict[str, Any]:
    try:
        return {"name": (found := shelf.find(name))} | described(shelf.rules(found))
    except Refused as refusal:
        return {"refusal": str(refusal)}


@router.post("/rules")
def keep_rules(shelf: Rules, name: str) -> dict[str, str]:
    return {"file": shelf.keep_as_file(shelf.find(name))}


@router.post("/draft")
def keep_draft(table: Served, sent: Annotated[Exchange, body(Exchange)]) -> Exchange:
    return exchange(table.folder.root, sent)


@router.post("/read")
async def read(shelf: Rules, request: Request, file: str = "the file") -> dict[str, Any]:
    """The body is the file's own bytes, as it is for a roster."""
    with collect_notices() as notices:
        draft = await asyncio.to_thread(draft_reading.uploaded, shelf, await request.body(), file)
    return {"draft": draft, "notices": notices}


@router.get("/open")
def open_encounter(shelf: Rules, name: str, carry: str = "") -> dict[str, Any]:
    with collect_notices() as notices:
        return {"draft": draft_reading.opened(shelf, name, carry), "notices": notices}


@router.post("/roster")
async def roster(shelf: Rules, request: Request, file: str, rules: str, side: str, others: str = "") -> dict[str, Any]:
    """`others` has a line for each side of the draft, so that no side is given another's worksheet."""
    data = await request.body()
    with collect_notices() as notices:
        sides = await asyncio.to_thread(draft_reading.roster_sides, shelf, data, file, rules, side, others.splitlines())
    return {"sides": sides, "notices": notices}


@router.post("/carry")
def carry(shelf: Rules, sent: Annotated[Carrying, body(Carrying)]) -> dict[str, Any]:
    with collect_notices() as notices:
        return {"draft": carrying.with_party(shelf, sent.file, sent.into, sent.guests), "notices": notices}


@router.post("/afresh")
def fresh_draft(shelf: Rules, draft: Drafted) -> Draft:
    return afresh(shelf, draft)


@router.post("/creatures")
def creatures(shelf: Rules, draft: Drafted) -> dict[str, Any]:
    return stock_of(shelf, rules_of(shelf, draft), named_bestiary(draft)).offered


@router.get("/copies")
async def copies(table: Served) -> dict[str, Any]:
    """For Add fighter, on the table's page."""
    return await table.room.ponder(lambda fight: in_the_fight(fight.scene) | {"rules": described(fight.scene.rules)})


@router.post("/check")
def check(shelf: Rules, draft: Drafted) -> dict[str, Any]:
    """A draft is often wrong while it is being typed, so that is an answer here and not an error."""
    try:
        encounter = _as_it_would_start(shelf, draft)
    except Refused as refusal:
        line = faulty_line(draft, refusal)
        moved_on = isinstance(refusal, carrying.MovedOn)
        return {"refusal": str(refusal), "moved_on": moved_on} | ({"line": line} if line else {})
    foes = carrying.returning(encounter) if isinstance(encounter, Joined) else {}
    return {"text": written(shelf, draft, encounter), "layout": layout(encounter), **foes}


def _as_it_would_start(shelf: Shelf, draft: Draft) -> Encounter:
    earlier, encounter = carrying.carried_by(shelf.folder, draft), encounter_of(shelf, draft)
    return earlier.party().joining(encounter, as_written=True) if earlier else encounter


@router.post("/keep")
def keep(shelf: Rules, sent: Annotated[Keeping, body(Keeping)]) -> Seen | Question:
    return keep_encounter(shelf, sent.draft, sent.name, sent.replacing)


@router.post("/creature")
def keep_as_creature(shelf: Rules, sent: Annotated[KeepingSheet, body(KeepingSheet)]) -> Seen | Question:
    return keep_creature(shelf.folder, rules_of(shelf, sent.draft), sent.sheet, sent.name, sent.replacing)


@router.post("/odds")
async def odds(table: Served, shelf: Rules, draft: Drafted) -> dict[str, Any] | None:
    return await table.room.drafts.ask(await asyncio.to_thread(lambda: pose(_as_it_would_start(shelf, draft))))


@router.post("/start")
async def start(table: Served, shelf: Rules, draft: Drafted) -> dict[str, str]:
    origin = draft.file.name if draft.file else ""

    def begin() -> tuple[Fight, str]:
        earlier, encounter = carrying.carried_by(table.folder, draft), encounter_of(shelf, draft)
        fight = Fight.start(stocked(shelf, encounter, named_bestiary(draft)), carry=earlier, as_written=True)
        title = re.sub("['\u2019]", "", " v ".join(encounter.sides).lower())
        stem = PurePosixPath(origin).stem or "-".join(re.findall(r"\w+", title))[:40]
        fight.save_as(path := unused_name(stem, table.folder.root))
        return fight, path.name

    fight, name = await asyncio.to_thread(begin)
    await table.seat(fight, encounter=origin, carry=draft.carry.file if draft.carry else "")
    return {"file": name}
