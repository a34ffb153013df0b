"""Pools, going out of the fight, and the ending that follows."""

from affray.engine import outcomes, paths, ranking, triggers
from affray.engine.formulas import alone
from affray.engine.parts import HP, NOBODY, UNLIMITED
from affray.engine.state import (
    BECAME,
    DEAD,
    DEFEAT,
    DOWN,
    ENDED,
    FLED,
    FLIGHT,
    STANDING,
    SURRENDER,
    SURRENDERED,
    UNDECIDED,
    Fighter,
    State,
)


def gain(state: State, fighter: Fighter, pool: int, amount: int) -> None:
    """A negative amount is a loss. A pool stays between 0 and its most."""
    if pool == HP:
        set_hp(state, fighter, fighter.hp + amount)
    else:
        fighter.pools[pool] = max(0, min(fighter.pools[pool] + amount, fighter.kit.most[pool]))


def set_hp(state: State, fighter: Fighter, hp: int) -> None:
    fighter.pools[HP] = max(0, min(hp, fighter.max_hp))
    if state.rules.falls_at_zero and fighter.hp == 0 and fighter.status == STANDING:
        set_status(state, fighter, DOWN)
    elif fighter.hp > 0 and fighter.status == DOWN:
        set_status(state, fighter, STANDING)
    else:
        ranking.rerank(state, fighter)


def wound(state: State, fighter: Fighter, outcome: int) -> None:
    fighter.pools[HP] = outcomes.hp_after(fighter.hp, outcome)
    if fighter.hp == 0 and (state.rules.falls_at_zero or outcomes.part(outcome, outcomes.FELLS)):
        set_status(state, fighter, DOWN)
    else:
        ranking.rerank(state, fighter)


def set_status(state: State, fighter: Fighter, status: int) -> None:
    friends = state.sides[fighter.side].standing
    had_anyone = len(friends) > 0
    fighter.status = status
    if status in (DOWN, DEAD):
        fighter.pools[HP] = 0
    ranking.rerank(state, fighter)
    state.sides_standing += (len(friends) > 0) - had_anyone
    state.listener.tell(BECAME, fighter.index, status)
    if state.ground.mapped and status == STANDING:
        paths.find_room(state, fighter)
    if status == DOWN:
        triggers.run(state, fighter.kit.on_falling, alone(fighter))
    else:
        triggers.run(state, fighter.kit.on_no_longer_down, alone(fighter))
    if status > DOWN:
        fighter.clocks.clear()
        conditions_ended(state, fighter)
    if state.sides_standing <= 1:
        finish(state, FLIGHT if status == FLED else SURRENDER if status == SURRENDERED else DEFEAT)


def conditions_ended(state: State, fighter: Fighter) -> None:
    triggers.run(state, fighter.kit.on_condition_end, alone(fighter))


def finish(state: State, ending: int) -> None:
    """Ends the fight, once: an ending stays as it was, whatever happens afterwards."""
    if state.ending != UNDECIDED:
        return
    state.ending = ending
    state.ended_in = state.round
    if state.sides_standing == 1:
        for side in range(len(state.sides)):
            state.winner = side if len(state.sides[side].standing) else state.winner
    state.listener.tell(ENDED, NOBODY, ending)


def vigor(state: State) -> int:
    """What everyone has left to lose. A fight in which this stops reaching new lows may never end.

    A pool with no most counts losses, as a drain does.
    """
    total = 0
    for fighter in state.fighters:
        total += fighter.hp
        for pool in range(len(fighter.pools)):
            total -= fighter.pools[pool] if fighter.kit.most[pool] == UNLIMITED else 0
    return total
