"""The saved fight: one SQLite file that holds a journal of JSON records. docs/architecture.md gives the format."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from affray.files.writing import drafting
from affray.refusal import Refused
from affray.words import shell_word

APPLICATION_ID = 0x41465259  # "AFRY"
FORMAT = 1
_SQLITE = b"SQLite format 3\0"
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


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    link = f"{path.absolute().as_uri()}?mode={mode}"
    connection = sqlite3.connect(link, uri=True, timeout=_PATIENCE, isolation_level=None, check_same_thread=False)
    connection.text_factory = bytes
    return connection


class Save:
    """Holds no connection between uses, so a file that is moved or replaced meanwhile is noticed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._absolute = path.absolute()
        self._digests: list[bytes] = []  # of the records read or written so far

    @classmethod
    def create(cls, path: Path, records: Sequence[Any]) -> "Save":
        save = cls(path)
        with _refusing(path):
            try:
                with drafting(path) as draft, closing(_connect(draft, "rwc")) as connection:
                    connection.executescript(
                        f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
                        "CREATE TABLE journal (number INTEGER PRIMARY KEY, record TEXT NOT NULL, digest TEXT NOT NULL);"
                    )
                    save._commit(connection, records)
            except FileExistsError:
                advice = f"Go on with it (affray play {shell_word(path)}), or save under another name."
                raise Refused(f"this file exists, and a new fight never overwrites one. {advice}", str(path)) from None
        return save

    def read(self, known: int = 0) -> list[Any]:
        """The records after those `known`. The caller counts them, so that an interrupt cannot make it miss one."""
        with self._transaction("DEFERRED") as connection:
            return self._fetch(connection, known)

    @contextmanager
    def appending(self, known: int) -> Iterator[tuple[list[Any], list[Any]]]:
        """Locks the file. Gives the records that others added, and a list whose records are committed on leaving."""
        with self._transaction("IMMEDIATE") as connection:
            ours: list[Any] = []
            yield self._fetch(connection, known), ours
            self._commit(connection, ours)

    @contextmanager
    def _transaction(self, lock: str) -> Iterator[sqlite3.Connection]:
        if not os.path.isfile(self._absolute):
            raise Refused("there is no such saved fight.", str(self.path))
        with _refusing(self.path), closing(_connect(self._absolute, "rw")) as connection:
            # EXTRA also syncs the folder, without which a power cut can roll back a commit.
            connection.executescript(f"PRAGMA synchronous = EXTRA; BEGIN {lock}")
            self._check(connection)
            yield connection

    def _check(self, connection: sqlite3.Connection) -> None:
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
        connection.execute("COMMIT")

    def _chain(self, record: bytes) -> tuple[int, bytes]:
        """The next record's number, and a digest of it and all before it."""
        self._digests.append(hashlib.sha256(b"".join(self._digests[-1:]) + record).hexdigest()[:32].encode())
        return len(self._digests) - 1, self._digests[-1]
