"""What a fighter's link is told of that fighter. Its orders, answers and words are sent as any other command is."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from affray import limits
from affray.files.spelling import spoken
from affray.refusal import Refused
from affray.table.fight import Fight
from affray.table.seat.order_status import order_status
from affray.table.seat.ordering import Deed, order_for, order_menu
from affray.table.seat.recap import recap
from affray.table.seat.sheet_words import sheet_in_words
from affray.web.requests import Seated, Served, body

router = APIRouter(prefix="/api/own")


class Draft(BaseModel):
    choices: list[Annotated[list[Deed], Field(min_length=1, max_length=limits.CHOICES)]] = Field(
        max_length=limits.CHOICES
    )


@router.get("")
async def own(table: Served, seat: Seated) -> dict[str, Any]:
    """It is empty for a link that has no fighter in this fight."""

    def told(fight: Fight) -> dict[str, Any]:
        if (fighter := seat.fighter_in(fight.scene)) is None:
            return {}
        scene = fight.copy_scene()
        return {
            "spoken": spoken(scene.names[fighter]),
            "delegated": scene.is_delegated(scene.state.fighters[fighter]),
            "order": order_status(fight, fighter),
            "recap": recap(fight, fighter),
            "menu": order_menu(scene, fighter),
            "sheet": sheet_in_words(scene, fighter),
        }

    return await table.room.run(told)


@router.post("/order")
async def order(table: Served, seat: Seated, draft: Annotated[Draft, body(Draft)]) -> dict[str, Any]:
    """The order that some taps come to. A slip is an answer here, since the page asks as it is put together."""

    def spelt(fight: Fight) -> dict[str, Any]:
        if (fighter := seat.fighter_in(fight.scene)) is None:
            raise Refused("this link has no fighter in this fight.")
        return order_for(fight.copy_scene(), fighter, draft.choices)

    try:
        return await table.room.run(spelt)
    except Refused as refusal:
        return {"refusal": str(refusal)}
