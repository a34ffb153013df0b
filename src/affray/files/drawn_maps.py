"""Finds a drawn map that YAML would spoil: without a |, it takes a row that starts with # for a comment."""

import re
from itertools import takewhile

from affray.refusal import Refused

_MAP = re.compile(r"(?P<indent>[ -]*+)map *:(?: +(?P<bar>\|)?(?P<rest>.*))?", re.IGNORECASE)


def check_drawn_maps(text: str, source: str) -> None:
    """Refuses a map whose rows would be read as comments or run together, for want of a | or an indent."""
    lines = re.split(r"\r\n?|\n", text)
    for number, line in enumerate(lines):
        if (found := _MAP.fullmatch(line)) and _loses_rows(found, lines, number + 1):
            cause = "YAML would read rows of this map as comments, or run them together."
            advice = "Write 'map: |' on a line of its own, and indent the rows under it."
            raise Refused(f"{cause} {advice}", source and f"{source}, line {number + 1}")


def _loses_rows(key: re.Match[str], lines: list[str], start: int) -> bool:
    def is_indented(line: str) -> bool:
        return line.startswith(" " * (len(key["indent"]) + 1))

    def belongs(line: str) -> bool:
        return not _MAP.fullmatch(line) and (is_indented(line) or line.lstrip()[:1] in "#")

    below = [line for line in takewhile(belongs, map(lines.__getitem__, range(start, len(lines)))) if line.strip()]
    if key["bar"]:
        below = list(takewhile(lambda line: not is_indented(line), below))
    below = [line for line in below if is_indented(line) or "." in line]  # the others only set sections apart
    drawn = [line.strip() for line in (key["rest"] or "", *below) if line.strip()]
    rows = [each for each in drawn if _is_row(each)]
    if any(each[0] not in "#." for each in drawn):
        return False
    if not any("." in row for row in rows):  # a line of # alone may only set comments apart
        return bool(rows) and rows == drawn
    kept, mark, dropped = f" {rows[0]}".partition(" #")
    return len(rows) > 1 or not kept or bool(mark and not dropped.strip("#. "))


def _is_row(text: str) -> bool:
    """Mostly walls and floor, all close together or all spaced out."""
    shaped = re.match(r"[#.](\S+( |$)|( \S)+$)", text)
    squares = shaped[0].replace(" ", "") if shaped else ""
    return 2 * (squares.count("#") + squares.count(".")) > len(squares)
