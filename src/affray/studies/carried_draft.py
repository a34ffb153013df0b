"""A draft of an encounter with a party carried into it.

The party is carried first and varied afterwards, so that a change reaches the sheets as play has left them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from affray import limits
from affray.encounter.entrants import Entrant, count_of
from affray.encounter.reader import Row
from affray.engine.state import DEAD, STANDING
from affray.files.node import NOTHING, Node
from affray.rules.model import RuleSet
from affray.rules.sheets import read_holding, read_pool
from affray.studies.draft import Whom, further_names, without
from affray.studies.edits import Edit, number_in
from affray.studies.encounter_draft import EncounterDraft
from affray.table.field.scene import Scene
from affray.table.journal.opening import set_scene
from affray.table.party.joining import Party
from affray.table.party.members import member
from affray.table.party.rows import whole_sheet
from affray.words import fold


@dataclass(frozen=True)
class CarriedDraft(EncounterDraft):
    """Each who is carried has a row, even where the file has one sheet with a count."""

    party: Party
    written: EncounterDraft  # before the carrying
    statuses: Mapping[str, int]  # of those who are carried, by name
    kinds: Mapping[str, str]  # for each of a count, the name of the file's sheet

    @classmethod
    def carrying(cls, party: Party, written: EncounterDraft) -> Self:
        encounter = written.read()
        joined = party.joining(encounter)
        scene, names = set_scene(joined), {fold(each.name) for each in encounter.entrants}
        places = {fold(each.name): at for at, each in enumerate(joined.entrants)}
        for name, carried in joined.carried.items():  # one who was renamed in play is in the file by an old name
            for old in names.intersection(map(fold, carried.past.names)) if fold(name) not in names else ():
                places.setdefault(old, places[fold(name)])
        rows: list[Row] = []
        kinds, entrants = dict[str, str](), iter(encounter.entrants)
        for side, row in written.rows:
            copies = [places[name] for each in islice(entrants, count_of(row)) if (name := fold(each.name)) in places]
            if "tactic" in row:
                row = row | {"tactic": Node.of(joined.entrants[copies[0]].sheet.source.get("tactic", ""))}
            if not any(joined.entrants[at].name in joined.carried for at in copies):
                rows.append((side, row))
                continue
            for at in copies:
                entrant = joined.entrants[at]
                own = _as_carried(scene, at, entrant) if entrant.name in joined.carried else without(row, "count")
                own |= {"name": replace(row["name"], text=entrant.name)} | _spot(row, entrant)
                rows.append((side, {word: node for word, node in own.items() if not node.empty}))
                kinds |= {entrant.name: row["name"].name()} if count_of(row) > 1 else {}
        statuses = {name: scene.state.fighters[places[fold(name)]].status for name in joined.carried}
        draft = cls(**vars(replace(written, rows=rows)), party=party, written=written, statuses=statuses, kinds=kinds)
        opener = NOTHING if joined.opener is None else Node(text=joined.entrants[joined.opener].name)
        return EncounterDraft.with_key(draft, "opener", opener)

    def with_rules(self, rules: RuleSet) -> Self:
        return self.carrying(self.party, self.written.with_rules(rules))

    def with_side(self, side: str, sheets: Sequence[dict[str, Node]]) -> Self:
        return self.carrying(self.party, self.written.with_side(side, sheets))

    def with_key(self, word: str, value: Node) -> Self:
        return replace(super().with_key(word, value), written=self.written.with_key(word, value))

    def imposing(self, tactics: Mapping[str, str]) -> Self:
        return replace(super().imposing(tactics), written=self.written.imposing(tactics))

    def sheets(self) -> list[Whom]:
        places: dict[tuple[str, str], tuple[int, ...]] = {}
        for name, side, own in self.each_sheet():
            kind = self.kinds.get(name, name), side
            places[kind] = (*places.get(kind, ()), *(own or ()))
        return [Whom(*kind, own) for kind, own in places.items()]

    def sheets_of(self, side: str) -> list[Whom]:
        """Nothing is of any use to the dead."""
        sheets = super().sheets_of(side)
        return [whom for whom in sheets if any(self._status(row) != DEAD for row in self.members(whom))] or sheets

    def value(self, row: int, word: str) -> Node:
        """A pool is now/maximum, so that a change adds to both."""
        found = super().value(row, word)
        if not self._is_carried_pool(row, word) or "/" in (found.text or "") or (most := number_in(found)) is None:
            return found
        left = self.rows[row][1].get(self.rules.state_keys["left"], NOTHING).get(word)
        now = None if left.empty else number_in(left)
        return Node(text=f"{most if now is None else min(now, most)}/{most}")

    def with_value(self, row: int, word: str, value: Node) -> Self:
        """A pool's number is what is left of it, as in a saved fight."""
        if self._is_carried_pool(row, word) and "/" not in (value.text or "") and (now := number_in(value)) is not None:
            value = replace(value, text=f"{now}/{max(now, number_in(self.value(row, word)) or 0)}")
        return super().with_value(row, word, value)

    def edited(self, whom: Whom, word: str, edit: Edit) -> Self:
        draft, rows = self, self.members(whom)
        if word == "count":
            for kind in [whom] if whom.places else (each for each in self.sheets() if each.side == whom.side):
                draft = draft._counted(kind, edit)
            return draft
        if word == "hp" and rows[1:]:  # which would put the fallen on their feet
            side = self.members(Whom(whom.side, whom.side))
            whom = whom._replace(places=tuple(side.index(row) for row in rows if self._status(row) == STANDING))
        return super().edited(whom, word, edit)

    def _counted(self, kind: Whom, edit: Edit) -> Self:
        """The last sit out, or unhurt copies of the last join."""
        draft, rows = self, self.members(kind)
        if not any(self._name(row) in self.statuses for row in rows):
            return super().edited(kind, "count", edit)
        wanted = replace(edit(Node(text=str(len(rows)))), under="the count of those who are carried")
        number = wanted.whole(0, limits.FIGHTERS)
        for row in rows[number:]:
            draft = draft.with_value(row, "count", Node(text="0"))
        end = self.members(Whom(kind.side, kind.side))[-1] + 1
        copies = islice(self._copies(kind, rows[-1]), max(0, number - len(rows)))
        return replace(draft, rows=[*draft.rows[:end], *copies, *draft.rows[end:]])

    def _copies(self, kind: Whom, row: int) -> Iterator[Row]:
        rules = self.rules
        sheet = without(self.rows[row][1], *rules.state_keys.values())
        if len(sheet.get("at", NOTHING).each()) > 1:
            del sheet["at"]  # on a map they gather round their side
        for pool in (pool for pool in rules.sheet_pools if "/" in (sheet.get(pool, NOTHING).text or "")):
            if not rules.all_pools[pool].start:
                sheet[pool] = Node(text=str(read_pool(sheet[pool], 0)[1]))
        names = further_names(kind, map(self._name, range(len(self.rows))))
        return ((kind.side, sheet | {"name": Node(text=name)}) for name in names)

    def _name(self, row: int) -> str:
        return self.rows[row][1]["name"].name()

    def _status(self, row: int) -> int:
        return self.statuses.get(self._name(row), STANDING)

    def _is_carried_pool(self, row: int, word: str) -> bool:
        """A counter's number is where it starts, carried or not."""
        is_pool = word in self.rules.sheet_pools and not self.rules.all_pools[word].start
        return is_pool and self._name(row) in self.statuses


def _as_carried(scene: Scene, index: int, entrant: Entrant) -> dict[str, Node]:
    one, sheet = member(scene, index), entrant.sheet
    if sheet.rolled_hp:  # new dice, which this fight's file has
        one = replace(one, sheet=one.sheet | {"hp": str(sheet.max_hp)})
    row = whole_sheet(scene.rules, one)
    if sheet.rolled_hp:
        left = {name: now for name, now in one.state["left"].items() if name == "hp" or "/" not in row.get(name, "")}
        row |= {"hp": sheet.rolled_hp.text, scene.rules.state_keys["left"]: left}
    if entrant.holding != read_holding(sheet, NOTHING):
        row["holding"] = sheet.usable[entrant.holding].name
    return Node.of(row, entrant.where).fields(scene.rules.sheet_keys)


def _spot(row: Mapping[str, Node], entrant: Entrant) -> dict[str, Node]:
    """Those of a count who share a square in the file each get the one that they gathered on."""
    if "at" in row and count_of(dict(row)) > 1 and entrant.at and entrant.at.y is not None:
        return {"at": replace(row["at"], text=f"{entrant.at.x}, {entrant.at.y}", items=None)}
    return {"at": row.get("at", NOTHING)}
