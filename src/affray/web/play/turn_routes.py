"""What a turn's controls ask: the choices, the advice, and the command for what was typed."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from affray.refusal import Refused
from affray.table import rights
from affray.table.commands import COMMANDS, WORDS
from affray.table.fight import Fight
from affray.table.lookahead.menu import Wish, first, menu
from affray.table.sight import veiled
from affray.web import forms
from affray.web.keys import Seat
from affray.web.requests import Seated, Served, body, gm_only

router = APIRouter(prefix="/api")
_ADVISED = 5  # choices


class Form(BaseModel):
    word: str
    values: list[str]


class RealDice(BaseModel):
    command: str
    dice: list[list[str]]  # for each roll, what was typed in each of its fields


class Aim(BaseModel):
    thing: str = ""
    targets: list[str] = []
    bonus: str = ""  # as it was typed
    called: list[str] = []
    at: list[int] = Field([], max_length=2)  # the centre of an area


@router.post("/advice", dependencies=[Depends(gm_only)])
async def advice(table: Served) -> dict[str, Any]:
    try:
        return await table.room.ponder(lambda fight: {"version": fight.version, "advice": fight.advise()[:_ADVISED]})
    except Refused as refusal:
        return {"refusal": str(refusal)}


@router.post("/spell")
def spell(table: Served, typed: Annotated[Form | RealDice, body(Form | RealDice)]) -> dict[str, str]:
    """The command for what was typed in some fields. A slip is an answer here, since a form asks as it is filled."""
    try:
        if isinstance(typed, Form):
            rules = table.room.fight.scene.rules if table.room.fight else None
            return {"command": forms.filled(COMMANDS[WORDS.find(typed.word)], typed.values, rules)}
        return {"command": typed.command + forms.dice_clause(typed.dice)}
    except Refused as refusal:
        return {"refusal": str(refusal)}


@router.post("/choices")
async def turn(table: Served, seat: Seated, aim: Annotated[Aim, body(Aim)]) -> dict[str, Any]:
    """Worked out on a copy, so that no command waits for it. It is empty when this key cannot act."""
    wish, slip = Wish(aim.thing, aim.targets, 0, aim.called, aim.at), None
    try:
        wish.bonus = forms.adjustment(aim.bonus)
    except Refused as refusal:
        slip = str(refusal)
    try:
        found = await asyncio.to_thread(await table.room.run(lambda fight: _menu(fight, seat, wish)))
    except Refused:
        return {}
    if slip and (action := found.get("action")) and action["word"] == "attack":
        action |= {"refusal": slip, "chances": None}
    return found


def _menu(fight: Fight, seat: Seat, wish: Wish) -> Callable[[], dict[str, Any]]:
    """Gives the work of finding this key's choices, which can be done while the fight goes on."""
    stage, scene = fight.snapshot(), fight.scene
    if seat.gm:
        return lambda: menu(stage, wish, gm=True)
    if seat.fighter and rights.is_asked(scene, seat.fighter):
        return lambda: menu(stage, wish, gm=False)
    if seat.fighter is None or (fighter := rights.due(scene, seat.fighter)) is None:
        return dict
    if fighter != scene.state.turn:
        name = scene.names[fighter]
        return lambda: {"first": [first(name)]}
    return lambda: menu(lambda: veiled(stage(), fighter), wish, gm=False)
