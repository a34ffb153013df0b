"""YAML drops all that follows a # after a space. This keeps the # of Goblin #1, and tells of one that is in doubt."""

import re
from collections.abc import Iterator

from affray.files.notices import notify
from affray.words import quote

# Stands in for a # while YAML reads the text. Unicode sets this character aside for such use.
STAND_IN = "\ufdd0"
# The keys whose values are names or free text. Under any other, a # can only start a comment.
NAMING_KEYS = {"name", "notes", "about", "label", "says", "also", "gear", "actions", "traits", "holding", "effect"}
NAMING_KEYS |= {"opener", "players", "turn", "winner", "do", "like"}

_LINE = re.compile("[^\r\n\x85\u2028\u2029]*+(?:\r\n|.|$)", re.DOTALL)
_QUOTED = re.compile(r"""((?:^|[\[{,:-]) *+)("(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')""")
_MARK = re.compile(r"""(?<=[^\s,"\[\]{}] )#(?=\w)""")
_COMMENT = re.compile(rf"(?<!\S)(?!{_MARK.pattern})#")
_OPENER = re.compile(r"(?:[ -]*+|(?:[^#]|(?<=\S)#)*?: ++)(?:&\S++ ++)?(?=[\[{])")
_KEY = re.compile(r" *+[^\W_][^#:]*+#(?:\d++ *+:(?!\S)|\w[^#:]*+:(?=\s*+(?:$|[\[{#])))")
_AFTER_VALUE = re.compile(r"(?P<number>(?: #\d++(?=\s*+$|\s++#))*+)(?P<doubtful>\s++#\w.*)?")


def lines_of(text: str) -> list[str]:
    """As YAML counts them, each with its ending."""
    return _LINE.findall(text.removeprefix("\ufeff"))


def with_stand_ins(lines: list[str]) -> Iterator[str]:
    """With the stand-in for each # that can be no comment, since it would cut off a key's colon or a bracket."""
    depth = 0
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if " #" in line and not depth and (key := _KEY.match(line)):
            line = key[0].replace("#", STAND_IN) + line[key.end() :]
        if depth or (("[" in line or "{" in line) and _OPENER.match(line)):
            line = _with_stand_ins_in_brackets(line, is_last=following.lstrip().startswith((",", "]", "}")))
            code = re.split(r"(?<!\S)#", _without_quoted(line), maxsplit=1)[0]
            depth = max(0, depth + sum(map(code.count, "[{")) - sum(map(code.count, "]}")))
        yield line


def _without_quoted(line: str) -> str:
    return _QUOTED.sub(lambda found: found[1] + '"' * len(found[2]), line)


def _with_stand_ins_in_brackets(line: str, is_last: bool) -> str:
    """Only the last entry needs no comma, so only there can a comment come straight after a value."""
    code = _COMMENT.split(_without_quoted(line), maxsplit=1)[0].rstrip()
    is_needed = code.endswith(("]", "}") if is_last else ("]", "}", ","))
    marks = re.compile(_MARK.pattern + ("" if is_needed else r"(?=\d++ *+[,:\]}])"))
    return marks.sub(STAND_IN, line[: len(code)]) + line[len(code) :]


def read_on(value: str, line: str, end: int, where: str) -> str:
    """A name that YAML ended at `end` of the line, with the number that ends it, if there is one."""
    after = _AFTER_VALUE.match(line, end)
    assert after
    name = (value + after["number"]).strip()
    if after["doubtful"]:
        tell_reading(name + after["doubtful"].rstrip(), name, where)
    return name


def tell_reading(typed: str, read: str, where: str) -> None:
    """Text with no place, such as a save's, was told of when its file was read."""
    if where:
        how = "whole" if typed == read else f"as {quote(read)} and a comment"
        advice = "Put quotes round text that holds a #, or put a space after the # of a comment."
        notify(f"{quote(typed)} was read {how}. {advice}", where)
