"""Pasted replies as plain lines, each with whether it is quoted. It knows forums, and nothing of fights."""

import enum
import html
import re
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from affray import limits

_QUOTE_TAG = re.compile(r"(?i)\[(/?)quote\b[^\]\n]{0,300}\]|<(/?)blockquote\b[^>\n]{0,300}>")
_STRUCK = re.compile(r"(?i)~~[^~]*~~|\[(s|strike|del)\][^\[]*\[/\1\]|<(s|strike|del)>[^<]*</\2>")
_TAGS = "b|i|u|p|br|em|strong|span|div|li|ul|ol|code|icode|color|colour|size|font|center|left|indent|list|url|user"
_TAG = re.compile(rf"(?i)\[/?(?:{_TAGS}|spoiler|ispoiler|details|ooc|\*)(?:[= ][^\]]*)?\]|</?(?:{_TAGS})(?: [^>]*|/)?>")
_BREAK = re.compile(r"(?i)<br ?/?>|</(?:p|li|div)>|\[\*\]")
_EMPHASIS = re.compile(r"(?<![\w*])\*+(?=\S)|(?<=[^\s\d])\*+(?!\d)|(?<=\d)\*+(?![\w ]*\d)|(?<!\w)_+|_+(?!\w)|`+|\|\|")
_BULLET = re.compile(r"^(?:(?:[-+*\u2022\u00b7]|\d+[.)]|#+|-#)\s+)+")
_UNSEEN = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")
_CREDIT = re.compile(r"(?i).{1,80} (?:said|wrote):\s*(?:\u2191.*)?")
_PHPBB_LINK = "\u2191"  # to the post that is quoted
_EXPAND = re.compile(r"(?i)click to (?:expand|shrink)")
_HEADER = re.compile(r"\d:\d\d")
_DATE = re.compile(r"(?i)[^:]*(?:\d{4}|\d:\d\d(?: ?[ap]m)?| ago)")
_WRITER = re.compile(r"(?i)(?:[\[\]\d/.,: -]|[ap]m\b)*(?:(?:post(?:ed)? )?by )?<?([^\s,:>]*)")
_DAY = re.compile(
    r"(?i)today|yesterday|(?:mon|tue|wed|thu|fri|sat|sun)(?:\w*day)?|jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec"
)


class Quoted(enum.Enum):
    NO = enum.auto()
    PERHAPS = enum.auto()  # under "Ann wrote:", which heads a reply on some forums and a quote on others
    YES = enum.auto()


class Pasted(NamedTuple):
    number: int
    text: str
    quoted: Quoted

    def doubted(self, quoted: Quoted = Quoted.PERHAPS) -> "Pasted":
        return self if self.quoted is Quoted.YES else self._replace(quoted=quoted)


def plain_lines(text: str) -> list[Pasted]:
    """Empty lines are kept, since they end a quote that nothing else does."""
    lines = [
        Pasted(number, _plain(piece[: 2 * limits.REPLY]), Quoted.YES if inside or _is_marked(piece) else Quoted.NO)
        for number, line, inside in _by_tags(text)
        for piece in _BREAK.split(line)
    ]
    for start, end, quoted in list(_untagged(lines)):
        lines[start:end] = [line.doubted(quoted) for line in lines[start:end]]
    return lines


def writer_in(line: str) -> str | None:
    """Who wrote the message that this line heads. It is empty if the line does not say, and None if it is no header."""
    found = _HEADER.search(line) and _WRITER.match(line)
    return None if not found else "" if _DAY.fullmatch(found[1]) else found[1]


def _is_marked(line: str) -> bool:
    return line.lstrip().startswith((">", "&gt;"))


def _plain(line: str) -> str:
    line = _UNSEEN.sub("", html.unescape(_TAG.sub("", _STRUCK.sub("", line))))
    line = _EMPHASIS.sub("", _BULLET.sub("", re.sub(r"^\s*>(?!>> )[> ]*", "", line).strip()))
    return " ".join(re.sub(r"\\(?=[^\w\s])", "", line).replace("\uff1a", ":").split())


def _by_tags(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each line, or each part of one, and whether quote tags are round it. One that is never closed ends at a gap."""
    text = "\n".join(text.splitlines())
    opened: list[int] = []
    changes = {0: 0}  # in the depth, by place
    for tag in _QUOTE_TAG.finditer(text):
        if not (tag[1] or tag[2]):
            opened.append(tag.start())
        elif opened:
            changes[opened.pop()] = 1
            changes[tag.start()] = -1
    gaps = [*(gap.start() for gap in re.finditer(r"(?<=\n)[ \t]*\n", text)), len(text)]
    for start in opened:
        end = gaps[bisect(gaps, start)]
        changes[start], changes[end] = 1, changes.get(end, 0) - 1
    number, depth, places = 1, 0, sorted(changes)
    for start, end in zip(places, [*places[1:], len(text)], strict=True):
        depth += changes[start]
        pieces = _QUOTE_TAG.sub("", text[start:end]).split("\n")
        yield from ((number + at, piece, depth > 0) for at, piece in enumerate(pieces))
        number += len(pieces) - 1


def _untagged(lines: list[Pasted]) -> Iterator[tuple[int, int, Quoted]]:
    """The quotes of a page that was copied as it shows, and Discord's that run to the end of a message."""
    starts = [at for at, line in enumerate(lines) if _CREDIT.fullmatch(line.text) or line.text.startswith(">>> ")]
    spans = list(zip(starts, [*starts[1:], len(lines)], strict=False))
    # A reply is never only a quote, so such a line over a single one, or over the whole paste, heads replies.
    heads = any(sum(bool(line.text) for line in lines[start:end]) == 2 for start, end in spans)
    heads = heads or (len(starts) > 1 and not any(line.text for line in lines[: starts[0]]))
    for start, end in spans:
        under = range(start + 1, end)
        written = [at for at in under if lines[at].text]
        if lines[start].text.startswith(">>> "):
            yield start, next((at for at in under if _HEADER.search(lines[at].text)), end), Quoted.YES
        elif expands := next((at for at in under if _EXPAND.match(lines[at].text)), None):
            yield start, expands, Quoted.YES
        elif _PHPBB_LINK in lines[start].text and written and lines[written[0]].quoted is Quoted.NO:
            first = next((at for at in written if not _DATE.fullmatch(lines[at].text)), start)
            yield start, next((at for at in under if at > first and not lines[at].text), written[-1]), Quoted.PERHAPS
            yield start, first + 1, Quoted.YES
        elif not heads and written and lines[written[0]].quoted is Quoted.NO:
            gap = next((at for at in under if at > written[0] and not lines[at].text), end)
            yield start, min(gap, written[-1]), Quoted.PERHAPS
