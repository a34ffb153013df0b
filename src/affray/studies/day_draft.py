"""A draft of a day. A name stands for that sheet or side in every fight that has it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, Self

from affray.encounter.day import NO_BEST_PLAY, Day, Stage, as_foes, checked
from affray.encounter.tactics import EVERY_SIDE
from affray.files.node import Node
from affray.odds.problem import Problem, pose
from affray.refusal import Refused
from affray.studies.carried_draft import CarriedDraft
from affray.studies.draft import Draft, OneFight, Outline, Whom, chosen, is_among
from affray.studies.edits import Edit
from affray.studies.encounter_draft import EncounterDraft
from affray.words import fold, key, listing, quote


class Part(NamedTuple):
    """One fight of the day."""

    name: str
    rest: Fraction  # the hours before it
    draft: EncounterDraft


@dataclass(frozen=True)
class DayDraft(Draft):
    """Its rows are those of all its fights, and its sides are named as its odds name them."""

    parts: Sequence[Part]
    listed: Node  # the file's list of them

    @classmethod
    def of(cls, title: str, parts: Sequence[Part], listed: Node) -> Self:
        first = parts[0].draft
        spelt, rows = {fold(first.players): first.players}, []
        for name, _, draft in parts:
            for side, row in draft.rows:
                side = first.players if side == draft.players else as_foes(side, name, first.players)
                rows.append((spelt.setdefault(fold(side), side), row))
        return cls(title, first.rules, rows, list(spelt.values()), first.players, parts, listed)

    def with_parts(self, changed: Mapping[int, Part]) -> Self:
        return self.of(self.title, [changed.get(at, part) for at, part in enumerate(self.parts)], self.listed)

    def only(self, number: int) -> Self:
        return self.of(self.title, [self.parts[number]], self.listed)

    def fights_named(self, typed: str) -> list[int]:
        """By the encounter's name, or else as `fight3` or `3`."""
        wanted = key(typed).removesuffix(".yaml").removesuffix(".yml")
        named = [at for at, part in enumerate(self.parts) if key(part.name) == wanted]
        return named or [at for at in range(len(self.parts)) if wanted.removeprefix("fight") == str(at + 1)]

    def name_of(self, number: int) -> str:
        """What names that fight and no other."""
        names = (self.parts[number].name, f"fight{number + 1}")
        return next((each for each in names if self.fights_named(each) == [number]), str(number + 1))

    def read(self) -> Day:
        stages = []
        for at, (name, rest, draft) in enumerate(self.parts):
            with self._about(at):
                stages.append(Stage(name, rest, draft.read()))
        first = self.parts[0].draft
        return checked(Day(stages, rested=first.party.rested() if isinstance(first, CarriedDraft) else {}), self.listed)

    def outline(self) -> Outline:
        stages = self.read().stages
        outlines = [EncounterDraft.outline_of(each.encounter) for each in stages]
        if any(each.plays_best for each in outlines):
            raise Refused(NO_BEST_PLAY)
        return Outline(max((each.hps for each in outlines), key=len), plays_best=False, can_be_solved=False)

    def problem(self) -> Problem:
        return pose(self.read())

    @property
    def fights(self) -> list[EncounterDraft]:
        return [part.draft for part in self.parts]

    def in_each(self, change: Callable[[OneFight], OneFight]) -> Self:
        return self._changing(range(len(self.parts)), lambda at, draft: change(draft))

    def imposing(self, tactics: Mapping[str, str]) -> Self:
        def imposed(at: int, draft: EncounterDraft) -> OneFight:
            own = {side: self._sides(side).get(at) if side != EVERY_SIDE else side for side in tactics}
            return draft.imposing({its: tactics[side] for side, its in own.items() if its is not None})

        return self._changing(range(len(self.parts)), imposed)

    def imposed_on(self, whom: Whom) -> str | None:
        return next(filter(None, (self.fights[at].imposed_on(each) for at, each in self._found(whom).items())), None)

    def edited(self, whom: Whom, word: str, edit: Edit) -> Self:
        found = self._found(whom)
        return self._changing(found, lambda at, draft: draft.edited(found[at], word, edit))

    def side_from(self, side: str, value: Node) -> list[dict[str, Node]]:
        """It may name a creature that any of the day's encounters knows."""
        at, own = next(iter(self._sides(self.side_named(side)).items()))
        known = {name: sheet for each in (*self.fights, self.fights[at]) for name, sheet in each.bestiary.items()}
        return replace(self.fights[at], bestiary=known).side_from(own, value)

    def with_side(self, side: str, sheets: Sequence[dict[str, Node]]) -> Self:
        found = self._sides(side)
        return self._changing(found, lambda at, draft: draft.with_side(found[at], sheets))

    def members(self, whom: Whom) -> list[int]:
        return [
            sum(len(each.rows) for each in self.fights[:at]) + row
            for at, own in self._found(whom).items()
            for row in self.fights[at].members(own)
        ]

    def value(self, row: int, word: str) -> Node:
        draft, own = [(each, at) for each in self.fights for at in range(len(each.rows))][row]
        return draft.value(own, word)

    def sheets(self) -> list[Whom]:
        return self._merged(lambda draft: draft.sheets())

    def each_sheet(self) -> list[Whom]:
        return self._merged(lambda draft: draft.each_sheet())

    def sheets_of(self, side: str) -> list[Whom]:
        found = {fold(each.name) for at, own in self._sides(side).items() for each in self.fights[at].sheets_of(own)}
        sheets = (each for each in self.sheets() if (each.side == self.players) == (side == self.players))
        return [each for each in sheets if fold(each.name) in found] or [Whom(side, side)]

    def sheet_named(self, name: str) -> Whom:
        self._check_one(name)
        return super().sheet_named(name)

    def sheet_or_side_named(self, name: str) -> Whom:
        self._check_one(name)
        if fold(name) in (fold(each.players) for each in self.fights) and not is_among(name, self.sheets()):
            return Whom(side := self.side_named(name), side)
        return super().sheet_or_side_named(name)

    def side_named(self, name: str | None) -> str:
        """The party goes by any name that an encounter has for it."""
        sides = {fold(each.players): (each.players, self.players) for each in self.fights}
        sides |= {fold(side): (side, side) for side in self.sides}
        return self.players if name is None else chosen("side", name, sides.values())

    def _check_one(self, name: str) -> None:
        both = [each for each in self.sheets() if fold(each.name) == fold(name)]
        if both[1:]:
            each = listing(f"{self.name_of(at)}.{both[0].name}" for whom in both for at in self._found(whom))
            raise Refused(f"{quote(name)} is both one of the party and a foe. Rename one, or name a fight: {each}.")

    def _merged(self, sheets_in: Callable[[EncounterDraft], list[Whom]]) -> list[Whom]:
        """One for each name in the party, and for each among all its foes. Its places only tell it from the others."""
        found: dict[tuple[bool, str], Whom] = {}
        sides = {fold(side): side for side in self.sides}
        for at, (name, _, draft) in enumerate(self.parts):
            for each in sheets_in(draft):
                is_ours = each.side == draft.players
                side = self.players if is_ours else sides[fold(as_foes(each.side, name, self.players))]
                places = at, draft.sides.index(each.side), *(each.places or ())
                found.setdefault((is_ours, fold(each.name)), Whom(each.name, side, places))
        return list(found.values())

    def _sides(self, side: str) -> dict[int, str]:
        """By fight, what it is called there."""
        if side == self.players:
            return {at: each.players for at, each in enumerate(self.fights)}
        return {
            at: own
            for at, (name, _, draft) in enumerate(self.parts)
            for own in draft.sides
            if own != draft.players and fold(as_foes(own, name, self.players)) == fold(side)
        }

    def _found(self, whom: Whom) -> dict[int, Whom]:
        """By fight, who they are there."""
        if whom.places is None:
            return {at: Whom(own, own) for at, own in self._sides(whom.side).items()}
        found = {
            at: each
            for at, draft in enumerate(self.fights)
            for each in (*draft.each_sheet(), *draft.sheets())
            if fold(each.name) == fold(whom.name) and (each.side == draft.players) == (whom.side == self.players)
        }
        if not found:
            raise Refused(f"that leaves no {whom.name} to vary.")
        return found

    def _changing(self, numbers: Iterable[int], change: Callable[[int, EncounterDraft], OneFight]) -> Self:
        changed = {}
        for at in numbers:
            with self._about(at):
                draft = change(at, self.parts[at].draft)
            assert isinstance(draft, EncounterDraft)
            changed[at] = self.parts[at]._replace(draft=draft)
        return self.with_parts(changed)

    @contextmanager
    def _about(self, number: int) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            raise Refused(f"in {self.name_of(number)}, {refusal.cause}", refusal.where) from None
