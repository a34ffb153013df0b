"""Who is asking. Every key is derived from one random secret, so none is stored and all survive a restart."""

import hmac
from base64 import urlsafe_b64encode
from contextlib import suppress
from typing import NamedTuple

from affray.table.field.scene import Scene
from affray.table.rights import Forbidden, fighter_of


class Seat(NamedTuple):
    gm: bool = False
    fighter: str | None = None  # whom a player acts for

    def fighter_in(self, scene: Scene) -> int | None:
        return None if self.fighter is None else fighter_of(scene, self.fighter)


GM, WATCHER = Seat(gm=True), Seat()


class Keys:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def of(self, seat: Seat) -> str:
        """A fighter's key ends in its name, so that it can be checked without a list of names."""
        name = "" if seat.fighter is None else "." + seat.fighter.encode().hex()
        mac = hmac.digest(self._secret, f"{'gm' if seat.gm else 'player'}{name}".encode(), "sha256")
        return urlsafe_b64encode(mac[:18]).decode() + name

    def seat(self, key: str) -> Seat:
        seats = [GM, WATCHER]
        with suppress(ValueError):
            seats.append(Seat(fighter=bytes.fromhex(key.partition(".")[2]).decode()))
        for seat in seats:
            if hmac.compare_digest(self.of(seat).encode(), key.encode(errors="replace")):
                return seat
        raise Forbidden("this link is not for this table. Ask the GM for a new one.")
