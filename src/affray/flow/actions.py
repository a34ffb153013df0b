"""Using a weapon or an action: its cost, its strikes, and what it leaves behind."""

from affray.flow import clocks, health, melee, space, targets
from affray.flow.state import (
    ATTACK,
    DOWN,
    HEAL,
    HEALED,
    NOBODY,
    PAID,
    STANDING,
    STRUCK,
    UNLIMITED,
    Ability,
    Fighter,
    State,
)

USABLE, USED_UP, SHORT_OF_MP, SHORT_OF_HP, BARRED, NO_ATTACKS = range(6)


def hindrance(state: State, fighter: Fighter, ability: Ability) -> int:
    if ability.does == ATTACK and clocks.attacks(state, fighter) == 0:
        return NO_ATTACKS
    if ability.uses != UNLIMITED and fighter.used[ability.index] >= ability.uses:
        return USED_UP
    if fighter.mp < ability.mp_cost:
        return SHORT_OF_MP
    if ability.hp_cost and fighter.hp <= ability.hp_cost:
        return SHORT_OF_HP
    for condition in ability.barred_by:
        if clocks.find(fighter, condition) >= 0:
            return BARRED
    return USABLE


def use(state: State, fighter: Fighter, ability: Ability, target: Fighter, aimed: bool) -> None:
    """Takes the turn's action. An aimed attack stays on its target; otherwise each strike picks anew."""
    state.acting = 1
    _pay(state, fighter, ability)
    if ability.weapon:
        fighter.holding = ability.index
    if ability.does == ATTACK and ability.targets == 1:
        _attack(state, fighter, ability, target, aimed)
    else:
        _volley(state, fighter, ability, target, aimed)
    _tire(state, fighter, ability)


def _volley(state: State, fighter: Fighter, ability: Ability, first: Fighter, aimed: bool) -> None:
    """Once on each of its targets. If it is aimed, any beyond the first are in `state.volley` already."""
    target, number = first, 0
    while True:
        if ability.does == ATTACK:
            _strike(state, fighter, ability, target, 1)
        else:
            if ability.does == HEAL:
                _heal(state, fighter, ability, target)
            _afflict(state, ability, target)
        number += 1
        if aimed:
            chosen = state.volley[number - 1] if number <= len(state.volley) else NOBODY
        else:
            state.volley.append(target.index)
            chosen = targets.choose(state, fighter, ability, False) if number < ability.targets else NOBODY
        if chosen == NOBODY:
            break
        target = state.fighters[chosen]
    while len(state.volley):
        state.volley.pop(len(state.volley) - 1)


def strikes(state: State, fighter: Fighter, weapon: Ability, offhand: bool) -> int:
    if weapon.strikes:
        return weapon.strikes
    return 1 if offhand else clocks.attacks(state, fighter)


def _attack(state: State, fighter: Fighter, ability: Ability, first: Fighter, aimed: bool) -> None:
    made = 0
    for hand in range(1 + len(ability.offhands)):
        weapon, before = ability, made
        if hand:
            weapon = fighter.kit.abilities[ability.offhands[hand - 1]]
            if hindrance(state, fighter, weapon) != USABLE:
                continue
        for _ in range(strikes(state, fighter, weapon, hand > 0)):
            target = first
            if made and not (aimed and first.status == STANDING and space.reaches(state, fighter, first, weapon.reach)):
                chosen = targets.choose(state, fighter, weapon, False)
                if chosen == NOBODY:
                    break
                target = state.fighters[chosen]
            if hand and made == before:
                _pay(state, fighter, weapon)
            made += 1
            _strike(state, fighter, weapon, target, made)
        if hand and made > before:
            _tire(state, fighter, weapon)


def _strike(state: State, fighter: Fighter, ability: Ability, target: Fighter, number: int) -> None:
    melee.engage(state, fighter, ability, target)
    blow = state.referee.strike(fighter, ability, target, number)
    left = health.hp_after(target.hp, blow)
    state.referee.tell(STRUCK, target.index, left)
    target.drained = min(target.drained + blow.drain, UNLIMITED)
    if health.is_felled(state, left, blow):
        health.set_status(state, target, DOWN)
    else:
        health.set_hp(state, target, left)
    if blow.lands:
        _afflict(state, ability, target)


def _heal(state: State, fighter: Fighter, ability: Ability, target: Fighter) -> None:
    hp = min(target.hp + state.referee.healing(fighter, ability), target.kit.max_hp)
    state.referee.tell(HEALED, target.index, hp)
    if hp == 0:
        health.aid(state, target)
    health.set_hp(state, target, hp)


def _pay(state: State, fighter: Fighter, ability: Ability) -> None:
    if ability.mp_cost or ability.hp_cost or ability.uses != UNLIMITED:
        fighter.mp -= ability.mp_cost
        fighter.used[ability.index] += ability.uses != UNLIMITED
        health.set_hp(state, fighter, fighter.hp - ability.hp_cost)
        state.referee.tell(PAID, fighter.index, ability.index)


def _afflict(state: State, ability: Ability, target: Fighter) -> None:
    for effect in ability.on_target:
        if target.status == STANDING:
            clocks.start(state, target, effect)


def _tire(state: State, fighter: Fighter, ability: Ability) -> None:
    for effect in ability.on_self:
        clocks.start(state, fighter, effect)
