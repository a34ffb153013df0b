"""A draft of an encounter. Each variant is read and checked as a file would be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from affray import limits
from affray.encounter import reader
from affray.encounter.reader import Encounter, Row
from affray.files.node import NOTHING, Node
from affray.odds.problem import Problem, pose
from affray.refusal import Refused
from affray.rules.model import BEST
from affray.rules.sheets import read_holding, read_sheet
from affray.studies.draft import Draft, Outline, Whom, without
from affray.table.fight import AnyPath
from affray.table.journal.opening import set_scene
from affray.words import fold, quote

_NOBODY = Node(text="0")  # a count that only a study can give


@dataclass(frozen=True)
class EncounterDraft(Draft):
    given: Mapping[str, Node]

    @classmethod
    def of(cls, title: str, file: Node, folder: Path, options: Mapping[str, str] | None, rules: AnyPath | None) -> Self:
        """`rules` stands in for the file's own, and is found from the working folder."""
        given = reader.read_keys(file)
        if rules is not None:
            given["rules"] = Node("--rules", str(rules))
        found = reader.read_its_rules(given, folder if rules is None else Path(), options)
        rows = reader.read_rows(found, given, folder)
        encounter = reader.read_under(found, given, rows)
        return cls(title, found, rows, encounter.sides, encounter.players, {}, given)

    def read(self) -> Encounter:
        """A sheet with a count of 0 stays out of the fight."""
        rows = [(side, row) for side, row in self.rows if row.get("count") is not _NOBODY]
        if empty := set(self.sides) - {side for side, _ in rows}:
            raise Refused(f"that leaves nobody on the side {quote(min(empty))}. Start its count at 1.")
        return reader.read_under(self.rules, self.given, rows).imposing(self.imposed)

    def outline(self) -> Outline:
        encounter = self.read()
        named = {encounter.tactic, *encounter.imposed.values(), *(each.sheet.tactic for each in encounter.entrants)}
        scene = set_scene(encounter) if BEST in named else None
        best = scene is not None and BEST in map(scene.tactic_of, scene.roster)
        return Outline([each.hp for each in encounter.entrants], best)

    def problem(self) -> Problem:
        return pose(self.read())

    def sheets(self) -> list[Whom]:
        return self.each_sheet()

    def with_key(self, word: str, value: Node) -> Self:
        given = {**self.given, word: replace(value, under=quote(word))}
        return replace(self, given={name: node for name, node in given.items() if not node.empty})

    def with_value(self, row: int, word: str, value: Node) -> Self:
        """What named the old value is kept true."""
        side, old = self.rows[row]
        sheet, draft = old | {word: value}, self
        if value.empty:
            del sheet[word]
        if word == "count":
            count = 1 if value.empty else value.whole(0)
            sheet[word] = sheet.get(word, Node(text="1")) if count else _NOBODY
            draft = self._with_opener_among(_names(old), _names(sheet))
        if word == "tactic" and word in sheet:
            sheet = self._with_list_checked(row, sheet)
        if word == "gear" and "holding" in sheet:
            armed = read_sheet(self.rules, sheet)
            try:
                read_holding(armed, sheet["holding"])
            except Refused:
                del sheet["holding"]
        return replace(draft, rows=[*self.rows[:row], (side, sheet), *self.rows[row + 1 :]])

    def with_side(self, side: str, sheets: Sequence[dict[str, Node]]) -> Self:
        """Newcomers with no spots of their own stand where the side's first did."""
        places = self.members(Whom(side, side))
        old, sheets = [self.rows[place][1] for place in places], list(sheets)
        at = next((sheet["at"] for sheet in old if "at" in sheet), None)
        if at and not any("at" in sheet for sheet in sheets):
            sharing = len(sheets) if len(at.each()) == 1 else 1  # on a map, the rest gather round the first
            sheets[:sharing] = [sheet | {"at": at} for sheet in sheets[:sharing]]
        gone = {name for each in old for name in _names(each)} - {name for each in sheets for name in _names(each)}
        rows: list[Row] = [*self.rows[: places[0]], *((side, each) for each in sheets), *self.rows[places[-1] + 1 :]]
        return replace(self._with_opener_among(list(gone), []), rows=rows)

    def _with_list_checked(self, row: int, sheet: dict[str, Node]) -> dict[str, Node]:
        """The others' lists are left out, since those may name what another change has taken away."""
        rows = [(side, sheet if at == row else without(each, "tactic")) for at, (side, each) in enumerate(self.rows)]
        return reader.with_lists_checked(self.rules, self.given, rows)[row][1]

    def _with_opener_among(self, before: list[str], after: list[str]) -> Self:
        """Guard becomes Guard 1 when there are two."""
        opener = self.given.get("opener")
        if opener is None or fold(opener.name()) not in before:
            return self
        at = min(before.index(fold(opener.name())), len(after) - 1)
        return self.with_key("opener", replace(opener, text=after[at]) if after else NOTHING)


def _names(sheet: Mapping[str, Node]) -> list[str]:
    name, count = sheet["name"].name(), sheet["count"].whole() if "count" in sheet else 1
    return [fold(name)] if count == 1 else [fold(f"{name} {each + 1}") for each in range(min(count, limits.FIGHTERS))]
