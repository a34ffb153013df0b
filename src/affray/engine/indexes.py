"""Rebuilds the derived parts of the state, after it is loaded or changed by hand. Only Python runs this."""

from affray.engine import clocks, health, ranking, space
from affray.engine.parts import HP, NOBODY, SHIFTED, UNLIMITED
from affray.engine.state import WAITS_FOR, State


def rebuild(state: State) -> None:
    for place in (*state.order, state.every_turn):
        place.first, place.last = UNLIMITED, NOBODY
    for side in (*state.sides, *state.bands):
        side.standing, side.wounded = [], []
    for fighter in state.fighters:
        fighter.more_hp = state.rolled[fighter.index] if state.rolled else 0
        fighter.ranked, fighter.wounded = ranking.entries(fighter)
        state.sides[fighter.side].standing += [fighter.ranked] * (fighter.ranked != NOBODY)
        state.sides[fighter.side].wounded += [fighter.wounded] * (fighter.wounded != NOBODY)
        if state.plan.weighs:
            ranking.size_up(state, fighter)
        if state.plan.banded and fighter.ranked != NOBODY:
            state.bands[state.plan.conducts[fighter.conduct].band].standing.append(fighter.ranked)
        state.rules.reorders |= fighter.acted <= WAITS_FOR
        for clock in fighter.clocks:
            clocks.watch(state, fighter, clock.moment)
            state.rules.reorders |= clock.moment < SHIFTED
    state.rules.reorders |= bool(state.shift or state.shift_passed)
    for side in (*state.sides, *state.bands):
        side.standing.sort(reverse=True)
        side.wounded.sort(reverse=True)
    state.sides_standing = sum(bool(side.standing) for side in state.sides)
    for fighter in state.fighters if state.rules.script.limits_change else ():
        fighter.more_hp = max(1, health.most(state, fighter, HP)) - fighter.kit.most[HP]
        ranking.rerank(state, fighter)
    state.scattered = any(space.distance(each, state.fighters[0]) for each in state.fighters)
