"""How a fighter enters a fight in odds, where that varies: as it was rolled, or as the last fight left it."""

from dataclasses import dataclass
from typing import NamedTuple

from affray.engine import health, ranking, triggers
from affray.engine.formulas import alone, value
from affray.engine.parts import HP, NO_MOMENT, NOBODY, Term
from affray.engine.state import DEAD, DEFEAT, DOWN, REMOVED, STANDING, UNDECIDED, Clock, Fighter, State
from affray.engine.tasks import UNKNOWN

# A day is a row of numbers, in which each member has these, and then its pools and conditions.
IS_DOWN, IS_DEAD, ROLLED, OWN_COLUMNS = range(4)
LEFT, LACKING = range(2)  # a pool has both


class KeptPool(NamedTuple):
    pool: int
    column: int
    spent: int  # it counts uses, so a higher most gives more. Any other pool gains by that only if it was full.


class KeptCondition(NamedTuple):
    condition: int
    column: int  # which holds its level


@dataclass(slots=True)
class Gain:
    """What a rest gives of one pool."""

    pool: int
    amount: Term
    drained: int  # the stat as it is written, if the pool counts what is drained of it, or else NOBODY
    found: int = 0


@dataclass(slots=True)
class Member:
    """One who is carried from fight to fight."""

    fighter: int
    column: int
    rolls: int  # its sheet has dice for its HP, which are rolled once in the day
    pools: list[KeptPool]  # with HP last, since its most may hang on the others
    conditions: list[KeptCondition]
    rest: list[Gain]  # before this fight


def give_hp(state: State, fighter: Fighter, more: int) -> None:
    """So many more than its sheet's usual. It is unhurt, and full in whatever else was."""
    state.rolled[fighter.index] = more
    fighter.more_hp = max(1 - fighter.kit.most[HP], more)
    for pool in range(1, len(fighter.pools) * state.rules.script.limits_change):
        if fighter.pools[pool] == fighter.kit.most[pool] > 0:
            fighter.pools[pool] = health.most(state, fighter, pool)
    health.refit(state, fighter)
    fighter.pools[HP] = fighter.max_hp * (fighter.status == STANDING)
    ranking.rerank(state, fighter)


def leave_out(state: State, fighter: Fighter) -> None:
    fighter.status, fighter.pools[HP] = REMOVED, 0
    ranking.rerank(state, fighter)


def take_in(state: State, member: Member, rows: list[int], row: int) -> None:
    fighter = state.fighters[member.fighter]
    state.scratch.work += 20 + 4 * len(member.pools)
    fighter.status = STANDING
    if member.rolls and rows[row + member.column + ROLLED] != UNKNOWN:
        give_hp(state, fighter, rows[row + member.column + ROLLED])
    fighter.clocks.clear()
    for level in state.rules.script.levels:
        fighter.pools[level.pool] = 0
    for borne in member.conditions:
        if rows[row + borne.column]:
            fighter.clocks.append(Clock(borne.condition, NO_MOMENT, 0))
        if state.rules.conditions[borne.condition].level != NOBODY:
            fighter.pools[state.rules.conditions[borne.condition].level] = rows[row + borne.column]
    for kept in member.pools:
        health.refit(state, fighter)
        most, left = _most(state, fighter, kept.pool), rows[row + kept.column + LEFT]
        lacking = rows[row + kept.column + LACKING]
        fighter.pools[kept.pool] = min(most, max(left, most - lacking) if kept.spent or not lacking else left)
    fighter.pools[HP] *= 1 - rows[row + member.column + IS_DOWN]
    health.conditions_ended(state, fighter)
    is_dead = rows[row + member.column + IS_DEAD]
    if not is_dead:
        _rest(state, fighter, member.rest)
    fell = state.rules.falls_at_zero or rows[row + member.column + IS_DOWN]
    fighter.status = DEAD if is_dead else DOWN if fell and not fighter.hp else STANDING
    ranking.rerank(state, fighter)
    if fighter.status == DOWN:
        triggers.run(state, fighter.kit.on_falling, alone(fighter))


def _most(state: State, fighter: Fighter, pool: int) -> int:
    return fighter.max_hp if pool == HP else health.most(state, fighter, pool)


def _rest(state: State, fighter: Fighter, gains: list[Gain]) -> None:
    """All is worked out before any is given."""
    for gain in gains:
        gain.found = max(0, value(state, gain.amount, alone(fighter)))
    for gain in gains:
        if gain.drained != NOBODY:
            fighter.pools[gain.pool] = max(0, min(fighter.pools[gain.pool], gain.drained) - gain.found)
        else:
            fighter.pools[gain.pool] = min(_most(state, fighter, gain.pool), fighter.pools[gain.pool] + gain.found)
    health.refit(state, fighter)


def count_sides(state: State) -> None:
    """Once all have come."""
    state.sides_standing = 0
    for side in state.sides:
        state.sides_standing += len(side.standing) > 0
    state.ending, state.winner, state.progress.hushed = UNDECIDED, NOBODY, 0
    if state.sides_standing <= 1:
        health.finish(state, DEFEAT)


def drop_clocks(fighter: Fighter) -> None:
    """What has a clock ends with the fight."""
    for slot in range(len(fighter.clocks) - 1, -1, -1):
        if fighter.clocks[slot].moment != NO_MOMENT:
            fighter.clocks.pop(slot)


def note_down(state: State, member: Member, rows: list[int], row: int) -> None:
    fighter = state.fighters[member.fighter]
    state.scratch.work += 10 + 2 * len(member.pools)
    rows[row + member.column + IS_DOWN] = DOWN <= fighter.status <= DEAD
    rows[row + member.column + IS_DEAD] = fighter.status == DEAD
    rows[row + member.column + ROLLED] = state.rolled[fighter.index] if member.rolls * len(state.rolled) else UNKNOWN
    for kept in member.pools:
        rows[row + kept.column + LEFT] = fighter.pools[kept.pool]
        rows[row + kept.column + LACKING] = _most(state, fighter, kept.pool) - fighter.pools[kept.pool]
    for borne in member.conditions:
        level, has = state.rules.conditions[borne.condition].level, 0
        for clock in fighter.clocks:
            has |= clock.condition == borne.condition and clock.moment == NO_MOMENT
        rows[row + borne.column] = has if level == NOBODY else has * fighter.pools[level]
