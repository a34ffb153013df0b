"""Forum posts, from the page."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import BaseModel

from affray.engine.state import STANDING
from affray.files.spelling import spoken
from affray.post import post, take_replies
from affray.table.fight import Fight
from affray.web.requests import Served, body, gm_only

router = APIRouter(prefix="/api")


class PostWish(BaseModel):
    format: str = "markdown"
    everything: bool = False
    again: int | None = None


class Pasted(BaseModel):
    text: str = ""
    gm: list[str] = []


@router.post("/replies", dependencies=[Depends(gm_only)])
async def replies(table: Served, pasted: Annotated[Pasted, body(Pasted)]) -> dict[str, Any]:
    return vars(await table.room.run(lambda fight: take_replies(fight, pasted.text, pasted.gm)))


@router.post("/replies/read", dependencies=[Depends(gm_only)])
async def reading(table: Served, pasted: Annotated[Pasted, body(Pasted)]) -> dict[str, Any]:
    return vars(await table.room.ponder(lambda fight: take_replies(fight, pasted.text, play=False)))


@router.post("/post", dependencies=[Depends(gm_only)])
async def forum_post(table: Served, wish: Annotated[PostWish, body(PostWish)]) -> dict[str, Any]:
    return (await table.room.run(lambda fight: post(fight, **wish.model_dump())))._asdict()


@router.get("/posts", dependencies=[Depends(gm_only)])
async def forum_posts(table: Served) -> dict[str, Any]:
    """With the commands that would leave the foes to the tactic, while any is not."""

    def found(fight: Fight) -> dict[str, Any]:
        scene = fight.scene
        kept = {each.side for each in scene.roster.glance() if each.status == STANDING and not scene.is_delegated(each)}
        foes = [scene.sides[side] for side in sorted(kept) if scene.sides[side] != scene.players]
        return {"count": len(fight.history.posts), "delegating": [f"delegate {spoken(side)}" for side in foes]}

    return await table.room.run(found)
