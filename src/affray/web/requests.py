"""What the routes share: the table that they serve, and the reading of a request's key and body."""

import asyncio
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Request
from pydantic import TypeAdapter

from affray.table.fight import Fight
from affray.table.rights import Forbidden
from affray.web.folder.files import Folder
from affray.web.keys import Keys, Seat
from affray.web.room import Room
from affray.web.table_file import TableFile
from affray.web.tickets import Tickets


@dataclass
class Table:
    room: Room
    keys: Keys
    table_file: TableFile
    folder: Folder
    address: str  # for links that are handed out
    shared: bool  # other devices can reach it
    tickets: Tickets = field(default_factory=Tickets)

    def link(self, seat: Seat, path: str = "", **query: str) -> str:
        return f"{self.address}/{path}?{urlencode({'key': self.keys.of(seat), **query})}"

    async def seat(self, fight: Fight, encounter: str = "", carry: str = "") -> None:
        """Puts a saved fight on the table, for every open page and for a restart.

        For a new one, `encounter` and `carry` name the files that it and its party came from.
        """
        await asyncio.to_thread(self.table_file.remember, Path(str(fight.path)), encounter, carry)
        await self.room.seat(fight)


async def _table(request: Request) -> Table:
    table: Table = request.app.state.table
    return table


Served = Annotated[Table, Depends(_table)]


async def _seat(table: Served, key: str = "") -> Seat:
    return table.keys.seat(key)


Seated = Annotated[Seat, Depends(_seat)]


async def gm_only(seat: Seated) -> None:
    if not seat.gm:
        raise Forbidden("only the GM can do that.")


def body(model: Any) -> Any:
    """Read only once the key has been checked, and as JSON whatever its stated type."""
    adapter = TypeAdapter(model)

    async def read(request: Request, _: Seated) -> Any:
        return adapter.validate_json(await request.body())

    return Depends(read)
