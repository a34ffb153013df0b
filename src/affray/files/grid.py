"""Rows of cells, as the readers of CSV and of workbooks both give them, and the table of fighters among them."""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile
from typing import NamedTuple

from affray.words import key

ERROR = "this cell shows an error. Mend its formula, or type the value."


class Cell(NamedTuple):
    text: str
    is_date: bool = False
    fault: str = ""  # why its text cannot be trusted


Line = tuple[int, dict[int, Cell]]  # a row's number, and its cells that are not empty. Both count from 1.


class Table(NamedTuple):
    """A header and the records after it. These are rows, or in a table that is `turned`, columns."""

    source: str
    header: Line
    records: Sequence[Line]
    turned: bool = False

    @property
    def record(self) -> str:
        return "column" if self.turned else "row"

    @property
    def field(self) -> str:
        return "row" if self.turned else "column"

    def cell_name(self, record: int, field: int) -> str:
        return cell_name(field, record) if self.turned else cell_name(record, field)

    def cell_at(self, record: int, field: int) -> str:
        return f"{self.source}, cell {self.cell_name(record, field)}"

    def record_at(self, record: int) -> str:
        return f"{self.source}, {self.record} {_letters(record) if self.turned else record}"


def cell_name(row: int, column: int) -> str:
    return f"{_letters(column)}{row}"


def _letters(column: int) -> str:
    letters = ""
    while column:
        column, last = divmod(column - 1, 26)
        letters = chr(ord("A") + last) + letters
    return letters


def heading(text: str) -> str:
    """The form in which headers are compared. Current HP is `hp`, and HP (max.) is `maxhp`."""
    form = re.sub(r"\W", "", key(text)).replace("hitpoints", "hp").replace("maximum", "max")
    pool = re.fullmatch(r"(max|current)?([hm]p)(max|current|now)?", form)
    return "max" * ("max" in pool.groups()) + pool[2] if pool else form


def is_header(texts: Iterable[str]) -> bool:
    forms = set(map(heading, set(texts)))
    return "name" in forms and not forms.isdisjoint(("hp", "maxhp"))


def find_table(lines: Sequence[Line], source: str) -> Table | None:
    for turned in (False, True):
        lines = _turned(lines) if turned else lines
        for at, (_, cells) in enumerate(lines):
            if len(cells) > 1 and is_header(cell.text for cell in cells.values()):
                return Table(source, lines[at], lines[at + 1 :], turned)
    return None


def _turned(lines: Sequence[Line]) -> list[Line]:
    columns: dict[int, dict[int, Cell]] = {}
    for row, cells in dropwhile(lambda line: len(line[1]) == 1, lines):  # titles
        for column, cell in cells.items():
            columns.setdefault(column, {})[row] = cell
    return sorted(columns.items())
