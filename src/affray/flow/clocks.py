"""Timed conditions. Slow, flanked, dying and every buff are this one mechanism."""

from affray import limits
from affray.flow.state import (
    GAINED,
    LOST,
    NO_MOMENT,
    OWN_TURN_ENDS,
    ROUNDS,
    TURNS,
    Clock,
    Effect,
    Fighter,
    State,
)


def find(fighter: Fighter, condition: int) -> int:
    """Which of the fighter's clocks is this condition's, or -1."""
    slot = len(fighter.clocks) - 1
    while slot >= 0 and fighter.clocks[slot].condition != condition:
        slot -= 1
    return slot


def start(state: State, fighter: Fighter, effect: Effect) -> None:
    """Puts a condition on a fighter. If it is there already, its clock starts again: it does not stack."""
    moment, left = effect.counts, effect.lasts
    if left == 0:
        moment = NO_MOMENT
    elif moment == ROUNDS and state.acting:
        moment = max(state.place, state.passed - 1)  # a turn can come late, after a change of initiative
        left += state.place >= state.passed
    elif moment == ROUNDS:
        # Between actions, the turn under way is still to be played, so it is the first that the clock covers.
        moment = state.passed - 1 if state.passed else len(state.order) - 1
    elif moment == TURNS or (moment == OWN_TURN_ENDS and fighter.index == state.turn):
        left += state.acting
    slot = find(fighter, effect.condition)
    if slot < 0:
        fighter.clocks.append(Clock(effect.condition, moment, left))
    else:
        fighter.clocks[slot] = Clock(effect.condition, moment, left)
    watch(state, fighter, moment)
    state.referee.tell(GAINED, fighter.index, effect.condition)


def watch(state: State, fighter: Fighter, moment: int) -> None:
    """Has a moment that everyone shares remember that this fighter counts it."""
    if moment >= 0 or moment == TURNS:
        place = state.order[moment] if moment >= 0 else state.every_turn
        place.first = min(place.first, fighter.index)
        place.last = max(place.last, fighter.index)


def stop(fighter: Fighter, condition: int) -> None:
    slot = find(fighter, condition)
    if slot >= 0:
        fighter.clocks.pop(slot)


def extend(fighter: Fighter, condition: int, extra: int) -> bool:
    slot = find(fighter, condition)
    if slot >= 0:
        clock = fighter.clocks[slot]
        fighter.clocks[slot] = Clock(condition, clock.moment, clock.left + extra)
    return slot >= 0


def tick(state: State, fighter: Fighter, moment: int) -> bool:
    """Counts a moment on one fighter's clocks. True if a fatal one ran out."""
    fatal = False
    slot = len(fighter.clocks)
    while slot > 0:
        slot -= 1
        clock = fighter.clocks[slot]
        if clock.moment != moment:
            continue
        if clock.left > 1:
            fighter.clocks[slot] = Clock(clock.condition, moment, clock.left - 1)
            watch(state, fighter, moment)
        else:
            fighter.clocks.pop(slot)
            if state.conditions[clock.condition].fatal:
                fatal = True
            else:
                state.referee.tell(LOST, fighter.index, clock.condition)
    return fatal


def speed(state: State, fighter: Fighter) -> int:
    squares = fighter.kit.speed
    for clock in fighter.clocks:
        squares += state.conditions[clock.condition].speed
    return max(0, squares)


def attacks(state: State, fighter: Fighter) -> int:
    strikes = fighter.kit.attacks
    for clock in fighter.clocks:
        strikes += state.conditions[clock.condition].attacks
    return max(0, min(strikes, limits.STRIKES))
