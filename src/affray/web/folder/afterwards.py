"""What the GM's page shows after an ending: how the party stands, and what it may go on to."""

import asyncio
import re
from typing import Any

from fastapi import APIRouter, Depends

from affray.files.node import Node
from affray.files.notices import collect_notices
from affray.table.commands.rests import can_rest
from affray.table.field.gauges import in_words
from affray.table.fight import Fight
from affray.web.folder.days import next_in_days
from affray.web.folder.listing import listed
from affray.web.requests import Served, gm_only

router = APIRouter(prefix="/api", dependencies=[Depends(gm_only)])


@router.get("/afterwards")
async def afterwards(table: Served) -> dict[str, Any]:
    def stands(fight: Fight) -> dict[str, Any]:
        return {
            "file": table.folder.name_of(fight.path) if fight.path else "",
            "party": _party(fight),
            "can_rest": can_rest(fight.scene),
            "rested": _rested(fight),
        }

    def onward(file: str) -> dict[str, Any]:
        with collect_notices():
            days = next_in_days(table.folder, table.table_file.trail(file))
        return {"days": days} | listed(table.folder, "encounters")

    found = await table.room.run(stands)
    return found | await asyncio.to_thread(onward, found["file"])


def _party(fight: Fight) -> list[dict[str, Any]]:
    """With all that will be carried, and so without the conditions that end by themselves."""
    party, standing = fight.party(), fight.standing()
    here, label = {each["name"]: each for each in standing["fighters"]}, standing.get("hp_label", "HP")
    found, words = [], fight.scene.rules.state_keys
    for row in party.rows():
        name, sheet, has = str(row["name"]), Node.of(row), []
        if name not in party.sat_out:
            fighter = here[name]
            pools = [(label, fighter["hp"], fighter["max_hp"]), ("MP", fighter["mp"], fighter["max_mp"])]
            has = [f"{left}/{most} {word}" for word, left, most in pools if word and most]
            has += map(in_words, fighter.get("pools", {}).values())
            has += (each.text or each.get("name").word() for each in sheet.get(words["conditions"]).each())
        spent = [f"{item} \u00d7{count.text}" for item, count in sheet.get(words["used"]).named().items()]
        status = sheet.get(words["status"]).text
        found.append({"name": name, "status": status, "sat_out": name in party.sat_out, "has": has, "spent": spent})
    return found


def _rested(fight: Fight) -> float:
    """The hours of rest since the ending, for the member who has had the most."""
    hours: dict[str, float] = {}
    for step in fight.history.steps:
        for event in step.events:
            if event["type"] == "ending":
                hours.clear()
            elif event["type"] == "rest" and (number := re.search(r"[0-9.]+", step.command)):
                hours[event["fighter"]] = hours.get(event["fighter"], 0) + float(number[0])
    return round(max(hours.values(), default=0), 4)
