"""Reads YAML into nodes. Every scalar stays text and no tag is obeyed, so a file cannot run code."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

import yaml

from affray import limits
from affray.files.disk import decoded, read_bytes
from affray.files.drawn_maps import check_drawn_maps
from affray.files.hash_marks import NAMING_KEYS, STAND_IN, lines_of, read_on, with_stand_ins
from affray.files.node import Node, Plain
from affray.refusal import Refused
from affray.words import key, quote

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # the quicker one needs PyYAML built with libyaml
_SYNTAX_ADVICE = (
    "Indent with spaces, not tabs; close every bracket; put a space after each colon and a # before a remark; "
    "and put quotes round text that holds : or #, or starts with a symbol."
)
# What pasting leaves behind. YAML's own words for these name no cause, and often a later line.
_SLIPS = {
    r"^ *\t\s*[^\s#]": "this line is indented with a tab. Indent with spaces, not tabs.",
    r"(^ *-?|:)\xa0": "this line has a no-break space, as pasted text often does. Type a plain space.",
    r"[{\[][^'\"]*(\b\d*d\{|[\w)!]\[\w)": "inside { } or [ ], put quotes round a formula that has faces or a label, "
    "as in {damage: '2d{0,1,2}'} or {damage: '2d6[fire]'}.",
    r"^[ -]*\w[\w ]*: +(if|unless|at once|choose|may)\b[^'\"{\[#]*:( |$)": "this line has a second colon. "
    "Start a new line after the first, and indent it.",
    r"^```": "this line of backticks is no part of YAML. Remove it, and the one at the end.",
}
_SAVE_AS = "Save it as plain text, with the UTF-8 encoding."
_TOO_DEEP = f"this is nested past the limit of {limits.NESTING} deep."


def read_file(path: Path, shown_as: str = "", wanted_at: str = "") -> Node:
    source = shown_as or str(path)
    return read_text(read_bytes(path, source, wanted_at), source)


def read_text(data: bytes | str, source: str = "") -> Node:
    text = data if isinstance(data, str) else decoded(data, source, _SAVE_AS)
    check_drawn_maps(text, source)
    try:
        return _Composer(text, source).document()
    except yaml.MarkedYAMLError as error:
        line, cause = _explained(error, text)
        raise Refused(cause, source and f"{source}, line {line}") from None
    except UnicodeError:
        raise Refused("a tag is garbled. Remove it, or put quotes round text that starts with !.", source) from None
    except yaml.reader.ReaderError as error:
        line = text.partition(chr(error.character))[0].count("\n") + 1
        raise Refused(f"this is not text ({error.reason}). {_SAVE_AS}", source and f"{source}, line {line}") from None


def read_flow(text: str, where: str) -> Node:
    """What a spreadsheet's cell holds in brackets. All of it is at that one place, and none is a comment."""
    try:
        return _CellComposer(text.replace("#", STAND_IN), where).document()
    except (yaml.YAMLError, UnicodeError):
        advice = "Close every bracket, and put a space after each colon, as in {name: pike, kind: melee, damage: 1d8}."
        raise Refused(f"{quote(text)} cannot be read. {advice}", where) from None


def _explained(error: Any, text: str) -> tuple[int, str]:
    """The line at fault, and what is wrong with it."""
    last, start = error.problem_mark.line + 1, error.context_mark
    if "nesting depth" in error.problem:
        return last, _TOO_DEEP
    for number, line in reversed(list(enumerate(text.splitlines()[:last], 1))[-2:]):
        for pattern, cause in _SLIPS.items():
            if re.search(pattern, line):
                return number, cause
    opened = f" ({error.context} from line {start.line + 1})" if start and start.line + 1 < last else ""
    return last, f"this is not YAML: {error.problem}{opened}. {_SYNTAX_ADVICE}"


class _Composer:
    def __init__(self, text: str, source: str) -> None:
        self._lines = lines_of(text)
        self._events: Iterator[Any] = yaml.parse("".join(with_stand_ins(self._lines)), Loader=_LOADER)
        self._source = source
        self._anchors: dict[str, tuple[Node, int, int]] = {}  # each with its size and its depth
        self._size = 0

    def where(self, mark: Any) -> str:
        return self._source and f"{self._source}, line {mark.line + 1}"

    def document(self) -> Node:
        starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
        documents = (self._node(next(self._events), 0)[0] for _ in starts)
        found = (document for document in documents if not document.empty)
        first, second = next(found, None), next(found, None)
        if first is None:
            raise Refused("the file is empty.", self._source)
        if second is not None:
            raise second.refuse("a second document starts here. Remove the '---' above it.")
        first.under = "the file"
        return first

    def _node(self, event: Any, depth: int, under: str = "") -> tuple[Node, int]:
        """The node that starts with this event, and how deep it goes. It is, or is listed, `under` a key."""
        where, size_before, height = self.where(event.start_mark), self._size, 0
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise Refused(f"*{event.anchor} needs an &{event.anchor} that ends above it.", where)
            node, size, height = self._anchors[event.anchor]
            self._grow(size, depth + height, where)
            return node, height
        if event.tag not in (None, "!", "tag:yaml.org,2002:str", "tag:yaml.org,2002:int"):
            raise Refused(f"the tag {quote(event.tag)} is not allowed. Remove it, or put the text in quotes.", where)
        self._grow(len(getattr(event, "value", "")) + 4, depth, where)
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, where, under)
        else:
            children: list[Node] = []
            unquoted, is_table = [], isinstance(event, yaml.MappingStartEvent)
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                if is_table:
                    under = key(children[-1].text or "") if len(children) % 2 else ""
                child, below = self._node(inner, depth + 1, under)
                children.append(child)
                unquoted.append(child if isinstance(inner, yaml.ScalarEvent) and not inner.style else Node())
                height = max(height, below + 1)
            if event.flow_style:
                _check_commas(unquoted, is_table)
            node = _table(where, children) if is_table else Node(where, items=children)
        if event.anchor:
            self._anchors[event.anchor] = node, self._size - size_before, height
        return node, height

    def _scalar(self, event: Any, where: str, under: str) -> Node:
        text = "" if event.value == "~" and not event.style else event.value.replace(STAND_IN, "#")
        if event.style or under not in NAMING_KEYS or not (text or under == "name"):
            return Node(where, text)
        end = event.end_mark
        name = read_on(text, self._lines[end.line], end.column, self.where(end))
        return Node(where, name, may_end_in_comment=name != text.strip())

    def _grow(self, size: int, depth: int, where: str) -> None:
        self._size += size
        if self._size > limits.EXPANDED_BYTES:
            raise Refused("with its aliases written out, the file is far past the limit of 1 MB.", where)
        if depth > limits.NESTING:
            raise Refused(_TOO_DEEP, where)


class _CellComposer(_Composer):
    def where(self, mark: Any) -> str:
        return self._source

    def _node(self, event: Any, depth: int, under: str = "") -> tuple[Node, int]:
        if isinstance(event, yaml.AliasEvent):  # each of many cells could expand to the limit of a whole file
            raise Refused(f"a cell cannot use an alias. Write *{event.anchor} out.", self._source)
        return super()._node(event, depth)


def _check_commas(unquoted: list[Node], is_table: bool) -> None:
    """In { } or [ ], YAML ends a value at any comma. In a table, what follows becomes a key with no value."""
    pieces: list[Node] = []
    depth = 0
    for at in range(is_table, len(unquoted), 1 + is_table):
        goes_on = depth > 0 and (not is_table or unquoted[at].empty)
        piece = unquoted[at - (goes_on and is_table)]
        if not goes_on or piece.text is None:
            pieces, depth = [], 0
        pieces.append(piece)
        depth += (piece.text or "").count("(") - (piece.text or "").count(")")
        if len(pieces) > 1 and depth <= 0:
            whole = quote(", ".join(each.text or "" for each in pieces))
            raise pieces[0].refuse(f"inside {{ }} or [ ], YAML cuts {whole} at its comma. Put the formula in quotes.")


def _table(where: str, children: list[Node]) -> Node:
    pairs = list(zip(children[::2], children[1::2], strict=True))
    merged = [table for name, value in pairs if name.text == "<<" for table in value.each()]
    return Node(where, pairs=[pair for pair in pairs if pair[0].text != "<<"], merged=merged)


class _Writer(yaml.SafeDumper):
    """Puts no quotes round 5 or no, since these files read every scalar as text anyway."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]


_Writer.add_implicit_resolver("tag:yaml.org,2002:null", re.compile("~$"), ["~"])  # the one scalar that needs its quotes


def write_text(plain: Plain, one_line: bool = False) -> str:
    flowing, width = (True, limits.FILE_BYTES) if one_line else (None, 110)
    return yaml.dump(
        plain, Dumper=_Writer, sort_keys=False, default_flow_style=flowing, allow_unicode=True, width=width
    )
