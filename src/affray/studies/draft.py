"""What a study starts from, as sheets and rules that can be written anew. Each change gives a new draft."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple, Self, TypeVar

from affray.encounter.reader import Row
from affray.encounter.tactics import imposed_on
from affray.files.line import Line
from affray.files.node import NOTHING, Node
from affray.odds.problem import Problem
from affray.refusal import Refused
from affray.rules.model import RuleSet
from affray.rules.sheets import fixed, read_sheet
from affray.studies.edits import Edit
from affray.words import fold, quote

T = TypeVar("T")


class Whom(NamedTuple):
    """Some sheets of one side, under one name."""

    name: str
    side: str
    places: tuple[int, ...] | None = None  # within the side, or else all that it has by then


class Outline(NamedTuple):
    hps: list[int]
    plays_best: bool
    can_be_solved: bool = True


@dataclass(frozen=True)
class Draft(ABC):
    title: str
    rules: RuleSet
    rows: Sequence[Row]  # with aliases and merges written out, so that a change to one sheet reaches no other
    sides: Sequence[str]
    players: str

    @abstractmethod
    def outline(self) -> Outline:
        """Refuses what a file or the GM would be refused. It is much quicker than `problem`."""

    @abstractmethod
    def problem(self) -> Problem: ...

    @property
    @abstractmethod
    def fights(self) -> Sequence["OneFight"]: ...

    @abstractmethod
    def in_each(self, change: Callable[["OneFight"], "OneFight"]) -> "Draft":
        """With that change made to each of its fights."""

    @abstractmethod
    def imposing(self, tactics: Mapping[str, str]) -> Self: ...

    @abstractmethod
    def imposed_on(self, whom: Whom) -> str | None: ...

    @abstractmethod
    def edited(self, whom: Whom, word: str, edit: Edit) -> Self:
        """With one key of those sheets written anew."""

    @abstractmethod
    def members(self, whom: Whom) -> list[int]:
        """Their rows."""

    @abstractmethod
    def value(self, row: int, word: str) -> Node:
        """As it is written, or else the number that a sheet has without it."""

    @abstractmethod
    def sheets(self) -> list[Whom]:
        """Numbered fighters who are one sheet in a file are one here."""

    @abstractmethod
    def each_sheet(self) -> list[Whom]:
        """One for each row."""

    def sheets_of(self, side: str) -> list[Whom]:
        """With none, the side itself, which `members` then refuses."""
        return [whom for whom in self.sheets() if whom.side == side] or [Whom(side, side)]

    def sheet_named(self, name: str) -> Whom:
        """One of several numbered fighters can be named too."""
        sheets, each = self.sheets(), self.each_sheet()
        try:
            if is_among(name, sheets) or not is_among(name, each):
                return chosen("sheet", name, ((whom.name, whom) for whom in sheets))
        except Refused:
            if sheets == each:
                raise
        return chosen("fighter", name, ((whom.name, whom) for whom in each))

    def side_named(self, name: str | None) -> str:
        """By default, the players'."""
        return self.players if name is None else chosen("side", name, ((side, side) for side in self.sides))

    def sheet_or_side_named(self, name: str) -> Whom:
        """A side's whole name comes before the beginning of a sheet's."""
        sides = [Whom(side, side) for side in self.sides]
        try:
            if is_among(name, self.each_sheet()) or is_among(name, self.sheets()) or not is_among(name, sides):
                return self.sheet_named(name)
        except Refused:
            pass
        return chosen("sheet or side", name, ((each.name, each) for each in (*self.sheets(), *sides)))


@dataclass(frozen=True)
class OneFight(Draft):
    imposed: Mapping[str, str]  # the study's own tactics, by side

    @abstractmethod
    def with_value(self, row: int, word: str, value: Node) -> Self:
        """With one key of one sheet written anew."""

    @abstractmethod
    def with_rules(self, rules: RuleSet) -> Self: ...

    @property
    def fights(self) -> list[Self]:
        return [self]

    def in_each(self, change: Callable[["OneFight"], "OneFight"]) -> "OneFight":
        return change(self)

    def imposing(self, tactics: Mapping[str, str]) -> Self:
        return replace(self, imposed={**self.imposed, **tactics})

    def imposed_on(self, whom: Whom) -> str | None:
        return imposed_on(whom.side, self.imposed)

    def edited(self, whom: Whom, word: str, edit: Edit) -> Self:
        draft = self
        for row in self.members(whom):
            old = self.value(row, word)
            if (new := edit(old)) is not old:
                draft = draft.with_value(row, word, replace(new, under=quote(word)))
        return draft

    def members(self, whom: Whom) -> list[int]:
        rows = [number for number, (side, _) in enumerate(self.rows) if side == whom.side]
        return rows if whom.places is None else [rows[place] for place in whom.places]

    def value(self, row: int, word: str) -> Node:
        rules, written = self.rules, self.rows[row][1]
        if word in rules.sheet_pools and word not in written:
            pool = rules.all_pools[word]
            return Node(text=str(max(0, fixed(rules, read_sheet(rules, written), pool.start or pool.most))))
        unwritten = str(rules.stats[word].default) if word in rules.stats else "1" * (word == "count")
        return written.get(word, Node(text=unwritten) if unwritten else NOTHING)

    def each_sheet(self) -> list[Whom]:
        names = {side: [row["name"].name() for its, row in self.rows if its == side] for side in self.sides}
        return [Whom(name, side, (place,)) for side in names for place, name in enumerate(names[side])]


def without(sheet: Mapping[str, Node], *words: str) -> dict[str, Node]:
    return {word: node for word, node in sheet.items() if word not in words}


def further_names(kind: Whom, taken: Iterable[str]) -> Iterator[str]:
    """For copies of a sheet: Goblin 2, Goblin 3 and so on."""
    folded = set(map(fold, taken))
    return (name for number in count(2) if fold(name := f"{kind.name} {number}") not in folded)


def is_among(name: str, whoms: Iterable[Whom]) -> bool:
    return any(fold(each.name) == fold(name) for each in whoms)


def chosen(what: str, typed: str, named: Iterable[tuple[str, T]]) -> T:
    """As a command finds a name: whole, or by a beginning that only one has."""
    choices = list(named)
    whole = [each for name, each in choices if fold(name) == fold(typed)]
    if len(whole) > 1:
        raise Refused(f"two sheets are called {quote(typed)}. Rename one.")
    bare = typed.strip().strip("\"'")
    return whole[0] if whole else Line(f'"{bare}"' if bare else "").choose(what, choices)
