"""Writes a file that holds the GM's secrets."""

import os
from pathlib import Path

from affray.files.writing import drafting


def write_private(path: Path, data: bytes) -> None:
    """Whole or not at all, and never readable by anyone but its owner."""
    with drafting(path, replacing=True) as draft:
        draft.touch(0o600, exist_ok=False)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
