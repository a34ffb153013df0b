"""Members as whole sheets, which a file or a page can hold."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from affray.encounter.arrival import FULL
from affray.encounter.entrants import cast_of
from affray.files.node import Node, Plain
from affray.refusal import Refused
from affray.rules.model import LISTS, RuleSet, Sheet
from affray.rules.script import constant
from affray.rules.sheets import read_pool, read_sheet
from affray.table.party.members import Member
from affray.table.party.tactics import fitted


def for_any_encounter(rules: RuleSet, members: Sequence[Member]) -> list[dict[str, Plain]]:
    """A list keeps only what these fighters give a meaning to."""
    rows = [whole_sheet(rules, each) for each in members]
    if not any("tactic" in row for row in rows):
        return rows
    sheets = {at: sheet for at, each in enumerate(members) if (sheet := sheet_under(rules, each))}
    cast = cast_of([(members[at].name, sheet) for at, sheet in sheets.items()], mapped=False)
    for at, sheet in (each for each in sheets.items() if each[1].names_others):
        rows[at]["tactic"] = fitted(rules, sheet.source["tactic"], members[at].name, sheet, cast)[0]
    return [{word: value for word, value in row.items() if value} for row in rows]


def sheet_under(rules: RuleSet, member: Member) -> Sheet | None:
    """One who sits out may have a sheet for other rules."""
    with suppress(Refused):
        return read_sheet(rules, Node.of(member.sheet).fields(rules.sheet_keys, *["hp"] * rules.needs_hp))
    return None


def whole_sheet(rules: RuleSet, member: Member) -> dict[str, Plain]:
    """As a file would have it. A pool is written as now/maximum wherever that says just the same."""
    row: dict[str, Plain] = {"name": member.name, **member.sheet}
    row |= {word: [each.plain() for each in Node.of(row[word]).each()] for word in LISTS if word in row}
    left: dict[str, Plain] = {}
    for name, now in member.state.get("left", {}).items():
        if name in rules.sheet_pools:
            row[name], is_said = _pool(rules, name, row.get(name), now)
            left |= {} if is_said else {name: now}
    state = member.state | {"left": left}
    row |= {own: state[word] for word, own in rules.state_keys.items() if word in state}
    row = {word: value for word, value in row.items() if value and word in rules.sheet_keys.words}
    return {word: value for word, value in row.items() if (word, value) != ("mp", "0") or rules.all_pools["mp"].most}


def own_most(rules: RuleSet, name: str, written: Plain | None) -> int | None:
    """The maximum before anything is added, unless it takes a formula to tell."""
    pool = rules.all_pools[name]
    if written and ("/" in written or not pool.start):
        return read_pool(Node.of(written), 0)[1]
    return constant(pool.most)


def _pool(rules: RuleSet, name: str, written: Plain | None, now: str) -> tuple[str, bool]:
    """What the sheet has for it, and whether that says what is left."""
    start, most = rules.all_pools[name].start, own_most(rules, name, written)
    has_most = bool(written and ("/" in written or not start))
    if now != FULL and start and not has_most:
        return "" if not written and int(now) == constant(start) else now, True
    if now != FULL and most is not None and int(now) < most:
        return f"{now}/{most}", True
    if start:
        return (f"{most}/{most}", now == FULL) if most is not None else ("", False)
    return str(most) if has_most else "", now == FULL
