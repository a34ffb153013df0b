"""Writes a command out with its names in full, so that it means the same whenever it is read."""

import re
from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from affray.files.line import Line
from affray.files.node import Vocabulary
from affray.words import fold

T = TypeVar("T")
_RESERVED = ("to", "from", "and", "weakest", "strongest", "nearest", "any")


def spoken(name: str) -> str:
    """A name as a command must have it, so that it is read whole and as nothing else."""
    if re.fullmatch(r"[^\W\d_]+( [0-9]+)?", name) and fold(name.split()[0]) not in _RESERVED:
        return name
    marks = next((pair for pair in ('""', "''", "\u2018\u2019") if pair[1] not in name), "\u201c\u201d")
    return marks[0] + name + marks[1]


class Spelling(Line):
    """Writes out in full each name that is read from it."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.terms = 0

    def term(self, vocabulary: Vocabulary) -> str:
        self.terms += 1
        return super().term(vocabulary)

    def choose(
        self, what: str, choices: Iterable[tuple[str, T]], stops: Collection[str] = (), *more: Any, **named: Any
    ) -> T:
        listed, start = list(choices), self.read
        chosen = super().choose(what, listed, stops, *more, **named)
        self.respell(self.since(start), next(name for name, value in listed if value == chosen))
        return chosen

    def respell(self, span: slice, *names: str) -> None:
        self.in_full = self.in_full[: span.start] + ", ".join(map(spoken, names)) + self.in_full[span.stop :]
