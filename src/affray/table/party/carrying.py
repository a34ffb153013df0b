"""Carries one member onto its entrant in the next fight."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from affray.encounter.arrival import FULL, STATUS, Arrival, read_arrival, read_conditions
from affray.encounter.entrants import Entrant, arrival_of
from affray.files.node import NOTHING, Node, Plain
from affray.files.yaml_file import write_text
from affray.program.lasting import lasting_pools
from affray.refusal import Refused
from affray.rules.lists import Cast, renamed
from affray.rules.model import LISTS, RuleSet, Sheet
from affray.rules.sheets import read_holding, read_sheet
from affray.table.party.members import Member, Past
from affray.table.party.merging import Parts, entry_name, is_entry, merge, parts_of, sheet_of
from affray.table.party.tactics import fitted
from affray.words import key, listing, quote

Changes: TypeAlias = "Mapping[str, Plain | None]"


class Carried(NamedTuple):
    entrant: Entrant
    past: Past
    notes: list[str]


class Carrier:
    """It keeps the sheets that it has read, so that copies go on sharing one."""

    def __init__(self, rules: RuleSet, cast: Cast) -> None:
        self._rules, self._cast = rules, cast
        self._sheets: dict[str, Sheet] = {}

    def carry(self, member: Member, entrant: Entrant) -> Carried:
        rules, name = self._rules, entrant.name
        played, written = parts_of(rules, member.sheet), parts_of(rules, entrant.sheet.source)
        kept, clashes, given = merge(rules, member.past.given, played, written)
        unsaid: Changes = {"count": None} if entrant.sheet.rolled_count else {}
        unsaid = {**unsaid, "returns": played["returns"]} if "returns" in played.keys() - written.keys() else unsaid
        sheet, unfit = self._changed(entrant.sheet, written, {**kept, **unsaid})
        sheet, lines = self._with_tactic_fitted(sheet, name) if "tactic" in kept else (sheet, [])
        own, was_rolled = arrival_of(rules, entrant), bool(entrant.sheet.rolled_hp)
        arrival, lost = _arrival(rules, sheet, member, own)
        conditions = list(dict.fromkeys([*member.past.conditions, *(each.name for each, _ in own.conditions)]))
        holding = _holding(entrant, sheet)
        entrant = replace(entrant, sheet=sheet, hp=sheet.max_hp, mp=sheet.max_mp, holding=holding, arrival=arrival)

        notes = []
        told = (part for part in kept if part not in (*unfit, *LISTS, *["hp"] * was_rolled))
        if changes := [_told(part, played, written) for part in sorted(told, key=lambda part: part not in played)]:
            notes.append(f"{name} keeps from play: {listing(changes, 'and')}.")
        if overruled := _overruled(rules, own, arrival):
            notes.append(
                f"{name} comes as the earlier fight left them, not as in this file: {listing(overruled, 'and')}."
            )
        for part in clashes:
            both = f"{_told(part, played, written)} from play, but {_told(part, written, played)} in this file"
            notes.append(f"A clash on {name}'s sheet: {both}. The file's holds.")
        if lost := [_told(part, played, written) for part in unfit if part not in LISTS] + lost:
            notes.append(f"Could not be carried for {name}: {listing(lost, 'and')}.")
        if lines:
            notes.append(f"{name}'s tactic drops {listing(map(quote, lines), 'and')}, as meant for another fight.")
        return Carried(entrant, Past(member.past.names, given, conditions), notes)

    def renaming(self, sheet: Sheet, names: Mapping[str, str]) -> Sheet:
        """With the new names in its list."""
        if not (names and sheet.names_others):
            return sheet
        tactic = before = Node.of(sheet.source["tactic"])
        for old, new in names.items():
            tactic = renamed(self._rules, tactic, old, new)
        return sheet if tactic is before else self._read({**sheet.source, "tactic": tactic.plain()})

    def _changed(self, sheet: Sheet, written: Parts, changes: Changes) -> tuple[Sheet, list[str]]:
        """With as many of the changes as the rules take, and the parts that they refuse."""
        if not changes:
            return sheet, []
        with suppress(Refused):
            return self._read(sheet_of({**written, **changes})), []
        parts: dict[str, Plain | None] = dict(written)
        unfit = list(changes)
        for part in [*changes, *changes]:  # one may need another that comes later
            with suppress(Refused):
                if part in unfit:
                    sheet = self._read(sheet_of(parts | {part: changes[part]}))
                    parts[part] = changes[part]
                    unfit.remove(part)
        return sheet, unfit

    def _with_tactic_fitted(self, sheet: Sheet, name: str) -> tuple[Sheet, list[str]]:
        tactic, unfit = fitted(self._rules, sheet.source.get("tactic", ""), name, sheet, self._cast)
        return self._read({**sheet.source, "tactic": tactic}) if unfit else sheet, unfit

    def _read(self, source: dict[str, Plain]) -> Sheet:
        if (text := json.dumps(source)) not in self._sheets:
            self._sheets[text] = read_sheet(
                self._rules, Node.of(source).fields(self._rules.sheet_keys, *["hp"] * self._rules.needs_hp)
            )
        return self._sheets[text]


def _arrival(rules: RuleSet, sheet: Sheet, member: Member, own: Arrival) -> tuple[Arrival, list[str]]:
    """The file's `own` gives only pools that are not carried, and conditions that no earlier file gave."""
    state, lost = state_on(rules, sheet, member)
    found = read_arrival(rules, sheet, {}, Node.of(state).named())
    had = {*member.past.conditions, *(each.name for each, _ in found.conditions)}
    new = ((each, level) for each, level in own.conditions if each.name not in had)
    left = {**own.left, **{name: found.left[name] for name in state["left"]}}
    return replace(found, conditions=(*found.conditions, *new), left=left), lost


def state_on(rules: RuleSet, sheet: Sheet, member: Member) -> tuple[dict[str, Any], list[str]]:
    """As much of its state as the rules and the sheet have a place for, and the rest in words."""
    state: dict[str, Any] = {"conditions": [], "used": {}, "left": {}} | member.state
    pools = set(lasting_pools(rules)) - {rules.drained}
    lost = [f"{name} {now}" for name, now in state["left"].items() if name not in pools and now not in (FULL, "0")]
    state["left"] = {name: now for name, now in state["left"].items() if name in pools}
    if "drained" in state and not rules.drained:
        lost.append(f"a drain of {state.pop('drained')}")
    unfit = [each for each in state["conditions"] if not _is_condition(rules, each)]
    state["conditions"] = [each for each in state["conditions"] if each not in unfit]
    # With more uses it has just so many more. With fewer it keeps what it had, up to the new number.
    things = {key(item.name): item for item in sheet.usable if item.uses_last}
    state["used"] = {
        item.name: str(min(int(count), max(0, (item.uses or 0) - member.spare[name])))
        for name, count in state["used"].items()
        if (item := things.get(key(name)))
    }
    return state, [*lost, *map(entry_name, unfit)]


def _overruled(rules: RuleSet, own: Arrival, carried: Arrival) -> list[str]:
    """The wounds and deaths that the file gives, and that do not hold."""
    pools = [(rules.all_pools[name], left) for name, left in own.left.items() if left not in (None, carried.left[name])]
    status = [own.status] * (own.status not in (STATUS.words[0], carried.status))
    return status + [f"{left} {pool.label}" for pool, left in pools if not pool.start]


def _is_condition(rules: RuleSet, entry: Plain) -> bool:
    with suppress(Refused):
        return bool(read_conditions(rules, Node.of([entry])))
    return False


def _holding(entrant: Entrant, sheet: Sheet) -> int:
    """What the file puts in hand, if the member still has it."""
    if entrant.holding != read_holding(entrant.sheet, NOTHING):
        with suppress(Refused):
            return read_holding(sheet, Node(text=entrant.sheet.usable[entrant.holding].name))
    return read_holding(sheet, NOTHING)


def _told(part: str, parts: Parts, others: Parts) -> str:
    """An entry goes by its name, unless both have it."""
    value = parts.get(part)
    is_spare = is_entry(part) and not part.endswith("/1")
    if value is None:
        return f"{'no further' if is_spare else 'no'} {entry_name(others[part]) if is_entry(part) else part}"
    if is_entry(part) and part not in others:
        return "another " * is_spare + entry_name(value)
    text = value if isinstance(value, str) else write_text(value, one_line=True).strip()
    text = text if len(text) <= 80 else f"{text[:77]}..."
    return text if is_entry(part) else f"{part} {text}"
