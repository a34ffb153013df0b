"""What simulations and solves add up, from which the odds are worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import add
from typing import NamedTuple

import numpy as np

from affray.dice.spread import Floats, wilson
from affray.engine.state import DEAD, DOWN, STALEMATE
from affray.table.field.scene import Scene


@dataclass
class Tally:
    """Numbers of fights, or chances. Whole numbers add up the same in any order, so threads cannot change them."""

    wins: Floats  # by side, and then for nobody
    fighters: Floats  # a row each: down, dead, HP, damage
    by_round: Floats  # counted from the round under way
    stalemate: Floats  # by how stuck
    unfinished: float = 0
    rounds: float = 0
    work: float = 0
    cut_off: float = 0
    rows: Floats = field(default_factory=lambda: np.zeros(0))  # of a day, in all: after it was won, and after not

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))

    @property
    def total(self) -> float:
        return float(self.wins.sum() + self.stalemate.sum() + self.unfinished)

    @property
    def margin(self) -> float:
        """The widest half of a 95% Wilson interval among the sides."""
        return max(wilson(float(wins), self.total) for wins in self.wins[:-1])


@dataclass
class Tallies:
    """One for each fight of a day, or for the only one."""

    fights: list[Tally]

    def __add__(self, other: "Tallies") -> "Tallies":
        return Tallies([mine + theirs for mine, theirs in zip(self.fights, other.fights, strict=True)])

    @property
    def total(self) -> float:
        return self.fights[0].total

    @property
    def work(self) -> float:
        return sum(each.work for each in self.fights)


class Counted(NamedTuple):
    """What occurs in fights that end."""

    occurred: Floats  # by number, kind and fighter
    fights: float  # how many those are, or their chance


def mixed(ways: Sequence[tuple[float, Tally, Counted]]) -> tuple[Tally, Counted]:
    """Of exact answers, each with its chance."""
    rounds = max(len(tally.by_round) for _, tally, _ in ways)
    padded = ((p, replace(t, by_round=np.pad(t.by_round, (0, rounds - len(t.by_round))))) for p, t, _ in ways)
    tally = reduce(add, (Tally(*(chance * part for part in vars(each).values())) for chance, each in padded))
    return tally, Counted(reduce(add, (chance * each.occurred for chance, _, each in ways)), float(tally.wins.sum()))


def as_it_ended(scene: Scene) -> Tally:
    state, stuck = scene.state, scene.state.ending == STALEMATE
    wins = np.zeros(len(scene.sides) + 1)
    wins[state.winner] = not stuck
    fighters = np.array(
        [(each.status in (DOWN, DEAD), each.status == DEAD, each.hp, 0) for each in scene.roster], float
    )
    return Tally(wins, fighters, np.ones(1), np.array([float(stuck)]))
