"""Reads files as bytes, with a refusal in place of each error of the system, and bytes as text."""

import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from affray import limits
from affray.files.notices import notify
from affray.refusal import Refused
from affray.words import listing, quote

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# Of the code pages of Windows, the Turkish, Baltic and Vietnamese are left out: Western names are often taken for them.
_CODE_PAGES = (
    "cp1250",
    "cp1251",
    "cp1252",
    "cp1253",
    "cp1255",
    "cp1256",
    "cp874",
    "cp932",
    "cp949",
    "cp950",
    "gb18030",
)


def read_bytes(path: Path, source: str, wanted_at: str = "") -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Refused(f"{source} is not a file.", wanted_at)
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Refused(f"{source} cannot be read: {getattr(error, 'strerror', error)}.", wanted_at) from None
    if len(data) > limits.FILE_BYTES:
        raise Refused(f"the file is past the limit of 1 MB ({limits.FILE_BYTES:,} bytes).", source)
    return data


class Decoded(NamedTuple):
    text: str
    encoding: str

    def show_reading(self, source: str, advice: str, names: Iterable[str] = ()) -> None:
        """Only Unicode is certain. Shows the `names` that a wrong guess would change, or else any such words."""
        if self.encoding.lower() not in _UNICODE:
            doubtful = [name for name in names if not name.isascii()]
            doubtful = doubtful or [word for word in re.split('[\0- ,;|"]', self.text) if not word.isascii()]
            read = f"it was read as {self.encoding}, which gives {listing(map(quote, dict.fromkeys(doubtful)), 'and')}"
            notify(f"this is not Unicode, so {read}. If that is wrong, {advice[0].lower()}{advice[1:]}", source)


def decode(data: bytes, source: str, advice: str) -> Decoded:
    import chardet  # here, so that a fight that needs none of it need not wait for it

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, *_CODE_PAGES),
        no_match_encoding=None,
        prefer_superset=False,
    )
    if found["encoding"] is None:
        raise Refused(f"this is not text that can be read. {advice}", source)
    return Decoded(data.decode(found["encoding"], "replace"), found["encoding"])


def decoded(data: bytes, source: str, advice: str) -> str:
    """With a notice if it is not Unicode. `advice` is a sentence that says how to save it so."""
    read = decode(data, source, advice)
    read.show_reading(source, advice)
    return read.text


def read_lines(stream: "io.BufferedReader[io.FileIO]", source: str, advice: str) -> Iterator[str]:
    """Each line as soon as it is whole. The encoding is judged on all that is waiting when ASCII first runs out."""
    while (plain := (waiting := stream.peek()).isascii() and b"\0" not in waiting) and b"\n" in waiting:
        yield from (line.decode() for line in stream.read(waiting.rindex(b"\n") + 1).splitlines())
    read = Decoded("", "utf-8") if plain else decode(waiting, source, advice)
    read.show_reading(source, advice)
    with io.TextIOWrapper(stream, read.encoding, "replace") as text:
        while line := text.readline(limits.LINE + 2):
            if "\ufffd" in line:
                raise Refused(f"{quote(line.strip())} is not {read.encoding} text. {advice}", source)
            yield line.rstrip("\n")
