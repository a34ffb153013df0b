"""Turns one cell of a roster into the node that YAML would give."""

import re
from dataclasses import replace
from decimal import Decimal

from affray.dice.formula import Number
from affray.encounter.roster_columns import SIDE, maxima
from affray.files.csv_file import MONTH, unmarked
from affray.files.grid import ERROR, Cell
from affray.files.node import Node
from affray.files.yaml_file import read_flow
from affray.refusal import Refused
from affray.rules.model import LISTS, Pool, RuleSet
from affray.rules.rolled import read_rolled
from affray.rules.sheets import read_pool
from affray.words import quote

FREE_TEXT = (SIDE, "name", "notes", "holding")  # columns whose cells are taken as they are
_ERROR = re.compile(r"#(N/A|[A-Z][A-Z/0_]+[!?])|Err:\d{3}")
_DATE = re.compile(
    rf"\d+([/.-]) ?\d+\1 ?\d+.*|\d+[.-] ?[^\W\d]{{3,4}}\.?|[\d ./-]*+({MONTH})[\d ,./-]+|\d+ ({MONTH})", re.I
)
_NARROW = {code: code - 0xFEE0 for code in range(0xFF0B, 0xFF1A)}  # digits and signs, as Asian keyboards type them
_DASH = re.compile("[-\u2010-\u2015\u2212]{1,3}")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([,.'\u2019\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]00?)?")


def lists(rules: RuleSet) -> tuple[str, ...]:
    return (*LISTS, *rules.lists, rules.state_keys["conditions"])


def _tables(rules: RuleSet) -> tuple[str, ...]:
    return "answers", rules.state_keys["used"], rules.state_keys["left"]


def is_nothing(rules: RuleSet, word: str, cell: Cell) -> bool:
    """What people type in a cell so as not to leave it empty. None can be a name, or a word of the rules."""
    is_none = cell.text.lower() in ("none", "n/a") and word not in (*FREE_TEXT, *rules.lists)
    return not cell.fault and (is_none or bool(_DASH.fullmatch(cell.text)))


def read_cell(rules: RuleSet, word: str, cell: Cell, where: str, decimal_comma: bool) -> Node:
    if cell.fault or _ERROR.fullmatch(cell.text):
        raise Refused(cell.fault or ERROR, where)
    text = unmarked(cell.text, is_name=word == "name")
    if word in FREE_TEXT and (word == "notes" or not cell.is_date):
        return Node(where, text)
    halves = text.translate(_NARROW).split("/", 1)
    number = "/".join(_plain_number(half.strip(), decimal_comma) for half in halves)
    if cell.is_date or (_DATE.fullmatch(number) and word in (*rules.sheet_pools, *maxima(rules).values())):
        advice = "Type it again with an apostrophe first, as in '5/8, or format the column as text."
        raise Refused(f"the spreadsheet has turned this {word} into a date, {quote(text)}. {advice}", where)
    if word == "tactic" and not re.match(r"[\[{]|\w+\s*:", text):
        return Node(where, text)
    is_table = word == "tactic" or (word in _tables(rules) and ":" in text)
    if is_table and not text.startswith("["):
        return read_flow(text if text.startswith("{") else f"{{{_with_commas(text)}}}", where)
    if text.startswith("[") or (word in lists(rules) and "{" in text):
        return read_flow(text if text.startswith("[") else f"[{_with_commas(text)}]", where)
    if word in lists(rules) or word == "at":
        return Node(where, _with_commas(text).strip(", "))
    if grouped := next(filter(None, map(_GROUPED.fullmatch, number.split("/"))), None):
        advice = "Write a whole number with digits alone, as in 1200."
        raise Refused(f"in {quote(text)}, the {quote(grouped[2])} could mark decimals or thousands. {advice}", where)
    return Node(where, number)


def number_in(cell: Cell, decimal_comma: bool) -> Decimal | None:
    """Whole or not, and of 5/8 the 5."""
    text = _plain_number(cell.text.lstrip("'").translate(_NARROW).partition("/")[0].strip(), decimal_comma)
    return Decimal(text.replace(",", ".")) if re.fullmatch(r"[+-]?[0-9]{1,15}([.,][0-9]{1,20})?", text) else None


def with_maximum(pool: Pool, now: Node | None, most: Node) -> Node:
    """The cells under HP and Max HP as one value. Of a pool that does not start full, one number is only the start."""
    if read_rolled(most, 0):
        if now is not None and now.text != most.text:
            raise now.refuse("the maximum is dice, so nothing can be left of it yet. Empty this cell.")
        return most
    maximum = read_pool(most, 0)[1]
    if now is None:
        if pool.start is None:
            return most
        if not isinstance(start := pool.start.formula, Number):
            raise most.refuse(f"this needs the {pool.label} that the fighter starts with too. Fill that in.")
        now = replace(most, text=str(max(0, min(start.value, maximum))))
    left, own = read_pool(now, 0)
    if left > maximum or ("/" in now.word() and own != maximum):
        raise now.refuse(f"{quote(now.word())} does not fit the maximum of {maximum:,}. Change one of them.")
    return replace(now, text=str(maximum) if left == maximum and not pool.start else f"{left}/{maximum}")


def _with_commas(text: str) -> str:
    """In place of the semicolons and line ends between entries. Within an entry, they may come between steps."""
    depth, pieces = 0, re.split(r"""("[^"]*"|[{}]|[,;\n][,;\s]*)""", text)
    for at in range(1, len(pieces), 2):
        depth += (pieces[at] == "{") - (pieces[at] == "}")
        if depth <= 0 and pieces[at][0] in ",;\n":
            pieces[at] = ", "
    return "".join(pieces)


def _plain_number(text: str, decimal_comma: bool) -> str:
    """Numbers are whole, so 1,200 can only be thousands. Where commas may mark decimals, 1,000 could be 1."""
    if grouped := _GROUPED.fullmatch(text):
        digits, mark = grouped[1], grouped[2]
        could_be_small = mark in ",." and digits.count(mark) == 1
        if not could_be_small or (not digits.endswith("000") if decimal_comma else mark == ","):
            return digits.replace(mark, "")
    return re.sub(r"^([+-]?\d+),00?$", r"\1", text)
