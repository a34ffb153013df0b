"""Turns a spreadsheet into the nodes that a list of sheets in YAML would give."""

from collections.abc import Collection, Iterator
from typing import NoReturn

from affray import limits
from affray.encounter.arrival import check_form
from affray.encounter.roster_cells import is_nothing, number_in, read_cell, with_maximum
from affray.encounter.roster_columns import SIDE, header_words, key_of, maxima, read_columns, table_in
from affray.encounter.roster_summaries import Row, find_summaries, tell_of_summaries
from affray.encounter.roster_worksheets import choose_worksheet
from affray.files.csv_file import read_csv, unmarked
from affray.files.disk import decode
from affray.files.endings import ROSTERS, WORKBOOKS, is_roster
from affray.files.grid import Cell, Line
from affray.files.node import Node
from affray.files.notices import notify
from affray.refusal import Refused
from affray.rules.creatures import LIKE
from affray.rules.model import RuleSet
from affray.rules.pronouns import read_pronouns
from affray.words import fold, listing, quote

_SAVE_AS = "Save it as CSV UTF-8, or as .xlsx or .ods."
Listed = tuple[Node | None, Node]  # a row's side, if there is such a column, and its sheet


def read_roster(rules: RuleSet, data: bytes, source: str, side: str, sides: Collection[str] = ()) -> list[Listed]:
    """`source` is the file's name, which gives its format. `side`, one of the `sides`, chooses among worksheets.

    What there is to say of a roster that is accepted goes to `affray.files.notices`, where a caller can collect it.
    """
    if not is_roster(source):
        raise Refused(f"a roster is a {listing(ROSTERS)} file. Save it as one of those.", source)
    if source.lower().endswith(WORKBOOKS):
        from affray.files.workbook import read_workbook  # here, so that other fights need not wait for calamine

        sheets = read_workbook(data, source)
        name = choose_worksheet(rules, sheets, source, side, sides)
        return _Roster(rules, sheets[name], f"{source}, sheet {quote(name)}" if len(sheets) > 1 else source).fighters()
    read = decode(data, source, _SAVE_AS)
    lines, delimiter = read_csv(read.text, source)
    roster = _Roster(rules, lines, source, decimal_comma=delimiter == ";")
    read.show_reading(source, _SAVE_AS, map(roster.label, roster.table.records))
    return roster.fighters()


class _Roster:
    def __init__(self, rules: RuleSet, lines: list[Line], source: str, decimal_comma: bool = False) -> None:
        self._rules = rules
        self._decimal_comma = decimal_comma
        self.table = table_in(rules, lines, source) or _no_header(rules, lines, source)
        self._columns = read_columns(rules, self.table)
        self._remarks: dict[str, tuple[str, str]] = {}  # by column, the first cell that became a note, and why
        self._fields = {word: field for field, word in self._columns.keys.items()}

    def label(self, record: Line) -> str:
        """Its name, or else its first cell."""
        return record[1].get(self._fields["name"], next(iter(record[1].values()))).text

    def fighters(self) -> list[Listed]:
        table, records = self.table, list(self._records())
        # No roster has more summaries than fighters, so the rows after that many are only there to be refused.
        summaries, doubts = find_summaries([self._row(record) for record in records[: 2 * limits.FIGHTERS]], table)
        kept = [record for record in records if record[0] not in summaries]
        if not kept:
            raise Refused(f"there are no fighters after the header. Give each a {table.record}.", table.source)
        if len(kept) > limits.FIGHTERS:
            cause = f"this is past the limit of {limits.FIGHTERS:,} fighters."
            raise Refused(cause, table.record_at(kept[limits.FIGHTERS][0]))
        noted = [self._columns.notes[field] for _, cells in kept for field in cells if field in self._columns.notes]
        if sum(map(len, noted)) > limits.EXPANDED_BYTES:
            raise Refused("with their headers written out, the notes are far past the limit of 1 MB.", table.source)
        listed = [self._fighter(record) for record in kept]
        if noted:
            headers = listing(map(quote, dict.fromkeys(noted)), "and")
            notify(f"the rules do not know {headers}, so what is given there is kept as notes.", table.source)
        for word, (where, cause) in self._remarks.items():
            notify(f"this is kept as a note, as is any other that cannot be read under {quote(word)}: {cause}", where)
        # Where sheets need no HP, a remark under the table would pass for a fighter.
        bare = [record for record in kept if len(record[1]) == 1 < len(table.header[1]) and record[0] not in doubts]
        if bare:
            names = listing((quote(self.label(record)) for record in bare), "and")
            notify(f"a name alone was read as a fighter: {names}. If it is a remark, delete it.", table.source)
        tell_of_summaries(summaries, doubts, table)
        return listed

    def _records(self) -> Iterator[Line]:
        """Without the cells that stand for nothing, and without the header where it is repeated."""
        words = self._columns.keys
        for number, cells in self.table.records:
            given = {at: cell for at, cell in cells.items() if not is_nothing(self._rules, words.get(at, ""), cell)}
            if given and cells != self.table.header[1]:
                yield number, given

    def _row(self, record: Line) -> Row:
        (number, cells), fields = record, self._fields
        read = {field: number_in(cell, self._decimal_comma) for field, cell in cells.items() if field != fields["name"]}
        numbers = {field: value for field, value in read.items() if value is not None}
        hp = next((fields[word] for word in ("hp", "max hp") if fields.get(word) in numbers), None)
        if not self._rules.needs_hp and hp is None:
            hp = next((field for field in numbers if field in self._columns.keys), None)
        side = fold(cells.get(fields.get(SIDE, 0), Cell("")).text)
        return Row(number, self.label(record), side, numbers, hp, numbers.get(fields.get("count", 0), 1))

    def _fighter(self, record: Line) -> Listed:
        (number, cells), table, columns = record, self.table, self._columns
        given, notes = {}, []
        for field, cell in cells.items():
            where = table.cell_at(number, field)
            if field in columns.keys and self._is_remark(columns.keys[field], cell, where):
                notes.append(f"{' '.join(table.header[1][field].text.split()).rstrip(':')}: {unmarked(cell.text)}")
            elif field in columns.keys:
                word = columns.keys[field]
                given[word] = read_cell(self._rules, word, cell, where, self._decimal_comma)
                given[word].under = quote(word)
            elif field not in columns.notes:
                advice = f"Give the {table.field} one, or empty it. In a CSV, a cell that holds commas needs quotes."
                raise Refused(f"{quote(cell.text)} is under no header. {advice}", where)
            elif cell.text:
                notes.append(f"{columns.notes[field]}: {unmarked(cell.text)}")
        if notes:
            own = [given["notes"].word("text")] if "notes" in given else []
            given["notes"] = Node(table.record_at(number), "; ".join([*own, *notes]))
        for pool, maximum in maxima(self._rules).items():
            if maximum in given:
                given[pool] = with_maximum(self._rules.all_pools[pool], given.get(pool), given.pop(maximum))
        needed = [(SIDE, SIDE), ("name", "name"), *[("hp", "hp"), ("max hp", "hp")] * self._rules.needs_hp]
        is_copy = LIKE in given and LIKE not in self._rules.sheet_keys.spellings
        for column, word in needed[:1] if is_copy else needed:
            if column in self._fields and word not in given:
                cause = f"a fighter needs '{word}', and this cell is empty. Fill it in, or delete the {table.record}."
                raise Refused(cause, table.cell_at(number, self._fields[column]))
        side = given.pop(SIDE, None)
        return side, Node(
            table.record_at(number), pairs=[(Node(node.where, word), node) for word, node in given.items()]
        )

    def _is_remark(self, word: str, cell: Cell, where: str) -> bool:
        """A column such as Status may be the GM's own, with words that mean nothing to the rules."""
        state = next((each for each, own in self._rules.state_keys.items() if own == word), None)
        try:
            if state:
                check_form(self._rules, state, read_cell(self._rules, word, cell, where, self._decimal_comma))
            elif word == "pronouns" and word in self._rules.further_keys:
                read_pronouns(read_cell(self._rules, word, cell, where, self._decimal_comma))
        except Refused as refusal:
            self._remarks.setdefault(word, (where, refusal.cause))
            return True
        return False


def _no_header(rules: RuleSet, lines: list[Line], source: str) -> NoReturn:
    """Points to the row that comes nearest to being one."""
    advice = f"A roster needs a header with {header_words(rules)}, along a row or down a column."
    for number, cells in lines:
        words = {key_of(rules, cell.text) for cell in cells.values()}
        if len(cells) > 1 and words != {None}:
            lacking = "'name'" if "name" not in words else "'hp'" if rules.needs_hp else "other key"
            has = listing((quote(cell.text) for cell in cells.values()), "and")
            raise Refused(f"this has {has}, but no {lacking}. {advice}", f"{source}, row {number}")
    raise Refused(f"no header was found. {advice}", source)
