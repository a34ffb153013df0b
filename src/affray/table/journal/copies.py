"""Tells a save that was copied by hand from one that was only moved, renamed or restored."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Trace(NamedTuple):
    digests: list[bytes]  # of a save's records, each of which stands for all before it too
    home: Path | None  # where it was last written. Format 1 does not say.


def original_of(here: Path, own: Trace, trace: Callable[[Path], Trace]) -> Path | None:
    """The save that this one is a copy of, if one is to be found. `trace` looks at another file."""
    home = own.home
    if home == here:
        return None
    # A save may come from anyone, so it must not make this machine call on another's server.
    if home and not (home.drive.startswith("\\\\") and home.drive != here.drive):
        if trace(home).digests[:1] == own.digests[:1]:
            return home
        if home.name == here.name:
            return None
    # The original has been renamed, or was not noted. One that is ahead but has no home proves nothing, since format 1
    # let a copy play on with the same secret.
    for path in sorted(here.parent.glob("*.fight")):
        other = trace(path)
        if other.digests[: len(own.digests)] == own.digests and (
            other.home == path or (other.digests == own.digests and _age(path) < _age(here))
        ):
            return path
    return None


def _age(path: Path) -> tuple[int, int]:
    """Some ways of copying keep the first of these times, and none keeps the second."""
    return path.stat().st_mtime_ns, path.stat().st_ctime_ns
