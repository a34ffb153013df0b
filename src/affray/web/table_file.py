"""What a restart needs, kept beside the saves: the secret behind the keys, and which fight was being served."""

import json
import os
import secrets
from pathlib import Path

from affray.files.writing import write_whole
from affray.refusal import Refused

NAME = ".affray-table"
_REMEMBERED = 20  # ways of starting


class TableFile:
    def __init__(self, folder: Path, started_as: str, new_keys: bool = False) -> None:
        """`started_as` stands for the command line, since only the same one should take a fight up again."""
        self.folder, self._started_as = folder, started_as
        self._path = folder / NAME
        secret, fights = self._read(forgiving=new_keys)
        self.secret = secret if secret and not new_keys else secrets.token_bytes(32)
        self.earlier = folder / fights[started_as] if started_as in fights else None
        if self.secret != secret:
            self._write(fights)

    def remember(self, save: Path) -> None:
        fights = self._read(forgiving=True)[1]
        fights.pop(self._started_as, None)
        self._write(dict([*fights.items(), (self._started_as, save.name)][-_REMEMBERED:]))

    def _read(self, forgiving: bool) -> tuple[bytes, dict[str, str]]:
        try:
            kept = json.loads(self._path.read_bytes())
            secret, fights = bytes.fromhex(kept["secret"]), {a: Path(b).name for a, b in kept["fights"].items()}
            if len(secret) != 32:
                raise ValueError
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            if forgiving or not os.path.lexists(self._path):
                return b"", {}
            raise Refused("the keys cannot be read. Make new ones with --new-keys.", str(self._path)) from None
        return secret, fights

    def _write(self, fights: dict[str, str]) -> None:
        data = json.dumps({"secret": self.secret.hex(), "fights": fights}).encode()
        try:
            write_whole(self._path, data, replacing=True, private=True)
        except Refused as refusal:
            advice = "See that the folder exists and can be written to."
            raise Refused(f"the keys cannot be kept, since {refusal.cause} {advice}") from None
