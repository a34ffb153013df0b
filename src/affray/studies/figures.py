"""A study's figures, each with its margin, and the one table that every output draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import fsum, hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple, Self

from affray.dice.spread import wilson
from affray.odds import Odds
from affray.studies.axes import Value
from affray.words import percent

NOBODY_WINS, ROUNDS = "Nobody wins", "Rounds"
DUST = 1e-9  # how far exact chances that are equal may differ


class Figure(NamedTuple):
    value: float
    margin: float | None  # half of a 95% interval: 0 if exact, and None if it cannot be told
    is_chance: bool = True  # or else a number of rounds
    is_change: bool = False
    nobody: float = 0  # with a side's chance, that of nobody winning, since the rest is otherwise taken for defeat

    def minus(self, base: "Figure") -> "Figure":
        margin = None if self.margin is None or base.margin is None else hypot(self.margin, base.margin)
        return Figure(self.value - base.value, margin, self.is_chance, is_change=True, nobody=self.nobody - base.nobody)

    @property
    def low(self) -> float:
        low = self.value - (self.margin or 0)
        return low if self.is_change else max(0, low)

    @property
    def high(self) -> float:
        high = self.value + (self.margin or 0)
        return min(1, high) if self.is_chance else high

    @property
    def number(self) -> str:
        """A change in a chance is in points."""
        if not self.is_change:
            return percent(self.value) if self.is_chance else f"{self.value:.2f}"
        if abs(self.value) < DUST:
            return "0"
        shown = f"{100 * self.value:+.1f}" if self.is_chance else f"{self.value:+.2f}"
        return shown if float(shown) else "~0"

    @property
    def give_or_take(self) -> str:
        if not self.margin:
            return "" if self.margin == 0 else "±?"
        size = 100 * self.margin if self.is_chance else self.margin
        return f"±{size:.1f}" if self.is_chance and size >= 0.095 else f"±{max(size, 0.01):.2f}"

    @property
    def aside(self) -> str:
        """The chance of nobody winning, or the change in it, if there is any."""
        return self._replace(value=self.nobody).number if abs(self.nobody) >= DUST else ""

    @property
    def bracketed(self) -> str:
        """The aside, for where room is short and a caption explains it."""
        return self.aside and f"({self.aside})"

    @property
    def told(self) -> str:
        return f"{self} with no winner in {self.aside}" if self.aside else str(self)

    def __str__(self) -> str:
        return f"{self.number} {self.give_or_take}".rstrip()


@dataclass(frozen=True, slots=True)
class Run:
    """One variant, and its odds."""

    values: dict[str, Value]
    odds: Odds
    rounds: Figure | None

    @classmethod
    def of(cls, values: dict[str, Value], odds: Odds) -> Self:
        if odds.rounds is None:
            return cls(values, odds, None)
        margin: float | None = 0.0
        if odds.fights:
            variance = fsum(chance * (each - odds.rounds) ** 2 for each, chance in odds.by_round.items())
            known = _ended(odds) > 1 and fsum(odds.by_round.values()) > 1 - 1e-9
            margin = NormalDist().inv_cdf(0.975) * sqrt(variance / (_ended(odds) - 1)) if known else None
        return cls(values, odds, Figure(odds.rounds, margin, is_chance=False))

    def win(self, side: str) -> Figure:
        return _share(self.odds.win[side], self.odds.fights)._replace(nobody=self.undecided.value)

    @property
    def undecided(self) -> Figure:
        return _share(self.odds.undecided, self.odds.fights)

    def dead(self, side: str) -> Figure | None:
        """The share of a side that dies. It varies no more than one chance of that size, so has at most its margin."""
        fighters = [each for each in self.odds.fighters if each.side == side and each.dead is not None]
        dead, come = fsum(each.dead or 0 for each in fighters), fsum(each.comes for each in fighters)
        return _share(dead / come, _ended(self.odds)) if come else None

    def through(self, number: int) -> Figure:
        """In a day, the chance of winning that fight and all before it."""
        return _share(self.odds.stages[number].won, self.odds.fights)


def _ended(odds: Odds) -> int:
    return round((odds.fights or 0) * (1 - odds.stalemate - odds.unfinished))


def _share(chance: float, fights: int | None) -> Figure:
    return Figure(chance, wilson(min(chance, 1) * fights, fights) if fights else 0.0)


class Row(NamedTuple):
    keys: tuple[Value, ...]
    figures: tuple[Figure | None, ...]
    odds: Odds  # of the run that they come from


@dataclass(frozen=True)
class Table:
    keys: Sequence[str]  # the heads of the columns that say which variant a row is
    heads: Sequence[str]  # and of those with figures
    rows: Sequence[Row]

    @property
    def of_days(self) -> bool:
        return bool(self.rows[0].odds.stages)

    def along(self, key: int) -> list[Value]:
        """The values of one of the keys, as they first come."""
        return list(dict.fromkeys(row.keys[key] for row in self.rows))

    def column(self, number: int) -> dict[tuple[Value, ...], Figure]:
        return {row.keys: figure for row in self.rows if (figure := row.figures[number])}


def tactic_of(odds: Odds) -> str:
    """One name if every side plays it."""
    names = set(odds.tactic.values())
    return names.pop() if len(names) == 1 else ", ".join(f"{name} for {side}" for side, name in odds.tactic.items())


def winning(odds: Odds, side: str) -> str:
    """What the side's chance is of. A day's first side is the party, and any other wins by stopping it."""
    return f"{side} win" if not odds.stages else f"{side} {'win' if side == next(iter(odds.win)) else 'end'} the day"


def through_of(runs: Sequence[Run]) -> dict[str, Callable[[Run], Figure]]:
    """For each fight of a day but the last, to get through which is to win the day."""
    names = [each.name for each in runs[0].odds.stages]
    heads = [name + f" ({at})" * (names.count(name) > 1) for at, name in enumerate(names[:-1], 1)]
    return {f"Through {head}": partial(Run.through, number=at) for at, head in enumerate(heads)}


def measures_of(runs: Sequence[Run], side: str) -> dict[str, Callable[[Run], Figure | None]]:
    """Each side's chance, with the chosen side's first, and then the length of the fight.

    A day has its fights in place of its foes, who are many, and each of whom can end only some of it.
    """
    if (odds := runs[0].odds).stages:
        wins = {winning(odds, each): partial(Run.win, side=each) for each in (side, next(iter(odds.win)))}
        return {**wins, **through_of(runs), **undecided_of(runs)}
    sides = sorted(runs[0].odds.win, key=lambda each: each != side)
    measures: dict[str, Callable[[Run], Figure | None]] = {f"{each} win": partial(Run.win, side=each) for each in sides}
    return measures | undecided_of(runs) | {ROUNDS: lambda run: run.rounds}


def undecided_of(runs: Sequence[Run]) -> dict[str, Callable[[Run], Figure]]:
    """The measure of nobody winning, if that happens in any run."""
    return {NOBODY_WINS: lambda run: run.undecided} if any(run.undecided.value for run in runs) else {}


def table_of(runs: Sequence[Run], side: str) -> Table:
    measures = measures_of(runs, side)
    rows = [Row(tuple(r.values.values()), tuple(each(r) for each in measures.values()), r.odds) for r in runs]
    return Table(list(runs[0].values), list(measures), rows)
