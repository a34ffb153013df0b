"""Chooses the worksheet that holds a side's roster, and refuses rather than give the side another's."""

from collections.abc import Collection

from affray.encounter.roster_columns import MAXIMA, SIDE, column_keys, key_of
from affray.files.grid import Line, find_table
from affray.files.notices import notify
from affray.refusal import Refused
from affray.rules.model import RuleSet
from affray.words import fold, listing, quote


def choose_worksheet(
    rules: RuleSet, sheets: dict[str, list[Line]], source: str, side: str, sides: Collection[str]
) -> str:
    if not sheets:
        raise Refused("every worksheet is hidden. Show the one with the roster.", source)
    filled = [name for name in sheets if sheets[name]]
    if own := [name for name in filled if fold(name) == fold(side)]:
        return own[0]
    if len(sheets) == 1 or not filled:
        return next(iter(sheets))
    free = [name for name in filled if fold(name) not in map(fold, sides) or _has_sides(rules, sheets[name])]
    advice = f"Name the one for this side {quote(side)}, or name the side after it."
    if not free:
        raise Refused(f"each worksheet that holds anything is named after another side. {advice}", source)
    rosters = [name for name in free if _lists_fighters(rules, sheets[name])] or free[:1]
    if len(rosters) > 1:
        raise Refused(f"the worksheets {listing(map(quote, rosters), 'and')} each hold a roster. {advice}", source)
    if rosters[0] != free[0]:
        notify(f"the side {quote(side)} is read from the worksheet {quote(rosters[0])}.", source)
    return rosters[0]


def _has_sides(rules: RuleSet, lines: list[Line]) -> bool:
    table, known = find_table(lines, ""), column_keys(rules)
    return table is not None and any(key_of(known, cell.text) == SIDE for cell in table.header[1].values())


def _lists_fighters(rules: RuleSet, lines: list[Line]) -> bool:
    """Even if its header is faulty, since passing it over would give its side the next."""
    known = column_keys(rules)
    found = {key_of(known, text) for text in {cell.text for _, cells in lines for cell in cells.values()}}
    return bool(found & {"hp", MAXIMA["hp"]}) or len(found & rules.stats.keys()) > 1
