"""Hit points, going out of the fight, and the ending that follows."""

from affray.flow import clocks, space
from affray.flow.state import (
    AIDED,
    DEAD,
    DEFEAT,
    DOWN,
    ENDED,
    FLED,
    FLIGHT,
    NOBODY,
    STANDING,
    STATUS,
    SURRENDER,
    SURRENDERED,
    UNDECIDED,
    Blow,
    Fighter,
    State,
)


def hp_after(hp: int, blow: Blow) -> int:
    return 0 if blow.fells else max(0, hp - blow.damage)


def is_felled(state: State, hp_left: int, blow: Blow) -> bool:
    return hp_left == 0 and blow.fells + state.falls_at_zero > 0


def set_hp(state: State, fighter: Fighter, hp: int) -> None:
    fighter.hp = max(0, min(hp, fighter.kit.max_hp))
    if fighter.hp == 0 and fighter.status == STANDING and state.falls_at_zero:
        set_status(state, fighter, DOWN)
    elif fighter.hp > 0 and fighter.status == DOWN:
        set_status(state, fighter, STANDING)
    else:
        rerank(state, fighter)


def set_status(state: State, fighter: Fighter, status: int) -> None:
    side = state.sides[fighter.side]
    had_anyone = side.standing > 0
    side.standing += (status == STANDING) - (fighter.status == STANDING)
    state.sides_standing += (side.standing > 0) - had_anyone
    fighter.status = status
    if status in (DOWN, DEAD):
        fighter.hp = 0
    rerank(state, fighter)
    state.referee.tell(STATUS, fighter.index, status)
    if status == STANDING and state.ground.width:
        space.find_room(state, fighter)
    for effect in state.on_falling:
        if status == DOWN:
            clocks.start(state, fighter, effect)
        else:
            clocks.stop(fighter, effect.condition)
    while status > DOWN and len(fighter.clocks):
        fighter.clocks.pop(0)
    if state.sides_standing <= 1:
        finish(state, FLIGHT if status == FLED else SURRENDER if status == SURRENDERED else DEFEAT)


def finish(state: State, ending: int) -> None:
    """Ends the fight, once: an ending stays as it was, whatever happens afterwards."""
    if state.ending != UNDECIDED:
        return
    state.ending = ending
    state.ended_in = state.round
    if state.sides_standing == 1:
        for side in range(len(state.sides)):
            if state.sides[side].standing:
                state.winner = side
    state.referee.tell(ENDED, NOBODY, ending)


def aid(state: State, fighter: Fighter) -> None:
    """Buys a dying fighter time."""
    for effect in state.on_falling:
        if state.aid_adds and clocks.extend(fighter, effect.condition, state.aid_adds):
            state.referee.tell(AIDED, fighter.index, effect.condition)


def vigor(state: State) -> int:
    """What everyone has left to lose. A fight in which this stops reaching new lows may never end."""
    total = 0
    for fighter in state.fighters:
        total += fighter.hp - fighter.drained
    return total


def strength(fighter: Fighter) -> int:
    """What a side's ranking is sorted by. Of two with equal HP, the one listed first counts as the weaker."""
    return (fighter.hp << 32) + fighter.index if fighter.status == STANDING else -1


def rerank(state: State, fighter: Fighter) -> None:
    ranking = state.sides[fighter.side].ranking
    own = strength(fighter)
    while True:
        if fighter.rank + 1 < len(ranking) and strength(state.fighters[ranking[fighter.rank + 1]]) > own:
            other = state.fighters[ranking[fighter.rank + 1]]
        elif fighter.rank > 0 and strength(state.fighters[ranking[fighter.rank - 1]]) < own:
            other = state.fighters[ranking[fighter.rank - 1]]
        else:
            return
        fighter.rank, other.rank = other.rank, fighter.rank
        ranking[fighter.rank], ranking[other.rank] = fighter.index, other.index
