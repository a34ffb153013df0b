"""What the sensible tactic does for the sake of the day's later fights: it holds things back, and it tends wounds."""

from affray.engine import actions, choices
from affray.engine.choices import ALLOWED
from affray.engine.parts import HEAL, NOBODY, Ability
from affray.engine.plan import NEVER, USUAL, Option
from affray.engine.state import DOWN, Fighter, State
from affray.tactics import weighing
from affray.tactics.weighing import conduct_of


def is_held_back(state: State, fighter: Fighter, ability: Ability) -> bool:
    for ration in conduct_of(state, fighter).rations:
        for cost in ability.costs:
            short = cost.pool == ration.pool and fighter.pools[cost.pool] - cost.amount < ration.kept
            if short and not _is_pressed(state, fighter, ration.unless):
                return True
    return False


def _is_pressed(state: State, fighter: Fighter, share: int) -> bool:
    if share == NEVER:
        return False
    now = weighing.outlook(state, fighter)
    return USUAL * now.foes.threat * now.foes.toughness >= share * now.friends.threat * now.friends.toughness


def patient(state: State, fighter: Fighter, ability: Ability, paying: int) -> int:
    """Whom it uses this on after the fight, or NOBODY. Unless it is `paying`, it spends nothing that would last."""
    if ability.does != HEAL or not actions.is_usable(state, fighter, ability):
        return NOBODY
    conduct, wound, found = conduct_of(state, fighter), 0, NOBODY
    for ration in conduct.rations:
        for cost in ability.costs:
            wound = max(wound, ration.tends if paying else NEVER) if cost.pool == ration.pool else wound
    for other in state.fighters:
        wanted = other.side == fighter.side and _needs(conduct.options[ability.index], other, wound)
        wanted = wanted and choices.unfit(fighter, ability, other) == ALLOWED
        wanted = wanted and actions.is_wanted(state, ability, other)
        if wanted and (found == NOBODY or _is_worse_off(other, state.fighters[found])):
            found = other.index
    state.scratch.work += 4 * len(state.fighters)
    return found


def _needs(option: Option, fighter: Fighter, wound: int) -> bool:
    size = 0
    for amount in option.amounts:
        size += amount
    if wound == NEVER or fighter.status > DOWN or fighter.hp == fighter.max_hp or not size:
        return False
    return fighter.status == DOWN or USUAL * (fighter.max_hp - fighter.hp) * len(option.amounts) >= wound * size


def _is_worse_off(one: Fighter, other: Fighter) -> bool:
    return one.hp * other.max_hp < other.hp * one.max_hp
