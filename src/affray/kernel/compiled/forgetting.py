"""Wipes from a fight what can no longer matter, so that states with the same futures are equal."""

from affray.engine.parts import HP, NOBODY, UNLIMITED
from affray.engine.state import DOWN, STANDING, Clock, Fighter, State


def forget(state: State, healed: list[int], renumbered: list[int]) -> None:
    """`healed` says of each side whether its fallen can get up. `renumbered` is room for a number a place."""
    gaps = False
    for at in range(len(state.order) - 1):
        place = state.order[at]
        if place.fighter != NOBODY and is_out(state, state.fighters[place.fighter], healed):
            _wipe(state, state.fighters[place.fighter])
            place.fighter, place.initiative = NOBODY, 0
        gaps |= not _matters(state, at) and (_matters(state, at + 1) or state.scan > at)
    if gaps and state.round:
        _close_gaps(state, renumbered)


def is_out(state: State, fighter: Fighter, healed: list[int]) -> bool:
    """Not while it is acting or being acted on."""
    if fighter.status == STANDING or fighter.index in (state.turn, state.action.aimed):
        return False
    return fighter.status != DOWN or not healed[fighter.side]


def _wipe(state: State, fighter: Fighter) -> None:
    fighter.x = fighter.y = fighter.holding = fighter.acted = 0
    for pool in range(HP + 1, len(fighter.pools)):
        fighter.pools[pool] = 0
    for slot in range(len(fighter.clocks) - 1, -1, -1):
        if not state.rules.conditions[fighter.clocks[slot].condition].fatal:
            fighter.clocks.pop(slot)


def _matters(state: State, at: int) -> bool:
    """The last place is left where it is."""
    place = state.order[at]
    in_use = at == state.place or (at == state.passed - 1 and at > state.place)
    return at + 1 < len(state.order) and (place.fighter != NOBODY or place.last != NOBODY or in_use)


def _close_gaps(state: State, renumbered: list[int]) -> None:
    last, kept = len(state.order) - 1, 0
    for at in range(last):
        renumbered[at] = kept
        if _matters(state, at):
            place, to = state.order[at], state.order[kept]
            to.fighter, to.initiative, to.first, to.last = place.fighter, place.initiative, place.first, place.last
            kept += 1
    for at in range(kept, last):
        place = state.order[at]
        place.fighter, place.initiative, place.first, place.last = NOBODY, 0, UNLIMITED, NOBODY
    renumbered[last], renumbered[last + 1] = kept, last + 1
    state.scan, state.passed = renumbered[state.scan], renumbered[state.passed]
    renumbered[last] = last
    state.place = renumbered[state.place]
    for fighter in state.fighters:
        for slot in range(len(fighter.clocks)):
            clock = fighter.clocks[slot]
            if clock.moment >= 0:
                fighter.clocks[slot] = Clock(clock.condition, renumbered[clock.moment], clock.left)
