"""The folder that is served: the GM's files in it, by kind. The page reads and writes no others."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, TypeVar

from affray import limits
from affray.files import disk
from affray.files.writing import write_whole
from affray.refusal import Refused
from affray.web.folder import kinds
from affray.words import listing, printable, quote

T = TypeVar("T")
# So that a server which is started in a home folder does not go through all of it.
_DEPTH, _ENTRIES = 3, 20_000
# What Windows takes for something else than a name. They are refused everywhere, so that a folder can be moved there.
_UNFIT = re.compile(r'[<>:"|?*\\]|[ .]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)


class Taken(Refused):
    """Another file has this name. It is replaced only if the GM says so."""


class Folder:
    """A file's name is its path from `root`, with / between the parts."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._known: dict[tuple[object, Path], tuple[object, Any]] = {}

    def files(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {kind: [] for kind in kinds.KINDS}
        for name in sorted(self._names(), key=_natural):
            if kind := self.cached(kinds.kind_at, self.root / name):
                found[kind].append(name)
        return found

    def path(self, name: str, *of_kinds: str) -> Path:
        """Of an ordinary file that is there, and is of one of these kinds if any are given."""
        if not os.path.isfile(path := self._place(name)):
            raise Refused(f"{quote(name)} is not in the folder. It may have been renamed or moved.")
        if of_kinds and self.cached(kinds.kind_at, path) not in of_kinds:
            raise Refused(f"{quote(name)} is not among the folder's {listing(of_kinds)}.")
        return path

    def name_of(self, path: Path) -> str:
        with suppress(ValueError):  # on another drive
            path = Path(os.path.relpath(path, self.root))
        return path.as_posix()

    def confined(self) -> AbstractContextManager[None]:
        """Every request is handled within this."""
        return disk.confined(self.root)

    def new_path(self, name: str) -> Path:
        """For a file that is to be written."""
        own = name.rpartition("/")[2]
        is_there = disk.is_within(self.root, self.root / name) and os.path.lexists(self.root / name)
        if not is_there and (_UNFIT.search(own) or len(os.path.splitext(own)[0]) > limits.NAME):
            advice = f'Keep it to {limits.NAME} characters, without any of < > : " | ? *'
            raise Refused(f"not every system can have a file named {quote(name)}. {advice}")
        return self._place(name)

    def keep(self, name: str, data: bytes, replacing: bool = False) -> str:
        """Writes a file of one of the kinds, and gives its name. One that is there with the same bytes is left."""
        path = self.new_path(name)
        kind = kinds.kind_of(name, data)
        if os.path.lexists(path):
            if kinds.kind_at(path) != kind:
                raise Refused(f"{quote(name)} is there already, and is another kind of file. Choose another name.")
            if disk.read_bytes(path, name) == data:
                return name
            if not replacing:
                raise Taken(f"{quote(name)} is there already, and differs.")
        write_whole(path, data, replacing)
        return name

    def cached(self, read: Callable[[Path], T], path: Path) -> T:
        """What `read` makes of a file. It is read again only when it has changed."""
        try:
            found = path.stat()
        except OSError:
            return read(path)
        stamp = found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
        known = self._known.get((read, path))
        if not known or known[0] != stamp:
            known = self._known[read, path] = stamp, read(path)
        made: T = known[1]
        return made

    def _place(self, name: str) -> Path:
        plain = _is_plain(name) and all(part and part[0] != "." for part in name.split("/"))
        if not (plain and disk.is_within(self.root, self.root / name)):
            raise Refused(f"{quote(name)} is hidden or outside the folder. Give a name such as goblins.yaml.")
        return self.root / name

    def _names(self) -> Iterator[str]:
        """The nearest first. A link to a folder is not followed: all that it may lead to has a name of its own."""
        waiting, left = [""], _ENTRIES
        for prefix in waiting:
            try:
                with os.scandir(self.root / prefix) as entries:
                    for entry in entries:
                        if (left := left - 1) < 0:
                            return
                        name = prefix + entry.name
                        if entry.name.startswith(".") or not _is_plain(name):
                            continue
                        if entry.is_dir(follow_symlinks=False):
                            waiting += [f"{name}/"] * (prefix.count("/") < _DEPTH)
                        elif name.lower().endswith(kinds.SUFFIXES) and disk.is_within(self.root, self.root / name):
                            yield name
            except OSError:
                continue


def _is_plain(name: str) -> bool:
    """Without what makes it a Windows path, or could not be sent to a page."""
    return printable(name) == name and not re.search(r"\\|^\w:", name)


def _natural(name: str) -> tuple[bool, list[str]]:
    """The folder's own files come first, and 'cave 2' before 'cave 10'."""
    return "/" in name, [re.sub(r"\d+", lambda number: number[0].zfill(9), os.path.splitext(name)[0].casefold()), name]
