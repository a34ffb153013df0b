"""Finds which changes to a plan are sure gains. Those that fall behind are dropped, and the rest get more trials."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import sqrt

from affray.kernel.compiled.trials import WON
from affray.native.image import Words
from affray.table.planning.changes import Change

_FEWEST_FIGHTS, MOST_FIGHTS = 3, 8_192  # for one change
_CLEAR = 4.0  # standard errors, by which a change that has no rival left is made at once
_SMALLEST_GAIN = WON * 0.002


@dataclass(eq=False)
class _Entry:
    """A change, and how it has done so far."""

    change: Change
    gain: int = 0
    squares: int = 0
    fights: int = 0

    @property
    def mean(self) -> float:
        return self.gain / self.fights

    @property
    def error(self) -> float:
        return sqrt(max(0, self.squares / self.fights - self.mean * self.mean) / self.fights)


class Race(ABC):
    def __init__(self, cost: int, near_enough: float = 0) -> None:
        """`cost` is the work of one trial. A clear gain is taken over its rivals once its error is `near_enough`."""
        self._cost, self._near_enough = cost, near_enough
        self.at_first = 128  # trials for each change, if there is work enough

    @property
    @abstractmethod
    def work(self) -> int: ...

    @abstractmethod
    def scores(self, side: int, first: int, end: int) -> Words:
        """Of the trials with these numbers."""

    @abstractmethod
    def gains(self, change: Change, side: int, first: int, usual: Words) -> Words:
        """In the trials from `first` on, which have these scores without it."""

    @abstractmethod
    def make(self, *made: Change) -> None: ...

    def improve(self, side: int, changes: list[Change], limit: int) -> bool:
        """Within so much work in all. Gives whether anything was changed."""
        changed = False
        while changes and self.work < limit and (changes := self._race(side, changes, limit)):
            self.make(changes.pop(0))
            changed = True
        return changed

    def _race(self, side: int, changes: list[Change], limit: int) -> list[Change]:
        """The change to make, and after it others that showed promise. Nothing if none is surely a gain."""
        fights = (limit - self.work) // self._cost
        changes = changes[: 1 + fights // _FEWEST_FIGHTS]
        left = everyone = list(map(_Entry, changes))
        played, end = 0, max(_FEWEST_FIGHTS, min(self.at_first, fights // (3 * len(changes))))
        while True:
            self._try(side, left, played, end)
            best = max(left, key=lambda each: each.mean - each.error)
            floor = max(_SMALLEST_GAIN, best.mean - best.error)
            distinct = {(each.gain, each.squares): each for each in reversed(left)}.values()
            left = [each for each in distinct if each.mean + 2 * each.error >= floor]
            fights = (limit - self.work) // self._cost
            left = sorted(left, key=lambda each: -each.mean - each.error)[: max(2, fights // (3 * end) - 1)]
            played, end = end, min(2 * end, MOST_FIGHTS, end + fights // (1 + len(left)))
            is_clear = best.mean > _CLEAR * best.error and (len(left) == 1 or best.error < self._near_enough)
            if not left or end < played * 1.2 or is_clear:
                break
        # The more that were tried, the further luck alone can put one ahead.
        if best.mean <= max(_SMALLEST_GAIN, (1 + len(everyone).bit_length() / 4) * best.error):
            return []
        others = (each for each in everyone if each.mean > each.error and each.change.setting != best.change.setting)
        return [best.change, *(each.change for each in others)]

    def _try(self, side: int, entries: list[_Entry], first: int, end: int) -> None:
        usual = self.scores(side, first, end)
        for entry in entries:
            gains = self.gains(entry.change, side, first, usual)
            entry.gain, entry.squares = entry.gain + int(gains.sum()), entry.squares + int(gains @ gains)
            entry.fights = end
