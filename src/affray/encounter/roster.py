"""Turns a spreadsheet into the nodes that a list of sheets in YAML would give."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from affray import limits
from affray.files.csv_file import MONTH, TOTAL, read_csv, unmarked
from affray.files.disk import decoded
from affray.files.grid import ERROR, Cell, Line, cell_name, is_header
from affray.files.node import Node, Vocabulary
from affray.files.yaml_file import read_flow
from affray.refusal import Refused
from affray.rules.model import POOLS, RuleSet
from affray.words import fold, key, listing, quote

_TEXTS, _WORKBOOKS = (".csv", ".tsv"), (".xlsx", ".ods")
SUFFIXES = (*_TEXTS, *_WORKBOOKS)
SIDE = "side"
FREE_TEXT = (SIDE, "name", "notes", "holding")  # columns whose cells are taken as they are
_ERROR = re.compile(r"#(N/A|[A-Z][A-Z/0_]+[!?])|Err:\d{3}")
_DATE = re.compile(
    rf"\d+([/.-]) ?\d+\1 ?\d+.*|\d+[.-] ?[^\W\d]{{3,4}}\.?|[\d ./-]*+({MONTH})[\d ,./-]+|\d+ ({MONTH})", re.I
)
Listed = tuple[Node | None, Node]  # a row's side, if there is such a column, and its sheet


def is_roster(name: str) -> bool:
    return PurePath(name).suffix.lower() in SUFFIXES


def lists(rules: RuleSet) -> tuple[str, ...]:
    return ("gear", "actions", "traits", *rules.lists)


def read_roster(rules: RuleSet, data: bytes, source: str, side: str) -> list[Listed]:
    """`source` is the file's name, which gives its format. `side` chooses among worksheets.

    What there is to say of a roster that is accepted goes to `affray.files.notices`, where a caller can collect it.
    """
    if not is_roster(source):
        raise Refused(f"a roster is a {listing(SUFFIXES)} file. Save it as one of those.", source)
    if source.lower().endswith(_TEXTS):
        lines = read_csv(decoded(data, source, "Save it as CSV UTF-8, or as .xlsx or .ods."), source)
    else:
        source, lines = _worksheet(data, source, side)
    columns = _columns(rules, lines, source)
    listed: list[Listed] = []
    for line in lines:
        if len(listed) == limits.FIGHTERS:
            raise Refused(f"this is past the limit of {limits.FIGHTERS:,} fighters.", f"{source}, row {line[0]}")
        listed.append(_fighter(rules, columns, line, source))
    if not listed:
        raise Refused("there are no fighters under the header. Give each a row.", source)
    return listed


def _worksheet(data: bytes, source: str, side: str) -> tuple[str, Iterator[Line]]:
    from affray.files.workbook import read_workbook  # here, so that other fights need not wait for calamine

    sheets = read_workbook(data, source)
    rosters = [name for name, lines in sheets.items() if any(map(_is_header, lines))]
    names = [name for name in sheets if fold(name) == fold(side) and sheets[name]] or rosters or list(sheets)[:1]
    if len(names) > 1:
        cause = f"the worksheets {listing(map(quote, names), 'and')} each hold a roster."
        raise Refused(f"{cause} Name the one for this side {quote(side)}, or name the side after it.", source)
    if not names:
        raise Refused("every worksheet is hidden. Show the one with the roster.", source)
    return f"{source}, sheet {quote(names[0])}" if len(sheets) > 1 else source, iter(sheets[names[0]])


def _is_header(line: Line) -> bool:
    return is_header(cell.text for cell in line[1].values())


def _place(source: str, row: int, column: int) -> str:
    return f"{source}, cell {cell_name(row, column)}"


def _columns(rules: RuleSet, lines: Iterator[Line], source: str) -> dict[int, str]:
    """Takes the lines down to the header, and gives each column's key."""
    known = Vocabulary("column", [*rules.sheet_keys.words, SIDE], rules.spellings)
    nearest: Line = (0, {})
    for line in lines:
        if _is_header(line):
            return _keys(known, line, source)
        if not nearest[0] and len(line[1]) > 1 and any(key(cell.text) in known.spellings for cell in line[1].values()):
            nearest = line
    advice = "A roster needs a header row with the columns 'name' and 'hp', and under it a row for each fighter."
    try:
        _keys(known, nearest, source)
    except Refused as refusal:
        raise Refused(f"{refusal.cause} {advice}", refusal.where) from None
    raise Refused(f"no header was found. {advice}", source)


def _keys(known: Vocabulary, header: Line, source: str) -> dict[int, str]:
    columns: dict[str, int] = {}
    for column, cell in header[1].items():
        node = Node(_place(source, header[0], column), cell.text, under="a header")
        if cell.fault and not cell.text:
            raise node.refuse(cell.fault)
        if (word := node.choice(known)) in columns:
            first = cell_name(header[0], columns[word])
            raise node.refuse(f"the column {quote(cell.text)} is given twice: {first} is the same. Keep one.")
        columns[word] = column
    return {column: word for word, column in columns.items()}


def _fighter(rules: RuleSet, columns: dict[int, str], line: Line, source: str) -> Listed:
    (row, cells), given = line, {}
    for column, cell in cells.items():
        where = _place(source, row, column)
        if column not in columns:
            advice = "Give the column one, or empty it. In a CSV, a cell that holds commas needs quotes round it."
            raise Refused(f"{quote(cell.text)} is under no header. {advice}", where)
        given[columns[column]] = _value(rules, columns[column], cell, where)
    for column, word in columns.items():
        if word in (SIDE, "name", "hp") and word not in given:
            cause = f"a fighter needs '{word}', and this cell is empty. Fill it in, or delete the row."
            raise Refused(cause, _place(source, row, column))
    side = given.pop(SIDE, None)
    return side, Node(f"{source}, row {row}", pairs=[(Node(node.where, word), node) for word, node in given.items()])


def _value(rules: RuleSet, word: str, cell: Cell, where: str) -> Node:
    if cell.fault or _ERROR.fullmatch(cell.text):
        raise Refused(cell.fault or ERROR, where)
    if word == "name" and re.fullmatch(TOTAL, cell.text, re.I):
        raise Refused(f"this looks like a row of totals. Delete it, or for a fighter type '{cell.text}.", where)
    text = unmarked(cell.text)
    if (cell.is_date and word != "notes") or (word in POOLS and _DATE.fullmatch(text)):
        advice = "Type it again with an apostrophe first, as in '5/8, or format the column as text."
        raise Refused(f"the spreadsheet has turned this {word} into a date, {quote(text)}. {advice}", where)
    if word in FREE_TEXT:
        return Node(where, text)
    if word == "tactic" and ":" in text:
        return read_flow(text if text.startswith("{") else f"{{{text}}}", where)
    if text.startswith("[") or (word in lists(rules) and "{" in text):
        return read_flow(text if text.startswith("[") else f"[{text}]", where)
    if word in lists(rules) or word == "at":
        return Node(where, text.replace("\n", ", "))
    return Node(where, re.sub(r"^([+-]?\d+),00?$", r"\1", text))
