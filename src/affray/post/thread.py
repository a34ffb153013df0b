"""Finds the lines that matter in a thread, among replies that quote them or only look like them."""

import itertools
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from affray.post import proof

K = TypeVar("K")
V = TypeVar("V")
Tag = tuple[str, int, int]  # ("R", entry, piece), or (a post's label, line, 0)

_N = "[0-9]{1,9}"
_LINE = re.compile(rf"§(?:R({_N})(?:\.({_N}))?|({_N}a?)\.({_N})|(commitment|secret|seal))[ \xa0]+([^\r\n]*)")
_RUN = re.compile(rf"§working[ \xa0]+({_N}a?)\.({_N})\b([^§]*+(?:§(?=\s)[^§]*+)*+)({proof.RUN_END})?")
_FACT = re.compile(rf"({_N}) ([0-9a-f]{{64}})\b")
_SEAL = re.compile(rf"([1-9][0-9]{{0,8}}a?) ({_N}) ({_N}) ([0-9a-f]{{32}})\b")
_WORDINGS, _TRIES, _WORK = 20, 2_000, 100_000_000  # for a tag, for a seal, and in characters for a thread


class Seal(NamedTuple):
    label: str
    version: int
    lines: int
    digest: str

    @property
    def number(self) -> int:
        return number_of(self.label)

    def tags(self) -> Iterator[Tag]:
        return ((self.label, line, 0) for line in range(1, self.lines + 1))


def number_of(label: str) -> int:
    return int(label.removesuffix("a"))


def written(tag: Tag) -> str:
    label, number, piece = tag
    return f"§R{number}{f'.{piece}' * bool(piece)}" if label == "R" else f"§{label}.{number}"


def _tagged(run: re.Match[str]) -> str:
    """A run of working, with its lines' tags written out. One that a reply has cut short ends at a blank line."""
    label, first, text, closed = run.groups()
    lines = filter(proof.essence, re.split("[\r\n]", text if closed else re.split(r"\n\s*\n", text)[0]))
    tagged = (f"§{label}.{number} {line}" for number, line in enumerate(lines, int(first)))
    return "\n".join(["", *tagged, ""])


class Thread:
    def __init__(self, text: str) -> None:
        self.commitments: dict[int, str] = {}
        self.secrets: dict[int, str] = {}
        self.seals: dict[str, Seal] = {}
        self.conflicts: list[str] = []
        self.wordings: dict[Tag, dict[str, list[int]]] = defaultdict(dict)  # each with the places where it stands
        self._tries = max(1, min(_TRIES, _WORK // (len(text) + 1)))
        for place, (entry, piece, label, line, kind, rest) in enumerate(_LINE.findall(_RUN.sub(_tagged, text))):
            if entry:
                words = re.split(r"[\[`<]", rest)[0].split()  # the code block may close on the same line
                self._add(("R", int(entry), int(piece or 0)), " ".join(words), place)
            elif label:
                self._add((label, int(line), 0), proof.essence(rest), place)
            elif kind == "seal":
                if found := _SEAL.match(rest):
                    self._note(kind, self.seals, found[1], Seal(found[1], int(found[2]), int(found[3]), found[4]))
            elif found := _FACT.match(rest):
                self._note(kind, self.secrets if kind == "secret" else self.commitments, int(found[1]), found[2])

    def readings(self, tags: Iterable[Tag]) -> Iterator[dict[Tag, str]]:
        """Ways to take one wording for each tag: the earliest of each, then with ever more of the others."""
        first: dict[Tag, str] = {}
        for tag in tags:
            if tag not in self.wordings:
                return
            first[tag] = next(iter(self.wordings[tag]))
        others = [(tag, wording) for tag in first for wording in list(self.wordings[tag])[1:]]
        others += [(tag, "") for tag in first if tag[2]]  # no seal counts the pieces of an entry
        swaps = (swap for size in range(len(others) + 1) for swap in itertools.combinations(others, size))
        yield from (first | dict(swap) for swap in itertools.islice(swaps, self._tries))

    def in_order(self, tags: Sequence[Tag], reading: dict[Tag, str]) -> bool:
        last = -1
        for places in filter(None, (self.wordings[tag].get(reading[tag]) for tag in tags)):
            if places[-1] <= last:
                return False
            last = places[bisect(places, last)]
        return True

    def _add(self, tag: Tag, wording: str, place: int) -> None:
        if wording in self.wordings[tag] or len(self.wordings[tag]) < _WORDINGS:
            self.wordings[tag].setdefault(wording, []).append(place)

    def _note(self, kind: str, known: dict[K, V], at: K, value: V) -> None:
        """A second seal may be all that is left of a story that was dropped, so none is passed over."""
        if known.setdefault(at, value) != value:
            self.conflicts.append(f"§{kind} {at} is given twice, and the two differ.")
