"""The saved fight: one SQLite file that holds a journal of JSON records. docs/architecture.md gives the format."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from affray.files.writing import drafting, moving, writing
from affray.refusal import Refused
from affray.table.journal.copies import Trace, original_of
from affray.words import shell_word

APPLICATION_ID = 0x41465259  # "AFRY"
FORMAT = 2
_SQLITE = b"SQLite format 3\0"
# Against power cuts: EXTRA also syncs the folder, and on macOS only fullfsync gets past the drive's own cache.
_DURABLE = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;"
_PATIENCE = 30  # seconds to wait for another process


def is_save(path: Path) -> bool:
    if path.suffix.lower() == ".fight":
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(_SQLITE)) == _SQLITE
    except (OSError, ValueError):
        return False


def damaged(path: Path, detail: str) -> Refused:
    return Refused(f"this is damaged, or not a saved fight ({detail}). It is left as it is: try a backup.", str(path))


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        name = getattr(error, "sqlite_errorname", "SQLITE_ERROR")
        if name == "SQLITE_BUSY":
            raise Refused("another program is holding the file. Close it, and try again.", str(path)) from None
        if name == "SQLITE_ERROR":
            raise damaged(path, str(error)) from None
        raise _unusable(path, str(error)) from None
    except (sqlite3.DatabaseError, UnicodeDecodeError, json.JSONDecodeError) as error:
        raise damaged(path, str(error)) from None
    except (OSError, ValueError) as error:
        raise _unusable(path, getattr(error, "strerror", None) or str(error)) from None


def _unusable(path: Path, detail: str) -> Refused:
    advice = "Nothing was changed. See that the folder exists, can be written to and has room, then try again."
    return Refused(f"the fight cannot be saved ({detail}). {advice}", str(path))


def _connect(path: Path, mode: str, patience: float = _PATIENCE) -> sqlite3.Connection:
    link = f"{uri(path.absolute())}?mode={mode}"
    connection = sqlite3.connect(link, uri=True, timeout=patience, isolation_level=None, check_same_thread=False)
    connection.text_factory = bytes
    return connection


def uri(path: PurePath) -> str:
    """SQLite takes no host in a URI, so the server of a Windows share goes in the path, after an empty one."""
    return "file://" + "/" * (not path.as_posix().startswith("/")) + quote(os.fsencode(path.as_posix()), safe="/:")


def _home(connection: sqlite3.Connection) -> Path | None:
    if connection.execute("PRAGMA user_version").fetchone()[0] < 2:
        return None
    row = connection.execute("SELECT CAST(path AS BLOB) FROM home").fetchone()
    return Path(os.fsdecode(row[0])) if row else None


@dataclass
class Lock:
    theirs: list[Any]  # the records that others have added
    ours: list[Any] = field(default_factory=list)
    original: Path | None = None  # if this file is a copy of it. Then `ours` take the place of all its records.


class Save:
    """Holds no connection between uses, so a file that is moved or replaced meanwhile is noticed."""

    def __init__(self, path: Path, patience: float = _PATIENCE) -> None:
        self.path, self._patience = path, patience
        self._absolute = path.absolute()
        self._digests: list[bytes] = []  # of the records read or written so far

    @classmethod
    def create(cls, path: Path, records: Sequence[Any]) -> "Save":
        save = cls(path)
        with _refusing(path):
            try:
                with drafting(path) as draft, closing(_connect(draft, "rwc")) as connection:
                    connection.executescript(
                        f"{_DURABLE} BEGIN; PRAGMA application_id = {APPLICATION_ID};"
                        "CREATE TABLE journal (number INTEGER PRIMARY KEY, record TEXT NOT NULL, digest TEXT NOT NULL);"
                    )
                    save._commit(connection, records)
            except FileExistsError:
                advice = f"Go on with it (affray play {shell_word(path)}), or save under another name."
                raise Refused(f"this file exists, and a new fight never overwrites one. {advice}", str(path)) from None
        return save

    def read(self, known: int = 0) -> list[Any]:
        """The records after those `known`. The caller counts them, so that an interrupt cannot make it miss one."""
        with closing(self._connect()) as connection, _refusing(self.path):
            self._begin(connection, "DEFERRED")
            return self._fetch(connection, known)

    @contextmanager
    def appending(self, known: int) -> Iterator[Lock]:
        """Locks the file, and on leaving commits what was added. The caller's own errors stay as they are."""
        with closing(self._connect()) as connection:
            with _refusing(self.path):
                self._begin(connection, "IMMEDIATE")
                theirs, own = self._fetch(connection, known), Trace(self._digests, _home(connection))
                lock = Lock(theirs, original=original_of(self._absolute.resolve(), own, self._trace))
            yield lock
            with _refusing(self.path):
                if lock.original:
                    self._replace(connection, lock.ours)
                elif lock.ours:
                    self._commit(connection, lock.ours)

    def rename(self, path: Path, meanwhile: Callable[[], None]) -> None:
        """No record changes, and no file is replaced. `meanwhile` is called as soon as the new name leads to it."""
        with closing(self._connect()) as connection, _refusing(self.path):
            self._begin(connection, "IMMEDIATE")
            self._fetch(connection, 0)
            original = original_of(self._absolute.resolve(), Trace(self._digests, _home(connection)), self._trace)
            before = self._absolute.stat()
        with writing(path), moving(self._absolute, path):
            meanwhile()
        self.path, self._absolute = path, path.absolute()
        if not original:  # a copy keeps the note of where it came from, and parts from that at its first command
            with closing(self._connect()) as connection, _refusing(path):
                self._begin(connection, "IMMEDIATE")
                is_unchanged = not self._fetch(connection, len(self._digests))
                self._commit(connection, [])
                if is_unchanged:  # the time is that of its last command
                    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def _replace(self, connection: sqlite3.Connection, records: Sequence[Any]) -> None:
        """The old records hold the original's secret, so no trace of them may stay in the file."""
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("DELETE FROM journal")
        (anew := Save(self._absolute))._commit(connection, records)
        self._digests = anew._digests

    def _trace(self, path: Path) -> Trace:
        """Of another save. Anything else, this file included, has none."""
        with suppress(OSError, ValueError, Refused):
            if not path.samefile(self._absolute):
                with closing(Save(path)._connect()) as connection, _refusing(path):
                    rows = connection.execute("SELECT digest FROM journal ORDER BY number")
                    return Trace([digest for (digest,) in rows], _home(connection))
        return Trace([], None)

    def _connect(self) -> sqlite3.Connection:
        if not os.path.isfile(self._absolute):
            raise Refused("there is no such saved fight.", str(self.path))
        with _refusing(self.path):
            return _connect(self._absolute, "rw", self._patience)

    def _begin(self, connection: sqlite3.Connection, lock: str) -> None:
        connection.executescript(f"{_DURABLE} BEGIN {lock}")
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise damaged(self.path, "it lacks Affray's mark")
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            cause = f"a newer release saved this fight (format {version}; this one reads {FORMAT}). Upgrade Affray."
            raise Refused(cause, str(self.path))
        if version < 1 or not (self._digests or connection.execute("PRAGMA quick_check").fetchone()[0] == b"ok"):
            raise damaged(self.path, "it fails SQLite's own check")

    def _fetch(self, connection: sqlite3.Connection, known: int) -> list[Any]:
        del self._digests[known:]
        query = "SELECT number, record, digest FROM journal WHERE number >= ? ORDER BY number"
        rows = connection.execute(query, [known - 1]).fetchall()
        if known and (not rows or rows.pop(0)[2] != self._digests[-1]):
            raise Refused("another file has taken this one's place. Open it again to go on.", str(self.path))
        for number, record, stated in rows:
            if not isinstance(record, bytes) or (number, stated) != self._chain(record):
                raise damaged(self.path, f"record {number} does not match its checksum")
        return [json.loads(record) for _, record, _ in rows]

    def _commit(self, connection: sqlite3.Connection, records: Sequence[Any]) -> None:
        for record in records:
            text = json.dumps(record, separators=(",", ":"))
            number, digest = self._chain(text.encode())
            connection.execute("INSERT INTO journal VALUES (?, ?, ?)", [number, text, digest.decode()])
        if _home(connection) != (here := self._absolute.resolve()):
            connection.execute("CREATE TABLE IF NOT EXISTS home (path BLOB NOT NULL)")
            connection.execute("REPLACE INTO home (rowid, path) VALUES (1, ?)", [os.fsencode(here)])
        connection.execute(f"PRAGMA user_version = {FORMAT}")
        connection.execute("COMMIT")

    def _chain(self, record: bytes) -> tuple[int, bytes]:
        """The next record's number, and a digest of it and all before it."""
        self._digests.append(hashlib.sha256(b"".join(self._digests[-1:]) + record).hexdigest()[:32].encode())
        return len(self._digests) - 1, self._digests[-1]
