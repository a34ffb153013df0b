"""Whose turn it is."""

from affray.flow import clocks, health
from affray.flow.state import (
    DEAD,
    NEW_ROUND,
    NOBODY,
    OWN_TURN_ENDS,
    OWN_TURN_STARTS,
    PASSED_OVER,
    PUT_OFF,
    STANDING,
    TURNS,
    UNLIMITED,
    Fighter,
    Place,
    State,
)


def begin(state: State, opener: int) -> None:
    """Starts the fight, once the order is set. An opener's free turn stands at the very end of round 0."""
    state.round = 0
    state.place = len(state.order) - 1
    state.scan = state.passed = len(state.order)  # so no clock counts the end of round 0
    if opener != NOBODY and state.fighters[opener].status == STANDING:
        _start_turn(state, state.fighters[opener])
    else:
        next_turn(state)


def end_turn(state: State) -> None:
    state.acting = 0
    _count(state, state.fighters[state.turn], OWN_TURN_ENDS)
    _count_for_all(state, state.every_turn, TURNS)
    _pass_places(state, state.place + 1)
    next_turn(state)


def next_turn(state: State) -> None:
    """Gives the turn to the highest standing fighter yet to act, or to nobody if no one stands."""
    state.turn = NOBODY
    while state.sides_standing and state.turn == NOBODY:
        _pass_places(state, state.scan)
        if state.scan == len(state.order):
            _next_round(state)
        state.place = state.scan
        state.scan += 1
        if state.order[state.place].fighter != NOBODY:
            fighter = state.fighters[state.order[state.place].fighter]
            if fighter.acted != 1:
                _start_turn(state, fighter)


def hand_over(state: State, fighter: Fighter) -> None:
    """Lets someone yet to act go now. The fighter whose turn it was comes next."""
    state.fighters[state.turn].acted = PUT_OFF
    state.turn, state.scan = NOBODY, 0
    _start_turn(state, fighter)


def _start_turn(state: State, fighter: Fighter) -> None:
    if fighter.status == STANDING and fighter.acted != PUT_OFF:
        _count(state, fighter, OWN_TURN_STARTS)
    fighter.acted = 1
    if fighter.status == STANDING:
        state.turn = fighter.index
        state.moved = 0
    else:
        state.referee.tell(PASSED_OVER, fighter.index, 0)


def _next_round(state: State) -> None:
    state.round += 1
    state.scan = state.passed = 0
    for fighter in state.fighters:
        fighter.acted = 0
    state.referee.tell(NEW_ROUND, NOBODY, state.round)


def _pass_places(state: State, up_to: int) -> None:
    while state.passed < up_to:
        state.passed += 1
        _count_for_all(state, state.order[state.passed - 1], state.passed - 1)


def _count_for_all(state: State, place: Place, moment: int) -> None:
    if place.last != NOBODY:
        _count_watchers(state, place, moment)


def _count_watchers(state: State, place: Place, moment: int) -> None:
    first, last = place.first, place.last
    place.first, place.last = UNLIMITED, NOBODY
    for index in range(first, last + 1):
        _count(state, state.fighters[index], moment)


def _count(state: State, fighter: Fighter, moment: int) -> None:
    if len(fighter.clocks) and clocks.tick(state, fighter, moment):
        health.set_status(state, fighter, DEAD)
