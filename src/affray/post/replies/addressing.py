"""Finds whose order a line is."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from affray import limits
from affray.post.replies.naming import without_accents
from affray.words import fold

_LABELS = "ooc|ic|edit|edited|update|correction|(?:my )?(?:orders?|actions?|turn)"
_LABEL = re.compile(rf"(?i)(?:(?:{_LABELS}) ?: ?|order |[(\[@] ?)*")
_CHAT_LOG = re.compile(r"\[?[\d/.,: -]*\d:\d\d(?::\d\d)?(?: ?[aApP][mM])?\]? (?:- )?")
_HANDLE = re.compile(r"<[^<>]{1,40}> |[^:]{1,40}: ")
_SEPARATOR = re.compile(r" ?: ?| [-\u2013\u2014]+ ")
_AFTER_A_NAME = re.compile(r"(?i)(?: ?\([^()]*\))?(?:['\u2019]s (?:order|action|turn)|(?P<speaks> says| shouts))?$")


class Addressed(NamedTuple):
    name: str  # as it was typed
    fighter: int | None
    body: str
    by_colon: bool  # a dash may as well be part of a header


def is_a_label(name: str) -> bool:
    return bool(re.fullmatch(f"(?i){_LABELS}|move", name))


class Addressees:
    """A fighter answers to its whole name, and to a first or last word of it that no other has."""

    def __init__(self, names: Mapping[str, int]) -> None:
        words: dict[str, set[int]] = {}
        for name, fighter in names.items():
            for word in fold(name).split()[:: max(1, len(name.split()) - 1)]:
                words.setdefault(word, set()).add(fighter)
        self._known = {word: min(found) for word, found in words.items() if len(found) == 1 and word.isalpha()}
        self._known |= {fold(name): fighter for name, fighter in names.items()}
        bare = Counter(map(without_accents, self._known))
        self._known |= {without_accents(n): f for n, f in self._known.items() if bare[without_accents(n)] == 1}

    def called(self, name: str) -> int | None:
        typed = (fold(name), fold(name.strip("\"'\u201c\u201d")))
        return next((self._known[each] for each in typed if each in self._known), None)

    def address(self, line: str) -> Addressed | None:
        """With no fighter, it is just what comes before the line's first colon."""
        readings = [each for text in _without_lead_ins(line) for each in self._splits(text)]
        strangers = (each for each in reversed(readings) if each.by_colon)
        return next((each for each in readings if each.fighter is not None), next(strangers, None))

    def _splits(self, text: str) -> Iterator[Addressed]:
        for mark in reversed(list(_SEPARATOR.finditer(text, 0, 2 * limits.NAME))):
            name, body = text[: mark.start()], text[mark.end() :]
            if self.called(name) is None and (more := _AFTER_A_NAME.search(name)):
                name, body = name[: more.start()], "say " * bool(more["speaks"]) + body
            yield Addressed(name, self.called(name), body, ":" in mark[0])


def _without_lead_ins(line: str) -> Iterator[str]:
    """What may stand before a fighter's name: a chat log's time and writer, and a label such as "Edit:"."""
    texts = [line]
    if stamp := _CHAT_LOG.match(line):
        rest = line[stamp.end() :]
        texts = [rest[handle.end() :], rest] if (handle := _HANDLE.match(rest)) else [rest]
    elif line.startswith("<") and (handle := _HANDLE.match(line)):
        texts = [line, line[handle.end() :]]
    for text in texts:
        yield text
        if (label := _LABEL.match(text)) and label[0]:
            yield text[label.end() :].rstrip(")] ") if set(label[0]) & set("([") else text[label.end() :]
