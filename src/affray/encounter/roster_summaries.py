"""Finds the rows of a roster that sum up others. It takes both the label and the numbers to leave one out.

The numbers agree if the row's HP, or most of its figures, are the sum or the mean of the fighters above it: all, those
of its side, or those since the last such row. A first row is compared with those below. With agreeing numbers, `Total`
and `Average` are left out, `Total Eclipse` is refused and `Average Fighter` is kept with a notice. Otherwise `Total` is
refused and the rest are fighters. `Min` and `Max` must agree in every figure, and are left out only beside another
summary.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from affray.files.grid import Table
from affray.files.notices import notify
from affray.files.summary_labels import EXTREMES, Label, read_label
from affray.refusal import Refused
from affray.words import listing, quote

_MARK_IT = "For a fighter so named, put an apostrophe first, or in a spreadsheet two."
Labels = dict[int, str]  # by the number of the row
_Verdict = Literal["fighter", "likely a fighter", "either", "summary"]


class Row(NamedTuple):
    number: int
    label: str
    side: str
    numbers: dict[int, Decimal]  # by column
    hp: int | None  # the column that holds it, or where sheets need none, the first number
    copies: Decimal | int


@dataclass
class _Column:
    least: Decimal
    most: Decimal
    rows: int = 0
    total: Decimal = Decimal(0)
    copies: Decimal = Decimal(0)
    total_of_copies: Decimal = Decimal(0)

    def comes_to(self, figure: str, value: Decimal) -> bool:
        if figure in EXTREMES:
            return value == (self.least if figure == "least" else self.most)
        if figure == "median":
            return self.least <= value <= self.most
        last_digit = Decimal(10) ** int(value.as_tuple().exponent)  # a mean may be rounded either way
        pairs = (self.total, self.rows), (self.total_of_copies, self.copies)
        is_mean = any(count and abs(total / count - value) < last_digit for total, count in pairs)
        return (figure != "sum" and is_mean) or (figure != "mean" and value in (self.total, self.total_of_copies))


class _Tally:
    """The numbers of some fighters, column by column."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.rows = 0
        self._columns: dict[int, _Column] = {}
        for row in rows:
            self.add(row)

    def add(self, row: Row) -> None:
        self.rows += 1
        for field, value in row.numbers.items():
            column = self._columns.setdefault(field, _Column(value, value))
            column.least, column.most = min(column.least, value), max(column.most, value)
            column.rows += 1
            column.total += value
            column.copies += row.copies
            column.total_of_copies += value * row.copies

    def agreeing(self, figure: str, row: Row) -> set[int]:
        """The columns in which the row has that figure of these fighters."""
        shared = row.numbers.keys() & self._columns.keys()
        return {field for field in shared if self._columns[field].comes_to(figure, row.numbers[field])}

    def gives(self, figure: str, row: Row) -> bool:
        """In HP or in most columns, since a row of totals may hold an average too. An extreme is in all."""
        agreeing = self.agreeing(figure, row)
        if figure in EXTREMES:
            differ = any(self._columns[field].least < self._columns[field].most for field in agreeing)
            return differ and agreeing == row.numbers.keys()
        return row.hp in agreeing or 2 * len(agreeing) > len(row.numbers)


def find_summaries(rows: Sequence[Row], table: Table) -> tuple[Labels, Labels]:
    """The rows to leave out, and those that stay although they could be summaries."""
    labels = [read_label("" if row.label.startswith("'") else row.label) for row in rows]
    rest = _Tally(row for row, label in zip(rows, labels, strict=True) if not label.is_plain)
    above, block, sides = _Tally(), _Tally(), defaultdict[str, _Tally](_Tally)
    summaries: Labels = {}
    doubts: Labels = {}

    def adds_up(at: int) -> bool:
        """As a summary of all above it, of those since the last summary, of its side, or at the top, of all below."""
        tallies = (above, block, sides[rows[at].side]) if above.rows or not labels[at].is_plain else (rest,)
        figure = "group" if labels[at] == Label("mean", is_plain=True) else labels[at].figure
        return any(tally.gives(figure, rows[at]) for tally in tallies)

    for at, (row, label) in enumerate(zip(rows, labels, strict=True)):
        follows_summary, is_last = at > 0 and rows[at - 1].number in summaries, at + 1 == len(rows)
        verdict: _Verdict = "fighter"
        if label.figure in EXTREMES:
            if label.is_plain and adds_up(at):  # Max is a name too, so it takes another summary beside it
                has_company = follows_summary or (not is_last and labels[at + 1].is_plain and adds_up(at + 1))
                verdict = "summary" if has_company else "likely a fighter"
        elif label.figure:
            verdict = _weigh(row, label, adds_up(at), above.rows)
        elif is_last and _is_sum_throughout(above, row):
            verdict = "likely a fighter"
        if verdict == "either":
            cause = f"{quote(row.label)} could be a total or a fighter. For a total, delete the {table.record}."
            raise Refused(f"{cause} {_MARK_IT}", table.record_at(row.number))
        if verdict == "summary":
            summaries[row.number] = row.label
            continue
        if verdict == "likely a fighter":
            doubts[row.number] = row.label
        block = _Tally() if follows_summary else block
        for tally in (above, block, sides[row.side]):
            tally.add(row)
    return summaries, doubts


def _weigh(row: Row, label: Label, adds_up: bool, rows_above: int) -> _Verdict:
    """A sheet is often called Average something, and made to be so. Hardly any is called Total."""
    cannot_fight = row.hp is None or row.numbers[row.hp] % 1 != 0
    if adds_up and (label.is_plain or cannot_fight):
        return "summary"
    if label.is_plain and cannot_fight and label.figure != "group":  # a group's name alone may head another side
        return "summary"
    has_evidence = label.is_plain or (adds_up and rows_above > 1)
    if label.figure == "sum":
        return "either" if has_evidence else "likely a fighter"
    return "likely a fighter" if has_evidence else "fighter"


def _is_sum_throughout(above: _Tally, row: Row) -> bool:
    """Whatever its label. One number that is the sum of two is too common to tell of."""
    figures = sum(value != 0 for value in row.numbers.values())
    is_telling = above.rows > 1 and (figures > 1 or above.rows > 2) and not row.label.startswith("'")
    return is_telling and above.agreeing("sum", row) == row.numbers.keys()


def tell_of_summaries(summaries: Labels, doubts: Labels, table: Table) -> None:
    if summaries:
        labels = listing(map(quote, dict.fromkeys(summaries.values())), "and")
        notify(f"{labels} seemed to sum up the others, and got no place in the fight. {_MARK_IT}", table.source)
    for number, label in doubts.items():
        advice = f"If it only sums up the others, delete the {table.record}."
        notify(f"{quote(label)} was read as a fighter. {advice}", table.record_at(number))
