"""A draft of an encounter. Each variant is read and checked as a file would be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from affray import limits
from affray.encounter import reader
from affray.encounter.arrival import read_used
from affray.encounter.bestiary import Bestiary, read_bestiary, split_count
from affray.encounter.entrants import count_of
from affray.encounter.reader import Encounter, Row
from affray.files.endings import is_roster
from affray.files.node import NOTHING, Node, Plain
from affray.files.yaml_file import read_file
from affray.odds.problem import Problem, pose
from affray.refusal import Refused
from affray.rules.model import BEST, LISTS, RuleSet
from affray.rules.rolled import read_rolled
from affray.rules.sheets import read_holding, read_sheet
from affray.studies.draft import OneFight, Outline, Whom, without
from affray.studies.edits import number_in, table
from affray.table.fight import AnyPath
from affray.table.journal.opening import set_scene
from affray.table.loading import find
from affray.words import fold, key, listing, quote

_NOBODY = Node(text="0")  # a count that only a study can give
LINEUPS = (
    "Give a roster, an encounter as FILE:SIDE, creatures such as '3 Trolls', sheets such as {name: Troll, hp: 30}, "
    "or 'as written'."
)


@dataclass(frozen=True)
class EncounterDraft(OneFight):
    given: Mapping[str, Node]
    folder: Path
    bestiary: Mapping[str, Plain]  # its own, which is read only once

    @classmethod
    def of(cls, title: str, file: Node, folder: Path, options: Mapping[str, str] | None, rules: AnyPath | None) -> Self:
        """`rules` stands in for the file's own, and is found from the working folder."""
        given = reader.read_keys(file)
        if rules is not None:
            given["rules"] = Node("--rules", str(rules))
        found = reader.read_its_rules(given, folder if rules is None else Path(), options)
        bestiary = read_bestiary(found, given.get("bestiary", NOTHING), folder)
        rows = reader.read_rows(found, given, folder, bestiary)
        encounter = reader.read_under(found, given, rows)
        return cls(title, found, rows, encounter.sides, encounter.players, {}, given, folder, bestiary)

    def read(self) -> Encounter:
        """A sheet with a count of 0 stays out of the fight."""
        rows = [(side, row) for side, row in self.rows if row.get("count") is not _NOBODY]
        if empty := set(self.sides) - {side for side, _ in rows}:
            raise Refused(f"that leaves nobody on the side {quote(min(empty))}. Start its count at 1.")
        return reader.read_under(self.rules, self.given, rows).imposing(self.imposed)

    def outline(self) -> Outline:
        return self.outline_of(self.read())

    @staticmethod
    def outline_of(encounter: Encounter) -> Outline:
        named = {encounter.tactic, *encounter.imposed.values(), *(each.sheet.tactic for each in encounter.entrants)}
        scene = set_scene(encounter) if BEST in named else None
        best = scene is not None and BEST in map(scene.tactic_of, scene.roster)
        return Outline([each.hp for each in encounter.entrants], best)

    def problem(self) -> Problem:
        return pose(self.read())

    def sheets(self) -> list[Whom]:
        return self.each_sheet()

    def with_rules(self, rules: RuleSet) -> Self:
        """If they change the rule set's creatures, the sheets that are like those are read again."""
        if rules.creatures == self.rules.creatures:
            return replace(self, rules=rules)
        return replace(self, rules=rules, rows=reader.read_rows(rules, self.given, self.folder, self.bestiary))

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
            count = 1 if value.empty or read_rolled(value, 0) else value.whole(0)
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
        sheet = _with_state_fitted(self.rules, old, sheet, word)
        return replace(draft, rows=[*self.rows[:row], (side, sheet), *self.rows[row + 1 :]])

    def side_from(self, side: str, value: Node) -> list[dict[str, Node]]:
        """The sheets that a value gives a side. Files are found from the working folder."""
        creatures = Bestiary(self.rules, self.bestiary)
        creature, _ = split_count(value.text or "", lambda name: bool(creatures.find(name)))
        if value.text is not None and not is_roster(value.text) and not creatures.find(creature):
            return _of_encounter(self.rules, side, value.text)
        # Without their lists, which may name those who are leaving.
        tables = [(its, table(without(row, "tactic"))) for its, row in self.rows]
        own = {each: Node(items=[sheet for its, sheet in tables if its == each]) for each in self.sides}
        rows = reader.read_rows(self.rules, {"sides": table(own | {side: value})}, Path(), self.bestiary)
        return [row for its, row in rows if its == side]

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


def _of_encounter(rules: RuleSet, side: str, text: str) -> list[dict[str, Node]]:
    """FILE or FILE:SIDE. Its spots are left behind, with its map."""
    file, _, wanted = text.rpartition(":")
    if not file or "/" in wanted or "\\" in wanted:
        file, wanted = text, side
    if not Path(file).suffix and key(file) not in map(key, reader.examples()):
        raise Refused(f"{quote(text)} is no side. {LINEUPS}")
    path = find(file)
    rows = reader.read_rows(rules, reader.read_keys(read_file(path)), path.parent)
    sheets = [row for its, row in rows if fold(its) == fold(wanted)]
    if not sheets:
        offered = listing(quote(f"{file}:{its}") for its in dict(rows))
        raise Refused(f"{quote(file)} has no side {quote(wanted)}. Write {offered}.")
    return [without(row, "at") for row in sheets]


def _with_state_fitted(rules: RuleSet, old: dict[str, Node], sheet: dict[str, Node], word: str) -> dict[str, Node]:
    """What says how earlier fights have left a fighter gives way to the key that has changed."""
    status, used, left = (rules.state_keys[each] for each in ("status", "used", "left"))
    if word == "hp" and number_in(Node(text=(sheet.get(word, NOTHING).text or "").partition("/")[0])) != 0:
        sheet = without(sheet, status)
    if word in rules.sheet_pools and left in sheet:
        names = (key(word), key(rules.all_pools[word].label))
        others = {name: now for name, now in sheet[left].named().items() if key(name) not in names}
        sheet = sheet | {left: table(others)}
    if word in LISTS and used in sheet:
        # As in carrying: with more uses it has so many more, and with fewer it keeps what it had, up to the new number.
        before, counts = read_sheet(rules, old), {}
        uses = {each.name: each.uses for each in read_sheet(rules, sheet).usable}
        for at, count in read_used(before, old[used]).items():
            name, had = before.usable[at].name, before.usable[at].uses or 0
            if (most := uses.get(name)) is not None:
                counts[name] = Node(text=str(max(0, count - max(0, had - most))))
        sheet = sheet | {used: table(counts)}
    return sheet


def _names(sheet: dict[str, Node]) -> list[str]:
    name, count = sheet["name"].name(), 0 if sheet.get("count") is _NOBODY else count_of(sheet)
    return [fold(name)] if count == 1 else [fold(f"{name} {each + 1}") for each in range(min(count, limits.FIGHTERS))]
