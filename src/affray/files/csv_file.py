"""Reads CSV as spreadsheets save it, and writes CSV in which they take no text for a formula, a number or a date."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from affray.files import grid
from affray.files.summary_labels import read_label
from affray.refusal import Refused
from affray.words import printable

Cell = str | int | float | None
_DELIMITERS = ",;\t|"
_MONTHS = "january february march april may june july august september october november december"
MONTH = "|".join([*_MONTHS.split(), "sept", *(month[:3] for month in _MONTHS.split())])
_NUMBER = rf"(?=\D*+\d)(?:[\d.,:/%$€£ ()-]|{MONTH}|[ap]m|(?<=\d)(?:e\+?|t))++"  # or a date, or a time
# An apostrophe is marked too, so that the mark can be told from a text's own.
_MISREAD = re.compile(rf"\s*+([=+\-@'#]|err:\d|(true|false|{_NUMBER})\s*$)", re.IGNORECASE)


def as_text(text: str) -> str:
    """A leading apostrophe is the mark of text in every spreadsheet. Quotes alone do not stop a formula."""
    text = re.sub(r"[^\n\t]+", lambda run: printable(run[0]), text)
    return f"'{text}" if _MISREAD.match(unicodedata.normalize("NFKC", text)) else text


def unmarked(text: str, is_name: bool = False) -> str:
    """Without the mark of text, or of a name that is no summary. The apostrophe of 'Tis is neither, and stays."""
    if not text.startswith("'"):
        return text
    label = read_label(text[1:])
    return text[1:] if as_text(text[1:]) == text or label.is_plain or (is_name and label.figure) else text


def csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    """With a byte order mark, without which Excel misreads UTF-8. Text is quoted, in case ; is taken to part cells."""
    writer = csv.writer(file := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    names = None
    for number, row in enumerate(map(list, rows)):
        names = row.index("name") if number == 0 and "name" in row else names
        writer.writerow(_marked(cell, at == names) if isinstance(cell, str) else cell for at, cell in enumerate(row))
    return file.getvalue().encode("utf-8-sig")


def _marked(text: str, is_name: bool) -> str:
    marked = as_text(text)
    return f"'{text}" if is_name and marked == text and read_label(text).needs_mark else marked


def read_csv(text: str, source: str) -> tuple[list[grid.Line], str]:
    """The rows, and what parts their cells."""
    text = re.sub(r"\r\n?", "\n", text)
    if stated := re.match(r'"?sep=([^\w"\n ])"?[,;\t ]*\n', text, re.IGNORECASE):
        text = text[stated.end() :]  # Excel does not count it as a row
    delimiter = stated[1] if stated else _delimiter(text)
    # The csv module can skip the padding before a quoted cell, but not that after it.
    text = re.sub(rf'(?m)((?:^|{re.escape(delimiter)}) *+"(?:[^"]|"")*+") *', r"\1", text)
    number, lines = 0, []
    try:
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        for number, row in enumerate(rows, 1):
            if cells := {column: grid.Cell(cell.strip()) for column, cell in enumerate(row, 1) if cell.strip()}:
                lines.append((number, cells))
    except csv.Error as error:
        cause = f'this is not CSV ({error}). Close each quote, and write a quote inside a cell twice: "".'
        raise Refused(cause, f"{source}, row {number + 1}") from None
    return lines, delimiter


def _delimiter(text: str) -> str:
    """That of the header, since a title or a list of gear may hold any."""
    named = []
    for line in io.StringIO(text):
        for delimiter in (each for each in _DELIMITERS if each in line):
            cells = line.replace('"', "").split(delimiter)
            if grid.is_header(cells):
                return delimiter
            if {"name", *grid.HP_HEADINGS} & set(map(grid.heading, set(cells))):  # where a fighter is a column
                named.append(delimiter)
    return named[0] if named else max(_DELIMITERS, key=text.count)
