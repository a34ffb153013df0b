"""A post as a text file. It replaces no file but an unedited one that the same fight can give again."""

from pathlib import Path

from affray import limits
from affray.files.writing import write_whole, writing
from affray.post.posting import on_record
from affray.table.fight import Fight


def write_post(fight: Fight, parts: list[str], path: Path) -> None:
    with writing(path):
        there = path.read_bytes() if path.is_file() and path.stat().st_size <= limits.THREAD_BYTES else None
    write_whole(path, _joined(parts), replacing=there is not None and there in map(_joined, on_record(fight)))


def _joined(parts: list[str]) -> bytes:
    first, *rest = parts
    breaks = (f"\n----- part {at} of {len(parts)} -----\n\n{part}\n" for at, part in enumerate(rest, 2))
    return "".join([f"{first}\n", *breaks]).encode()
