"""Forum posts, from the page."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import BaseModel

from affray.post import post
from affray.web.requests import Served, body, gm_only

router = APIRouter(prefix="/api")


class PostWish(BaseModel):
    format: str = "markdown"
    everything: bool = False
    again: int | None = None


@router.post("/post", dependencies=[Depends(gm_only)])
async def forum_post(table: Served, wish: Annotated[PostWish, body(PostWish)]) -> dict[str, Any]:
    return (await table.room.run(lambda fight: post(fight, **wish.model_dump())))._asdict()


@router.get("/posts", dependencies=[Depends(gm_only)])
async def forum_posts(table: Served) -> dict[str, int]:
    return {"count": await table.room.run(lambda fight: len(fight.history.posts))}
