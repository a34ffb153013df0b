"""A file that holds its own checksum, and so shows whether anybody has changed it since it was written."""

import hashlib
import re
import secrets
from collections.abc import Callable
from pathlib import Path

_FORM = re.compile(rb"affray-[0-9a-f]{16}")  # the word keeps a spreadsheet from reading it as a number
_TAIL = 64  # bytes at the file's end, within which the last copy lies


def with_checksum(render: Callable[[str], bytes]) -> bytes:
    """`render` puts the word that it is given near the file's end, and anywhere else that it likes."""
    stand_in = f"affray-{secrets.token_hex(8)}"  # random, so that no user's text holds it
    data = render(stand_in)
    return data.replace(stand_in.encode(), _checksum(data, stand_in.encode()))


def is_unchanged(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _TAIL))
        found = _FORM.search(file.read())
    return found is not None and _checksum(path.read_bytes(), found[0]) == found[0]


def _checksum(data: bytes, left_out: bytes) -> bytes:
    return f"affray-{hashlib.sha256(data.replace(left_out, bytes(1))).hexdigest()[:16]}".encode()
