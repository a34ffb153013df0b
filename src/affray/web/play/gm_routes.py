"""What the GM's forms and dialogs look up."""

from io import BytesIO
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Depends, Query
from fastapi.responses import Response

from affray import limits
from affray.encounter.openness import LEVELS
from affray.files.node import Node
from affray.files.yaml_file import write_text
from affray.rules.answers import offered
from affray.rules.model import LISTS, OF_A_CONDITION, TACTICS, UNOPPOSED, Pool
from affray.table import rights
from affray.table.commands.giving import carried
from affray.table.commands.hand import settable
from affray.table.field.telling import on_offer
from affray.table.field.turn import is_asking
from affray.table.fight import Fight
from affray.table.sheet_rows import sheets_csv
from affray.web.keys import Seat
from affray.web.play import entries
from affray.web.requests import Served, body, gm_only

router = APIRouter(prefix="/api")


@router.get("/words", dependencies=[Depends(gm_only)])
async def words(table: Served) -> dict[str, Any]:
    """What can go in each blank of a command."""

    def listed(fight: Fight) -> dict[str, Any]:
        scene, rules = fight.scene, fight.scene.rules
        running = {scene.program.boosts[c.condition].name for each in scene.state.fighters for c in each.clocks}
        return {
            "NAME": [scene.names[index] for index in scene.present()],
            "THING": [item.name for item in scene.sheets[scene.state.turn].usable] if fight.turn else [],
            "SIDE": list(scene.sides),
            "LEVEL": LEVELS.words,
            "tactics": TACTICS,
            "KEY": settable(scene).words,
            "more": [word for word in rules.sheet_keys.words if word not in ("name", "hp")],
            "STAT": [*rules.addable.words, *rules.conditions],
            "CONDITION": sorted(running),
            "OPTION": [each.name for each in on_offer(scene).values()] if is_asking(scene.state) else [],
            "REACTION": list(offered([*rules.all_triggers(), *(t for each in scene.sheets for t in each.triggers)])),
            "ANSWER": ["always", "never", "ask"],
            "levels": rules.pools_of(OF_A_CONDITION),
            "scripted": bool(scene.state.rules.scripted),
            "needs_hp": rules.needs_hp,
            "pools": [(name, pool.label) for name in rules.named_pools if _by_hand(pool := rules.all_pools[name])],
        }

    return await table.room.run(listed)


def _by_hand(pool: Pool) -> bool:
    return pool.shown or pool.part_of == OF_A_CONDITION


@router.get("/gear", dependencies=[Depends(gm_only)])
async def gear(table: Served) -> dict[str, Any]:
    """What can be given or taken, and what a new piece can do."""

    def listed(fight: Fight) -> dict[str, Any]:
        scene, rules = fight.scene, fight.scene.rules
        everyone = {scene.names[index]: carried(scene, scene.state.fighters[index]) for index in scene.present()}
        return {
            "carried": [
                {"name": name, "gear": [(thing, each.told, each.runs_out) for thing, each in own.items()]}
                for name, own in everyone.items()
            ],
            "listed": list(rules.gear),
            "adds": rules.addable.words,
            "attacks": [kind for kind in rules.kinds if kind not in UNOPPOSED],
        }

    return await table.room.run(listed)


@router.get("/lists", dependencies=[Depends(gm_only)])
async def lists(table: Served, name: str) -> dict[str, str]:
    """A sheet's lists and tables, as `set` takes them."""

    def written(fight: Fight) -> dict[str, str]:
        scene = fight.scene
        source = scene.sheets[scene.number_of(name)].source if name in scene.names else {}
        listed = (word for word in (*LISTS, *scene.rules.lists) if word in source)
        values = {**source, **{word: [each.plain() for each in Node.of(source[word]).each()] for word in listed}}
        return {
            word: write_text(value, one_line=True).strip()
            for word, value in values.items()
            if not isinstance(value, str)
        }

    return await table.room.run(written)


@router.post("/entry", dependencies=[Depends(gm_only)])
async def entry(table: Served, changes: Annotated[entries.Changes, body(entries.Changes)]) -> dict[str, Any]:
    return await table.room.run(lambda fight: {"version": fight.version} | entries.entry(fight, changes))


@router.get("/sheets", dependencies=[Depends(gm_only)])
async def sheets(table: Served) -> Response:
    def written(fight: Fight) -> bytes:
        fight.refresh()
        return sheets_csv(fight.scene)

    saved_as = {"Content-Disposition": 'attachment; filename="sheets.csv"'}
    return Response(await table.room.run(written), media_type="text/csv", headers=saved_as)


@router.get("/links", dependencies=[Depends(gm_only)])
async def links(table: Served) -> dict[str, Any]:
    def party(fight: Fight) -> list[str]:
        return [fight.scene.names[index] for index in rights.party(fight.scene)]

    names = [None, *(await table.room.run(party) if table.room.fight else ())]
    return {"shared": table.shared, "links": [{"fighter": n, "link": table.link(Seat(fighter=n))} for n in names]}


@router.get("/qr", dependencies=[Depends(gm_only)])
def qr(table: Served, fighter: Annotated[str | None, Query(max_length=limits.NAME + 10)] = None) -> Response:
    image = BytesIO()
    segno.make_qr(table.link(Seat(fighter=fighter))).save(image, "svg", light="white", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")
