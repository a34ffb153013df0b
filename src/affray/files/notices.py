"""What a reader has to say about a file that it accepts, such as the columns that it kept as notes.

A notice is for whoever gave the file. It is no event, so it reaches no save, post or player.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from affray.words import printable

LOG = logging.getLogger("affray")
_collected: ContextVar[list[str] | None] = ContextVar("notices", default=None)


def notify(text: str, where: str) -> None:
    notice, collected = printable(f"{where}: {text}" if where else text), _collected.get()
    if collected is None:
        _log_once(notice)
    elif notice not in collected:
        collected.append(notice)


@lru_cache(maxsize=1024)
def _log_once(notice: str) -> None:
    LOG.warning("%s", notice)


@contextmanager
def collect_notices() -> Iterator[list[str]]:
    """Gathers the notices of what is read within, each once. Other threads and tasks keep their own.

        with collect_notices() as notices:
            fight = load("road.yaml")
        print(*notices, sep="\\n")

    Without this, each is logged once, as a warning of the logger `affray`, which by default goes to standard error.
    """
    token = _collected.set(notices := list[str]())
    try:
        yield notices
    finally:
        _collected.reset(token)
