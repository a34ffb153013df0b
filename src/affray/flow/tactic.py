"""The default tactic, which plays a fighter under `auto` and in odds."""

from affray.flow import actions, melee, space, targets, turns
from affray.flow.state import (
    ALWAYS,
    ATTACK,
    HEAL,
    NEVER,
    NOBODY,
    UNDECIDED,
    WAITED,
    Ability,
    Fighter,
    State,
)


def play_turn(state: State) -> None:
    fighter = state.fighters[state.turn]
    if not _act(state, fighter):
        _close_in(state, fighter)
        state.referee.tell(WAITED, fighter.index, 0)
    turns.end_turn(state)


def _act(state: State, fighter: Fighter) -> bool:
    """Uses the first thing on the sheet that is usable, if there is one."""
    for index in range(fighter.kit.tried):
        ability = fighter.kit.abilities[index]
        wanted = state.ending == UNDECIDED or ability.does == HEAL
        if wanted and actions.hindrance(state, fighter, ability) == actions.USABLE:
            chosen = targets.choose(state, fighter, ability, not state.moved)
            if chosen != NOBODY:
                target = state.fighters[chosen]
                if not space.reaches(state, fighter, target, ability.reach):
                    x, y = space.toward(state, fighter, target, ability.reach)
                    space.move(state, fighter, x, y, chosen)
                elif _should_flank(state, fighter, ability, target):
                    melee.flank(state, target)
                actions.use(state, fighter, ability, target, False)
                return True
    return False


def _should_flank(state: State, fighter: Fighter, ability: Ability, target: Fighter) -> bool:
    if not len(state.on_flanking) or state.moved or fighter.kit.flanks == NEVER:
        return False
    if ability.does != ATTACK or not ability.melee:
        return False
    if fighter.kit.flanks != ALWAYS and not melee.has_partner(state, fighter, target, False):
        return False
    return space.reaches(state, fighter, target, space.melee_reach(fighter)) and melee.has_flanking_help(
        state, fighter, target
    )


def _close_in(state: State, fighter: Fighter) -> None:
    nearest = targets.nearest_foe(state, fighter)
    if nearest != NOBODY and not state.moved and state.ending == UNDECIDED:
        x, y = space.toward(state, fighter, state.fighters[nearest], fighter.kit.abilities[fighter.holding].reach)
        if x != fighter.x or y != fighter.y:
            space.move(state, fighter, x, y, nearest)
