"""The kinds of thing that a study can vary, and how each is changed in a draft."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from affray.encounter.tactics import EVERY_SIDE, NAMES
from affray.files.node import NOTHING, Node
from affray.refusal import Refused
from affray.rules.model import LISTS, RuleSet
from affray.rules.reader import read_rules
from affray.rules.sources import with_options
from affray.rules.tactic import parts_of
from affray.studies import entries
from affray.studies.day_draft import DayDraft
from affray.studies.draft import Draft, OneFight, Whom
from affray.studies.edits import Edit, table, within
from affray.studies.encounter_draft import LINEUPS, EncounterDraft
from affray.words import key

_NONE = ("none", "nothing")


@dataclass(frozen=True)
class Variable(ABC):
    owner: str  # a sheet, a side or "rules", if it has one
    path: tuple[str, ...]
    stage: ClassVar[int] = 1  # of two in one variant, the earlier stage is changed first
    takes_numbers: ClassVar[bool] = False

    @property
    def label(self) -> str:
        return ".".join(filter(None, (self.owner, *self.path)))

    @property
    def reads_signs(self) -> bool:
        """Whether a + among its values makes them changes."""
        return True

    @property
    def order(self) -> tuple[int, ...]:
        return (self.stage,)

    @property
    def place(self) -> tuple[object, ...]:
        """Two overlap if the place of one begins that of the other."""
        return type(self), self.owner, *self.path

    def read(self, draft: Draft, value: Node) -> Node:
        """One of its values, with what that names looked up."""
        return value

    @abstractmethod
    def changed(self, draft: Draft, edit: Edit) -> Draft: ...


@dataclass(frozen=True)
class OfEachFight(Variable):
    """In a day, each encounter has its own: even its rules, which have its options."""

    def changed(self, draft: Draft, edit: Edit) -> Draft:
        return draft.in_each(lambda fight: self.changed_in(fight, edit))

    @abstractmethod
    def changed_in(self, draft: OneFight, edit: Edit) -> OneFight: ...


@dataclass(frozen=True)
class InRules(OfEachFight):
    stage = 0
    takes_numbers = True

    def changed_in(self, draft: OneFight, edit: Edit) -> OneFight:
        rules, whole = draft.rules, Node.of(draft.rules.source)
        section, item = self.path[0], 1 if self.path[0] == "fists" else 2
        if section in ("fists", "gear", "actions") and self.path[item:]:
            whole = within(self.path[:item], entries.in_item(rules, self.path[item:], edit))(whole)
        else:
            if bare := {"stats": "default", "initiative": "value", "pools": "max"}.get(section):
                whole = within(self.path[: 1 + (section != "initiative")], lambda node: node.spelt_out(bare))(whole)
            whole = within(self.path, entries.or_usual(rules, self.path, edit))(whole)
        return draft.with_rules(_rules_of(json.dumps(whole.plain())))


@dataclass(frozen=True)
class Option(OfEachFight):
    stage = 0

    def changed_in(self, draft: OneFight, edit: Edit) -> OneFight:
        whole = with_options(Node.of(draft.rules.source), Node(pairs=[(Node(text=self.path[-1]), edit(NOTHING))]))
        return draft.with_rules(_rules_of(json.dumps(whole.plain())))


@lru_cache(maxsize=512)
def _rules_of(text: str) -> RuleSet:
    return read_rules(Node.of(json.loads(text)))


@dataclass(frozen=True)
class InEncounter(OfEachFight):
    takes_numbers = True

    def changed_in(self, draft: OneFight, edit: Edit) -> OneFight:
        assert isinstance(draft, EncounterDraft)
        (word,) = self.path
        value = edit(draft.given.get(word, Node(text="0") if word == "distance" else NOTHING))
        return draft.with_key(word, NOTHING if word == "opener" and key(value.text or "") in _NONE else value)


@dataclass(frozen=True)
class Tactic(Variable):
    """That of every side."""

    def changed(self, draft: Draft, edit: Edit) -> Draft:
        return draft.imposing({EVERY_SIDE: edit(NOTHING).choice(NAMES)})


@dataclass(frozen=True)
class Lineup(Variable):
    """All the sheets of a side."""

    side: str

    @property
    def place(self) -> tuple[object, ...]:
        return "sheets", self.side

    def read(self, draft: Draft, value: Node) -> Node:
        """As a list of sheets."""
        assert isinstance(draft, EncounterDraft | DayDraft)
        return Node(items=list(map(table, draft.side_from(self.side, value))))

    def changed(self, draft: Draft, edit: Edit) -> Draft:
        assert isinstance(draft, EncounterDraft | DayDraft)
        sheets = edit(NOTHING).items
        if sheets is None:
            raise Refused(f"a number is no side. {LINEUPS} Or vary {self.side}.count.")
        return draft.with_side(self.side, [sheet.named() for sheet in sheets])


@dataclass(frozen=True)
class OnSheets(Variable):
    """A key of some sheets, an entry of a list that they have, or a property of that entry."""

    whom: Whom
    word: str  # the sheets' key
    entry: str = ""
    stage = 2
    takes_numbers = True

    @property
    def reads_signs(self) -> bool:
        return not self.whom.places or bool(self.entry)

    @property
    def order(self) -> tuple[int, ...]:
        """Copies are made last, and a sheet's own value outranks its side's."""
        return self.stage, self.word == "count", self.whom.places is not None

    @property
    def place(self) -> tuple[object, ...]:
        keys = (self.word, *self.path) if self.entry else self.path
        return ("sheets", self.whom.side, self.whom.places, *keys) if self.whom.places else (self.whom.side, *keys)

    def read(self, draft: Draft, value: Node) -> Node:
        if self.path == ("tactic",) and key(value.text or "") in _NONE:
            return NOTHING
        return value if self.path[1:] or self.word not in LISTS else entries_named(draft, self.word, value)

    def changed(self, draft: Draft, edit: Edit) -> Draft:
        if self.entry:
            return self._in_entry(draft, edit)
        if self.word == "tactic":
            return self._in_tactic(draft, edit)
        return draft.edited(self.whom, self.word, within(self.path[1:], edit))

    def _in_entry(self, draft: Draft, edit: Edit) -> Draft:
        """Of two with one name, a swap takes the first."""
        found = []

        def edited(listed: Node) -> Node:
            each = listed.each()
            places = [at for at, one in enumerate(each) if entries.name_of(draft.rules, self.word, one) == self.entry]
            found.extend(places)
            if not places:
                return listed
            if not self.path[1:]:
                return Node(items=[*each[: places[0]], *edit(each[places[0]]).each(), *each[places[0] + 1 :]])
            change = entries.in_entry(draft.rules, self.word, self.path[1:], edit)
            return Node(items=[change(one) if at in places else one for at, one in enumerate(each)])

        changed = draft.edited(self.whom, self.word, edited)
        if not found:
            raise Refused(f"that leaves {self.whom.name} with no {self.entry} to vary.")
        return changed

    def _in_tactic(self, draft: Draft, edit: Edit) -> Draft:
        """A tactic's name is imposed on a whole side, as --tactic is. Anything else is written on the sheets."""
        side, value = self.whom.side, within(self.path[1:], edit)(NOTHING)
        names_one = not parts_of(value).name.empty
        if names_one and value.text and self.whom.places is None:
            return draft.imposing({side: value.choice(NAMES)})
        if names_one and (imposed := draft.imposed_on(self.whom)):
            advice = f"Vary {side}.tactic, or impose a tactic on the other sides alone."
            raise Refused(f"{imposed} is imposed on {side}, which outranks a sheet's tactic. {advice}")
        return draft.edited(self.whom, self.word, lambda old: within(self.path[1:], edit)(_tactic_as_table(old)))


def _tactic_as_table(tactic: Node) -> Node:
    name, target, flank, lines = parts_of(tactic)
    parts = {"name": name, "target": target, "flank": flank, "list": Node(items=lines) if lines else NOTHING}
    return table({word: node for word, node in parts.items() if not node.empty})


def entries_named(draft: Draft, word: str, value: Node) -> Node:
    """Gear, an action or a trait that any sheet writes in place can be named, and `none` is no entry."""
    if value.items is not None:
        return replace(value, items=[entries_named(draft, word, each) for each in value.items])
    name, rules = key(value.text or ""), draft.rules
    if name in _NONE:
        return NOTHING
    if not name or name in map(key, getattr(rules, word)):
        return value
    written = (each for _, row in draft.rows for each in row.get(word, NOTHING).each() if each.pairs)
    return next((each for each in written if key(entries.name_of(rules, word, each)) == name), value)
