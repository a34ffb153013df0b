"""The routes of the folder's page, which are the GM's alone."""

import asyncio
import os
from pathlib import PurePosixPath
from typing import Annotated, Any
from urllib.parse import quote as in_url

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel

from affray.encounter.reader import load_encounter
from affray.files.disk import read_bytes
from affray.files.notices import collect_notices
from affray.refusal import Refused
from affray.table.fight import Fight
from affray.table.journal.save import Save
from affray.table.loading import unused_name
from affray.web.folder.listing import listed
from affray.web.folder.uploads import check_upload
from affray.web.requests import Served, body, gm_only
from affray.web.setup.creatures import stocked
from affray.web.setup.shelf import Shelf
from affray.words import printable, quote

router = APIRouter(prefix="/api/folder", dependencies=[Depends(gm_only)])


class Named(BaseModel):
    file: str


class Renaming(Named):
    name: str  # as it was typed


@router.get("")
def files(table: Served) -> dict[str, list[str]]:
    return table.folder.files()


@router.get("/details")
def details(table: Served) -> dict[str, Any]:
    return {"place": printable(os.path.abspath(table.folder.root)), **listed(table.folder)}


@router.post("/upload")
async def upload(table: Served, request: Request, file: str, replacing: bool = False) -> dict[str, Any]:
    """The body is the file's own bytes."""

    def keep(data: bytes) -> dict[str, Any]:
        serving = table.room.fight.scene.rules if table.room.fight else None
        kind, notices = check_upload(table.folder, file, data, serving)
        return {"file": table.folder.keep(file, data, replacing), "kind": kind, "notices": notices}

    return await asyncio.to_thread(keep, await request.body())


@router.get("/download")
def download(table: Served, file: str) -> Response:
    path = table.folder.path(file, "rules", "encounters", "bestiaries", "rosters", "days")
    saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{in_url(path.name, safe='')}"}
    return Response(read_bytes(path, file), media_type="application/octet-stream", headers=saved_as)


@router.post("/play")
async def play(table: Served, named: Annotated[Named, body(Named)]) -> Named:
    """Starts an encounter as it is written, in a new save."""

    def begin() -> Fight:
        path = table.folder.path(named.file, "encounters")
        with collect_notices():
            fight = Fight.start(stocked(Shelf(table.folder, None), load_encounter(path)))
        fight.save_as(unused_name(path.stem, table.folder.root))
        return fight

    await table.seat(fight := await asyncio.to_thread(begin), named.file)
    return Named(file=fight.path.name if fight.path else "")


@router.post("/reopen")
async def reopen(table: Served, named: Annotated[Named, body(Named)]) -> Named:
    await table.seat(await asyncio.to_thread(lambda: Fight.open(table.folder.path(named.file, "fights"))))
    return named


@router.post("/rename")
async def rename(table: Served, wish: Annotated[Renaming, body(Renaming)]) -> Named:
    """A fight stays in its own subfolder."""
    stem = " ".join(wish.name.split()).removesuffix(".fight")
    if not stem or "/" in stem:
        raise Refused(f"a fight needs a name with no / in it, such as 'Goblin ford', not {quote(wish.name)}.")
    name = str(PurePosixPath(wish.file).parent / f"{stem}.fight")

    def move() -> None:
        old, new, fight = table.folder.path(wish.file, "fights"), table.folder.new_path(name), table.room.fight
        is_served = fight and fight.path and fight.path.exists() and fight.path.samefile(old)
        Save(old).rename(new, lambda: table.table_file.follow_rename(wish.file, name))
        if is_served:
            table.room.fight = Fight.open(new)

    if name != wish.file:
        await table.room.between_commands(move)
    return Named(file=name)
