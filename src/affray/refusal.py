"""The one exception that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from affray.words import printable

PAST_A_MILLION = "is past the limit of a million (1,000,000) on a number."


class Refused(Exception):
    """The input was refused and nothing changed. The message says why, and what would work."""

    def __init__(self, cause: str, where: str = "") -> None:
        super().__init__(cause, where)
        self.cause = cause
        self.where = where

    def __str__(self) -> str:
        return printable(f"{self.where}: {self.cause}" if self.where else self.cause)


@contextmanager
def located(where: str) -> Iterator[None]:
    """Gives a place to refusals that do not know their own."""
    try:
        yield
    except Refused as refusal:
        raise Refused(refusal.cause, refusal.where or where) from None
