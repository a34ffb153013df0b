"""Reads the `tactic` of a sheet: a name, a target, a list of commands, or a table of those."""

import re
from dataclasses import replace
from typing import NamedTuple

from affray import limits
from affray.files.node import NOTHING, Node, Vocabulary, keys
from affray.rules.model import ACTIONS, AIMS, MOVES, TACTICS
from affray.words import key, quote, unknown

_KEYS = keys("name", "target", "flank", "list")
_WORDS = Vocabulary("tactic or target", (*TACTICS, *AIMS))
_IN_FULL = "{name: plain, target: NAME, list: [flee if hp < 3, attack NAME]}"
_LINE = re.compile(r'(?:"[^"\n]*"|[^;\n])+')
_COMMA_BETWEEN = re.compile(r'^[^"]*,\s*(attack|heal|use|closer|away) \S')


class Parts(NamedTuple):
    name: Node
    target: Node
    flank: Node
    lines: list[Node]


def parts_of(tactic: Node) -> Parts:
    given = tactic.fields(_KEYS) if tactic.pairs is not None else {}
    if tactic.pairs is None and not tactic.empty:
        given["list" if tactic.text is None else _part(tactic)] = tactic
    name, target, flank, listed = (given.get(word, NOTHING) for word in _KEYS.words)
    return Parts(name, target, flank, _lines(listed))


def aim_of(target: Node) -> str:
    """One of AIMS, or else the words that name whom it goes for."""
    if target.empty:
        return ""
    text = target.referring(lambda text: key(text) in AIMS)
    return key(text) if key(text) in AIMS else text


def _part(text: Node) -> str:
    first, *rest = re.findall(r"[^\s;]+", text.word()) or [""]
    if key(first) in (*ACTIONS, *MOVES) or key(first + "".join(rest[:1])) == "firstaid":
        return "list"
    if key(first) == "any":
        return "target"
    if key(text.word().partition(" #")[0]) not in _WORDS.spellings:
        words = (*ACTIONS, *MOVES) if rest else _WORDS.words
        cause = unknown("command for a list" if rest else _WORDS.what, first if rest else text.word(), words)
        raise text.refuse(f"{cause} A table can hold all that a tactic has: {_IN_FULL}")
    return "name" if text.choice(_WORDS) in TACTICS else "target"


def _lines(listed: Node) -> list[Node]:
    """In plain text, semicolons or line ends come between them, since a command may hold commas."""
    if listed.text is None:
        lines = [replace(each, text=" ".join(each.word("a command").split())) for each in listed.each()]
    else:
        lines = [replace(listed, text=text.strip()) for text in _LINE.findall(listed.text) if text.strip()]
    for line in lines:
        if found := _COMMA_BETWEEN.search(line.word()):
            raise line.refuse(f"a comma does not end a line of a list. Put a semicolon before {quote(found[1])}.")
    if len(lines) > limits.CHOICES:
        raise listed.refuse(f"the list is past the limit of {limits.CHOICES} lines.")
    return lines
