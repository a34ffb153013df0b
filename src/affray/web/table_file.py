"""What a restart needs, kept beside the saves: the secret behind the keys, the port, and the fight on the table."""

import json
import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from affray.files.disk import is_within
from affray.files.writing import write_whole
from affray.refusal import Refused

NAME = ".affray-table"
_REMEMBERED = 20  # ways of starting, and encounters in a trail
_TRAILS = 500


class _Kept(BaseModel):
    secret: str = Field(pattern="^[0-9a-f]{64}$")
    fights: dict[str, str]  # the one on the table, for each way of starting
    running: list[str] = []  # the ways of starting that have not been stopped in good order
    trails: dict[str, list[str]] = {}  # for a fight, the encounters that its party has played, ending with its own
    sources: dict[str, str] = {}  # for a fight, the one that its party came from
    ports: dict[str, Annotated[int, Field(gt=0, lt=65536)]] = {}  # for each way of starting, the latest last


class TableFile:
    def __init__(self, folder: Path, started_as: str, new_keys: bool = False) -> None:
        """`started_as` stands for the command line, since only the same one should take a fight up again."""
        self.folder, self._started_as = folder, started_as
        self._path, self._turns = folder / NAME, threading.Lock()
        found = self._read()
        if not (found or new_keys) and os.path.lexists(self._path):
            raise Refused("the keys cannot be read. Make new ones with --new-keys.", str(self._path))
        self.secret = bytes.fromhex(found.secret) if found and not new_keys else secrets.token_bytes(32)
        with self._changing() as kept:
            kept.secret = self.secret.hex()
            name, self.was_cut_off = kept.fights.get(started_as), started_as in kept.running
            self.port = kept.ports.get(started_as) or next(reversed(kept.ports.values()), None)  # in the old links
        is_near = name and (Path(name).name == name or is_within(folder, folder / name))
        self.earlier = folder / name if name and is_near else None

    def remember(self, save: Path, encounter: str = "", carry: str = "") -> None:
        name = Path(os.path.relpath(save, self.folder)).as_posix()
        with self._changing() as kept:
            kept.fights.pop(self._started_as, None)
            kept.fights = dict([*kept.fights.items(), (self._started_as, name)][-_REMEMBERED:])
            if encounter or carry:
                trail = [*kept.trails.get(carry, ()), encounter][-_REMEMBERED:]
                kept.trails = dict([*kept.trails.items(), (name, trail)][-_TRAILS:])
                kept.sources = dict([*kept.sources.items(), (name, carry)][-_TRAILS:])

    def trail(self, name: str) -> list[str]:
        """A fight that came from no file of the folder has an empty name in it."""
        kept = self._read()
        return kept.trails.get(name, []) if kept else []

    def carried_into(self, name: str) -> list[str]:
        """The fights that began with the party of this one."""
        kept = self._read()
        return [later for later, source in kept.sources.items() if source == name] if kept and name else []

    def follow_rename(self, old: str, new: str) -> None:
        with self._changing() as kept:
            kept.fights = {start: new if name == old else name for start, name in kept.fights.items()}
            kept.trails = {new if name == old else name: each for name, each in kept.trails.items() if name != new}
            sources = [pair for pair in kept.sources.items() if new not in pair]
            kept.sources = {new if later == old else later: new if one == old else one for later, one in sources}

    def note_start(self, port: int) -> None:
        with suppress(Refused), self._changing() as kept:  # a folder that cannot be written to can still be looked at
            kept.running = list(dict.fromkeys([*kept.running, self._started_as]))[-_REMEMBERED:]
            kept.ports.pop(self._started_as, None)
            kept.ports = dict([*kept.ports.items(), (self._started_as, port)][-_REMEMBERED:])

    def note_stop(self) -> None:
        with suppress(Refused), self._changing() as kept:
            kept.running = [each for each in kept.running if each != self._started_as]

    def _read(self) -> _Kept | None:
        try:
            return _Kept.model_validate(json.loads(self._path.read_bytes()))
        except (OSError, ValueError):
            return None

    @contextmanager
    def _changing(self) -> Iterator[_Kept]:
        """Read anew each time, since another server may share the folder."""
        with self._turns:
            found = self._read()
            kept = found.model_copy(deep=True) if found else _Kept(secret=self.secret.hex(), fights={})
            yield kept
            if kept != found:
                try:
                    write_whole(self._path, json.dumps(vars(kept)).encode(), replacing=True, private=True)
                except Refused as refusal:
                    advice = "See that the folder exists and can be written to."
                    raise Refused(f"the keys cannot be kept, since {refusal.cause} {advice}") from None
