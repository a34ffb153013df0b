"""Rolls initiative for a simulated fight."""

from dataclasses import dataclass
from typing import NamedTuple

from affray.engine import course
from affray.engine.dice import next_random
from affray.engine.formulas import alone, value
from affray.engine.parts import UNLIMITED, Term
from affray.engine.state import State

_LOT_BITS = 21
_MOST_TIES = 1 << 21  # which leaves room in a key for any initiative
_FEW = 12  # rolls, which are quicker to sort without buckets


@dataclass(slots=True)
class Unit:
    """Those who share one roll: a fighter, or a side."""

    roller: int
    first: int
    end: int
    initiative: Term
    tie: int  # its rank among the ways of breaking ties, from the worst
    ties: list[Term]  # those ways, where the fighters differ from fight to fight


class Rolled(NamedTuple):
    key: int  # the highest goes first
    unit: int


@dataclass(slots=True)
class Lineup:
    units: list[Unit]  # none for a fight under way
    ties: int
    opener: int
    rolled: list[Rolled]
    spare: list[Rolled]
    bins: list[int]


def line_up(state: State, lineup: Lineup) -> None:
    line, count = lineup.rolled, len(lineup.units)
    for index in range(count):
        unit = lineup.units[index]
        rank = value(state, unit.initiative, alone(state.fighters[unit.roller])) * lineup.ties + unit.tie
        lot = next_random(state.scratch) & ((1 << _LOT_BITS) - 1)
        lineup.spare[index] = Rolled((rank << _LOT_BITS) + lot, index)
        state.scratch.work += 20 + unit.initiative.size
    if count > _FEW:
        _sort_by_buckets(lineup, count)
    else:
        _sort_by_counting(lineup, count)
    place = 0
    for rolled in line:
        for index in range(lineup.units[rolled.unit].first, lineup.units[rolled.unit].end):
            state.order[place].fighter = index
            if state.rules.reorders:
                state.order[place].initiative = (rolled.key >> _LOT_BITS) // lineup.ties
            place += 1
    course.begin(state, lineup.opener)


def break_ties(state: State, lineup: Lineup) -> None:
    """Ranks the units afresh. Each way is a digit of the rank, in a base that is the span of its values."""
    for way in range(len(lineup.units[0].ties)):
        lowest, highest = UNLIMITED, -UNLIMITED
        for at in range(len(lineup.units)):
            unit = lineup.units[at]
            found = lineup.bins[at] = value(state, unit.ties[way], alone(state.fighters[unit.roller]))
            lowest, highest = min(lowest, found), max(highest, found)
        so_far = lineup.ties if way else 1
        span = min(highest - lowest + 1, _MOST_TIES // so_far)
        for at in range(len(lineup.units)):
            lineup.units[at].tie = lineup.units[at].tie * span * (way > 0) + min(lineup.bins[at] - lowest, span - 1)
        lineup.ties = so_far * span
        state.scratch.work += 6 * len(lineup.units)


def _sort_by_counting(lineup: Lineup, count: int) -> None:
    """It has no branch that hangs on the dice."""
    for rolled in lineup.spare:
        ahead = 0
        for other in range(count):
            ahead += lineup.spare[other].key + (other < rolled.unit) > rolled.key
        lineup.rolled[ahead] = rolled


def _sort_by_buckets(lineup: Lineup, count: int) -> None:
    spare, line, bins = lineup.spare, lineup.rolled, lineup.bins
    highest = lowest = spare[0].key
    for at in range(count):
        highest, lowest, bins[at + 1] = max(highest, spare[at].key), min(lowest, spare[at].key), 0
    shift = bins[0] = 0
    while (highest - lowest) >> shift >= count:
        shift += 1
    for rolled in spare:
        bins[((highest - rolled.key) >> shift) + 1] += 1
    for at in range(count):
        bins[at + 1] += bins[at]
    for rolled in spare:
        bucket = (highest - rolled.key) >> shift
        line[bins[bucket]] = rolled
        bins[bucket] += 1
    for at in range(1, count):
        rolled, to = line[at], at
        while to and line[to - 1].key < rolled.key:
            line[to] = line[to - 1]
            to -= 1
        line[to] = rolled
