"""What the GM's page shows after an ending: how the party stands, and what it may go on to."""

import asyncio
import re
from typing import Any

from fastapi import APIRouter, Depends

from affray.engine.state import Fighter
from affray.files.node import Node
from affray.files.notices import collect_notices
from affray.table.commands.rests import can_rest
from affray.table.field.gauges import in_words, own_pools
from affray.table.field.narrator import lasting
from affray.table.field.scene import Scene
from affray.table.fight import Fight
from affray.table.party.members import absent, party_side
from affray.table.party.staging import staged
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
            "has_rest": "rest" in fight.scene.rules.rests,
            "side": party_side(fight.scene),
            "rested": hours_rested(fight),
        }

    def onward(file: str) -> dict[str, Any]:
        with collect_notices():
            days = next_in_days(table.folder, table.table_file.trail(file))
        fights = table.folder.files()["fights"]
        gone_on = [each for each in table.table_file.carried_into(file) if each in fights]
        return {"days": days, "gone_on": gone_on} | listed(table.folder, "encounters")

    found = await table.room.run(stands)
    return found | await asyncio.to_thread(onward, found["file"])


def _party(fight: Fight) -> list[dict[str, Any]]:
    """With all that will be carried, and so without the conditions that end by themselves, unless they kill."""
    party, scene, found = fight.party(), fight.scene, []
    words, away = scene.rules.state_keys, {each.name: each for each in absent(scene) if not each.side}
    for row in party.rows():
        name, sheet, has, dying = str(row["name"]), Node.of(row), [], []
        if name not in away:
            fighter = scene.state.fighters[scene.number_of(name)]
            has, dying = _pools(scene, fighter), _dying(scene, fighter)
        elif apart := staged(scene.rules, away[name]):
            has = _pools(apart, apart.roster[0])
        has += (each.text or each.get("name").word() for each in sheet.get(words["conditions"]).each())
        spent = [f"{item} \u00d7{count.text}" for item, count in sheet.get(words["used"]).named().items()]
        state = {"status": sheet.get(words["status"]).text, "dying": dying, "has": has, "spent": spent}
        found.append({"name": name, "sat_out": name in away, **state})
    return found


def _pools(scene: Scene, fighter: Fighter) -> list[str]:
    labels = {"hp": scene.rules.all_pools["hp"].label * scene.rules.has_hp, "mp": "MP"}
    pools = ((label, *scene.pool(fighter, pool)) for pool, label in labels.items())
    usual = [f"{left}/{most} {label}" for label, left, most in pools if label and most]
    return [*usual, *map(in_words, own_pools(scene, fighter).values())]


def _dying(scene: Scene, fighter: Fighter) -> list[str]:
    fatal = (each for each in fighter.clocks if scene.state.rules.conditions[each.condition].fatal)
    return [f"{scene.condition(fighter, each.condition)} {lasting(scene, fighter, each)}" for each in fatal]


def hours_rested(fight: Fight) -> float:
    """The hours of rest since the ending, for the member who has had the most."""
    hours: dict[str, float] = {}
    for step in fight.history.steps:
        for event in step.events:
            if event["type"] == "ending":
                hours.clear()
            elif event["type"] == "rest" and (number := re.search(r"[0-9.]+", step.command)):
                hours[event["fighter"]] = hours.get(event["fighter"], 0) + float(number[0])
    return round(max(hours.values(), default=0), 4)
