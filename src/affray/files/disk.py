"""Reads files as bytes, with a refusal in place of each error of the system, and bytes as text."""

import io
import locale
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from affray import limits
from affray.files.notices import notify
from affray.refusal import Refused
from affray.words import listing, quote

_UNICODE = ("utf_8", "utf_16")
_PACKAGE = Path(__file__).parent.parent
_confinement: ContextVar[tuple[Path, dict[Path, bytes]] | None] = ContextVar("confinement", default=None)


@contextmanager
def confined(folder: Path, unwritten: Mapping[Path, bytes] | None = None) -> Iterator[None]:
    """Within this, only the folder's files and Affray's own can be read. Those `unwritten` are read as if there."""
    token = _confinement.set((folder, {_real(path): data for path, data in (unwritten or {}).items()}))
    try:
        yield
    finally:
        _confinement.reset(token)


def is_within(folder: Path, path: Path) -> bool:
    """And not hidden, both as it is written and where its links lead. What is plainly outside is never looked at."""
    for form in (os.path.abspath, os.path.realpath):
        try:
            parts = Path(form(path)).relative_to(form(folder)).parts
        except (OSError, ValueError):
            return False
        if any(part.startswith(".") for part in parts):
            return False
    return True


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def read_bytes(path: Path, source: str, wanted_at: str = "") -> bytes:
    if (confinement := _confinement.get()) and not (path.suffix == ".yaml" and is_within(_PACKAGE, path)):
        folder, unwritten = confinement
        if not is_within(folder, path):
            cause = f"{source} is hidden or outside the folder, so the page does not open it."
            raise Refused(f"{cause} Upload it, and name it by its place in the folder.", wanted_at)
        if _real(path) in unwritten:
            return unwritten[_real(path)]
        if not os.path.exists(path):
            raise Refused(f"{source} is not in the folder. Upload it first.", wanted_at)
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

    @property
    def name(self) -> str:
        return self.encoding.replace("cp", "Windows-").replace("utf_", "UTF-")

    def show_reading(self, source: str, advice: str, names: Iterable[str] = ()) -> None:
        """Only Unicode is certain. Shows the `names` that a wrong guess would change, or else any such words."""
        if self.encoding not in _UNICODE:
            doubtful = [name for name in names if not name.isascii()]
            doubtful = doubtful or [word for word in re.split('[\0- ,;|"]', self.text) if not word.isascii()]
            read = f"it was read as {self.name}, which gives {listing(map(quote, dict.fromkeys(doubtful)), 'and')}"
            notify(f"this is not Unicode, so {read}. If that is wrong, {advice[0].lower()}{advice[1:]}", source)


def decode(data: bytes, source: str, advice: str) -> Decoded:
    if _is_plain(data):
        return Decoded(data.decode(), "utf_8")
    from charset_normalizer import from_bytes  # here, so that a fight in plain ASCII need not wait for it

    # A few names are too little to tell one code page from another: every detector misreads some Western ones. So next
    # to nothing is sampled, and the choice falls to the byte order mark, and then to what the whole file is valid in.
    allowed = [*_UNICODE, _code_page()]
    found = from_bytes(data, steps=1, chunk_size=1, cp_isolation=allowed, preemptive_behaviour=False).best()
    if found is None or "\0" in str(found):
        raise Refused(f"this is not text that can be read. {advice}", source)
    return Decoded(str(found), found.encoding)


def _is_plain(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def _code_page() -> str:
    """The one in which this machine's Windows saves plain text. Elsewhere, the Western one."""
    own = locale.getencoding()
    return own if re.fullmatch(r"cp\d{3,4}", own) else "cp1252"


def decoded(data: bytes, source: str, advice: str) -> str:
    """With a notice if it is not Unicode. `advice` is a sentence that says how to save it so."""
    read = decode(data, source, advice)
    read.show_reading(source, advice)
    return read.text


def read_lines(stream: "io.BufferedReader[io.FileIO]", source: str, advice: str) -> Iterator[str]:
    """Each line as soon as it is whole. The encoding is judged on all that is waiting when ASCII first runs out."""
    while _is_plain(waiting := stream.peek()) and b"\n" in waiting:
        yield from (line.decode() for line in stream.read(waiting.rindex(b"\n") + 1).splitlines())
    # What is waiting may stop part of the way through a letter.
    read = decode(waiting if b"\0" in waiting else waiting.rstrip(bytes(range(128, 256))), source, advice)
    read.show_reading(source, advice)
    with io.TextIOWrapper(stream, read.encoding, "replace") as text:
        while line := text.readline(limits.LINE + 2):
            if "\ufffd" in line:
                raise Refused(f"{quote(line.strip())} is not {read.name} text. {advice}", source)
            yield line.rstrip("\n")
