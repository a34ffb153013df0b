"""What comes before a simulated fight and after it: sheets' dice, and a party that is carried through a day."""

from dataclasses import dataclass, field

from affray.engine import arrivals, course, health
from affray.engine.arrivals import Member
from affray.engine.choices import USE, Choice
from affray.engine.formulas import alone, value
from affray.engine.parts import NOBODY, SENSIBLE, Term
from affray.engine.state import STANDING, Fighter, State
from affray.kernel.compiled.actions import finish
from affray.kernel.compiled.draws import Fight
from affray.kernel.compiled.lineup import Lineup, break_ties
from affray.native.marks import Shape
from affray.native.primitives import address, apart, copy
from affray.tactics import thrift

WON = 0  # the column of a row that counts the fights so far
_MOST_HEALS = 100  # by one fighter after a fight
_AMPLE = 100  # of each of a turn's pools


@dataclass(slots=True)
class Dice:
    """For the HP of each of these fighters, or for how many of them come."""

    term: Term
    fighters: list[int]


@dataclass(slots=True)
class Day:
    """One fight's part in a day. A fight by itself has no members."""

    varies: Shape[int]  # it has any dice or members
    hp: list[Dice]
    counts: list[Dice]
    members: list[Member]
    start: list[int]  # the row as the day begins
    totals: list[int]  # of the rows: after this fight is won, and then after it is not
    rows: list[int] = field(default_factory=list)  # of the days in hand, which all its fights share
    mask: int = 0  # makes a day's number its place among those
    number: int = 0  # of this fight
    opens: int = 1  # the day begins with it
    salt: int = 0  # so that each fight has its own dice
    players: int = 0
    tends: int = 0  # there is a fight to come


def is_reached(day: Day, number: int) -> bool:
    return day.opens != 0 or day.rows[(number & day.mask) * len(day.start) + WON] == day.number


@apart
def arrive(state: State, day: Day, lineup: Lineup, number: int) -> int:
    row = (number & day.mask) * len(day.start)
    if day.opens and len(day.start):
        copy(address(day.rows) + 8 * row, address(day.start), len(day.start))
    for dice in day.hp:
        for index in dice.fighters:
            fighter = state.fighters[index]
            arrivals.give_hp(state, fighter, value(state, dice.term, alone(fighter)))
    for dice in day.counts:
        for at in range(max(0, value(state, dice.term, alone(state.fighters[0]))), len(dice.fighters)):
            arrivals.leave_out(state, state.fighters[dice.fighters[at]])
    for member in day.members:
        arrivals.take_in(state, member, day.rows, row)
    arrivals.count_sides(state)
    break_ties(state, lineup)
    return 0


@apart
def leave(fight: Fight, day: Day, number: int, ended: int) -> int:
    state, row, width = fight.state, (number & day.mask) * len(day.start), len(day.start)
    won = ended != 0 and state.winner == day.players
    for paying in range(2 * won * day.tends):
        for member in day.members:
            _tend(fight, state.fighters[member.fighter], paying)
    for member in day.members:
        arrivals.note_down(state, member, day.rows, row)
    if width:
        day.rows[row + WON] += won
    for column in range(width):
        day.totals[width * (1 - won) + column] += day.rows[row + column]
    return 0


def _tend(fight: Fight, fighter: Fighter, paying: int) -> None:
    """There is time now, so it takes no turns, and everyone is in reach."""
    state, left = fight.state, _MOST_HEALS
    for ability in fighter.kit.abilities:
        while left and fighter.tactic == SENSIBLE and fighter.status == STANDING and fighter.side == state.winner:
            _make_ready(state, fighter)
            target = thrift.patient(state, fighter, ability, paying)
            if target == NOBODY:
                break
            course.apply(state, Choice(USE, ability.index, target))
            finish(fight)
            state.scratch.noted.clear()  # counts are of the fight itself
            left -= 1


def _make_ready(state: State, fighter: Fighter) -> None:
    state.turn, state.acting, state.progress.cut = fighter.index, 0, 0
    arrivals.drop_clocks(fighter)
    health.refit(state, fighter)
    for pool in state.rules.script.budget:
        fighter.pools[pool] = _AMPLE
