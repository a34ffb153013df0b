"""The routes of the folder's page, which are the GM's alone."""

import asyncio
from typing import Any

from fastapi import APIRouter, Depends, Request

from affray.web.requests import Served, gm_only
from affray.web.uploads import check_upload

router = APIRouter(prefix="/api/folder", dependencies=[Depends(gm_only)])


@router.get("")
def files(table: Served) -> dict[str, list[str]]:
    return table.folder.files()


@router.post("/upload")
async def upload(table: Served, request: Request, file: str, replacing: bool = False) -> dict[str, Any]:
    """The body is the file's own bytes."""

    def keep(data: bytes) -> dict[str, Any]:
        serving = table.room.fight.scene.rules if table.room.fight else None
        kind, notices = check_upload(table.folder, file, data, serving)
        return {"file": table.folder.keep(file, data, replacing), "kind": kind, "notices": notices}

    return await asyncio.to_thread(keep, await request.body())
