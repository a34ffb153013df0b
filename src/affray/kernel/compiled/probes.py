"""Tries single uses for the plan, many times over and all with the same dice, so that differences are sure."""

from affray.engine import actions, clocks, course, health, outcomes, strikes
from affray.engine.choices import PASS
from affray.engine.dice import scramble
from affray.engine.parts import ATTACK, HP, NO_MOMENT, NOBODY
from affray.engine.state import (
    DOWN,
    HEALING,
    REMOVED,
    STANDING,
    STRIKE,
    TURN,
    UNDECIDED,
    Clock,
    Fighter,
    State,
    Wait,
)
from affray.kernel.compiled import draws
from affray.kernel.compiled.actions import finish, take
from affray.kernel.compiled.draws import Fight
from affray.kernel.compiled.trials import Probe, Trials
from affray.native.primitives import address, apart, copy

ROUNDS = 5  # that a rehearsal goes on for
# A rehearsal has a row of totals for the use, and one for each round. After these come pools, and then conditions.
STANDS, CHANGE, OWN_CHANGE, DEEDS, POOLS = range(5)
_AFAR = 3  # squares


def sample(trials: Trials) -> int:
    """In a scripted fight, a strike is taken with all that it sets off."""
    fight, state = trials.fight, trials.fight.state
    trials.found.clear()
    _restore(trials)
    for at in range(len(trials.probes)):
        probe = trials.probes[at]
        fighter, target = state.fighters[probe.fighter], state.fighters[probe.target]
        ability, holding, hp = fighter.kit.abilities[probe.ability], target.holding, target.hp
        _pose(state, probe)
        state.pending = Wait(STRIKE if ability.does == ATTACK else HEALING, probe.fighter, probe.ability, probe.target)
        barred = probe.bearer != NOBODY and actions.barred_by(state, fighter, ability) == probe.condition
        trials.found.append(0 if barred else actions.strikes(state, fighter, ability, False))
        whole = state.rules.scripted and ability.does == ATTACK
        for number in range(trials.end):
            state.scratch.random = scramble(number + 1)
            trials.found.append(_whole_strike(trials, at) if whole else draws.roll_in_general(fight))
        target.holding, target.pools[HP] = holding, hp
        if probe.bearer != NOBODY or whole:
            _restore(trials)
    state.scratch.fault = 0  # it is refused when it comes up in earnest
    return 0


def _restore(trials: Trials) -> None:
    copy(trials.fight.memory, address(trials.template), trials.fight.words)


def _pose(state: State, probe: Probe) -> None:
    target = state.fighters[probe.target]
    target.holding, target.pools[HP] = probe.holding, probe.hp
    if probe.bearer != NOBODY:
        bearer, level = state.fighters[probe.bearer], state.rules.conditions[probe.condition].level
        clocks.stop(bearer, probe.condition)
        if probe.has_it:
            bearer.clocks.append(Clock(probe.condition, NO_MOMENT, 0))
        if level != NOBODY:
            bearer.pools[level] = probe.has_it


@apart
def _set_hp(state: State, fighter: Fighter, hp: int) -> int:
    """With nothing to absorb damage, so that all of it shows. Gives by how much its HP had changed from that."""
    change = fighter.hp - hp
    for pool in state.rules.script.absorbers:
        fighter.pools[pool] = 0
    if fighter.status == REMOVED:  # an ally who is yet to be summoned
        fighter.status = STANDING
    if fighter.status <= DOWN:
        health.set_hp(state, fighter, hp)
    return change


@apart
def _whole_strike(trials: Trials, at: int) -> int:
    state, probe = trials.fight.state, trials.probes[at]
    fighter, target = state.fighters[probe.fighter], state.fighters[probe.target]
    _restore(trials)
    _set_hp(state, fighter, fighter.hp or fighter.max_hp)
    _set_hp(state, target, target.max_hp)
    _pose(state, probe)
    state.turn, state.acting, state.action.made, state.progress.strikes = fighter.index, 1, 1, probe.earlier
    strikes.start_for_action(state, fighter, fighter.kit.abilities[probe.ability], target)
    rolled, loss = finish(trials.fight), max(0, probe.hp - target.hp)
    fell = target.status != STANDING
    if not (target.hp and state.rules.script.has_hp):  # so the loss is no measure of the blow
        by_a_step = fell and not (state.rules.falls_at_zero or outcomes.part(rolled, outcomes.FELLS))
        loss = 0 if by_a_step else max(loss, outcomes.part(rolled, outcomes.AMOUNT))
    return outcomes.outcome_of(loss, outcomes.part(rolled, outcomes.LANDS), fell + 0, 0)


@apart
def _to_next_turn(fight: Fight) -> int:
    course.advance(fight.state)
    while fight.state.pending.kind != TURN:
        finish(fight)
        course.advance(fight.state)
    return 0


def rehearse(trials: Trials) -> int:
    """Each probe's fighter opens the fight with its ability, or with nothing, and then everyone only passes.

    Those that leave the target standing are added up in `found`.
    """
    state = trials.fight.state
    size = (1 + ROUNDS) * _width(trials)
    for at in range(len(trials.probes)):
        for number in range(trials.end):
            _restore(trials)
            state.scratch.random = scramble(number + 1)
            _rehearse(trials, trials.probes[at], at * size)
            state.scratch.fault = 0
    return 0


def _width(trials: Trials) -> int:
    return POOLS + len(trials.emptied) + len(trials.fight.state.rules.conditions)


def _rehearse(trials: Trials, probe: Probe, row: int) -> None:
    state = trials.fight.state
    fighter, target = state.fighters[probe.fighter], state.fighters[probe.target]
    _set_hp(state, fighter, fighter.max_hp)
    _set_hp(state, target, target.max_hp)
    course.begin(state, fighter.index)
    _to_next_turn(trials.fight)
    if state.turn != fighter.index or state.round or state.progress.cut or target.status != STANDING:
        return
    if probe.ability != NOBODY:
        ability = fighter.kit.abilities[probe.ability]
        if ability.melee or not state.ground.mapped:
            gap = 0 if ability.melee or target.side == fighter.side else min(ability.reach, _AFAR)
            fighter.x, fighter.y = target.x - gap, target.y
        actions.begin(state, fighter, ability, target, 1)
    _set_hp(state, fighter, (fighter.max_hp + 1) >> 1)
    _set_hp(state, target, probe.hp)
    for pool in trials.emptied:
        target.pools[pool] *= target.side != fighter.side
    finish(trials.fight)
    trials.found[row + OWN_CHANGE] += (fighter.hp - ((fighter.max_hp + 1) >> 1)) * (fighter.index != target.index)
    for moment in range(1 + ROUNDS):
        deeds = _pass_until(trials.fight, target, moment) if moment else 0
        if target.status != STANDING or state.ending != UNDECIDED:
            return
        _add_up(trials, probe, row + moment * _width(trials), deeds)


def _pass_until(fight: Fight, target: Fighter, last_round: int) -> int:
    """Gives how much the target could have done."""
    state, deeds = fight.state, 0
    _to_next_turn(fight)
    while state.round <= last_round and state.ending == UNDECIDED and not state.scratch.fault:
        if state.turn == target.index and state.round and not state.progress.cut:
            deeds += len(state.rules.script.budget) == 0
            for pool in state.rules.script.budget:
                deeds += target.pools[pool]
        take(state, PASS, NOBODY)
        _to_next_turn(fight)
    return deeds


def _add_up(trials: Trials, probe: Probe, row: int, deeds: int) -> None:
    state, found = trials.fight.state, trials.found
    target = state.fighters[probe.target]
    found[row + STANDS] += 1
    found[row + DEEDS] += deeds
    for at in range(len(trials.emptied)):
        found[row + POOLS + at] += target.pools[trials.emptied[at]]
    for clock in target.clocks:
        found[row + POOLS + len(trials.emptied) + clock.condition] += 1
    found[row + CHANGE] += _set_hp(state, target, probe.hp)
