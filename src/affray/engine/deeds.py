"""The steps of a task that change a fighter."""

from affray.engine import clocks, harm, health, moves, tasks
from affray.engine.formulas import alone, value
from affray.engine.parts import (
    BECOME,
    CUT_SHORT,
    END,
    FILL_TO,
    GAIN,
    GIVE,
    HP,
    LIFT_TO,
    LOSE,
    NO_MOMENT,
    NOBODY,
    PUSH,
    SET,
    TAKE,
    TICKS,
    Step,
)
from affray.engine.state import CHANGES, DOWN, PLAYING, POOL_BITS, STANDING, STOPPED, Fighter, State


def take(state: State, step: Step, fighter: Fighter, amount: int) -> None:
    verb, other = step.verb, NOBODY if step.other == NOBODY else tasks.slot(state, step.other)
    if verb == GIVE:
        if amount > 0 or step.counts == NO_MOMENT:
            clocks.start(state, fighter, step.index, step.counts, amount)
            health.refit(state, fighter)
    elif verb == END:
        clocks.end(state, fighter, step.index)
        health.conditions_ended(state, fighter)
    elif verb == BECOME:
        _become(state, fighter, step.index)
    elif verb == PUSH:
        if other not in (NOBODY, fighter.index):
            moves.push(state, fighter, state.fighters[other], step.counts * max(0, amount))
    elif verb == CUT_SHORT:
        _cut_short(state, fighter)
    elif verb == SET:
        fighter.pools[step.index] = amount
    elif verb == LIFT_TO:
        fighter.pools[step.index] = max(fighter.pools[step.index], min(amount, health.most(state, fighter, step.index)))
    elif verb == TAKE or (verb == LOSE and step.index == HP):
        _hurt(state, step, fighter, max(0, amount), NOBODY if other == fighter.index else other)
    elif verb == FILL_TO and step.index == state.rules.script.order_pool:
        before = max(0, state.round - 1) * state.rules.script.round_ticks
        _change(state, fighter, step.index, amount - before - fighter.pools[step.index])
    elif verb == FILL_TO:
        _change(state, fighter, step.index, amount - fighter.pools[step.index] + fighter.owed * (step.index == HP))
    else:
        _change(state, fighter, step.index, max(0, amount) if verb == GAIN else -max(0, amount))


def _hurt(state: State, step: Step, fighter: Fighter, damage: int, source: int) -> None:
    ability = tasks.slot(state, tasks.ABILITY) if step.other == tasks.FIRST and source != NOBODY else NOBODY
    fells = 0
    if len(step.lets):
        harm.drain(state, fighter, value(state, step.lets[0], alone(fighter)))
        fells = value(state, step.lets[1], alone(fighter))
    if step.verb == TAKE:
        harm.take(state, fighter, damage, fells, source, ability)
    else:
        harm.lose(state, fighter, damage, damage * state.rules.script.has_hp, fells, source, ability)


def _change(state: State, fighter: Fighter, pool: int, change: int) -> None:
    script, now = state.rules.script, fighter.pools[pool]
    if pool == HP:
        state.listener.tell(CHANGES, fighter.index, HP + (harm.hp_after(fighter, -change) << POOL_BITS))
    else:
        if script.order == TICKS and pool == script.order_pool and state.turn != NOBODY:
            change = max(change, min(0, state.progress.now + 1 - now))  # so that time always goes on
        change = max(-now, min(change, health.most(state, fighter, pool) - now))
        state.listener.tell(CHANGES, fighter.index, pool + ((now + change) << POOL_BITS))
    if pool == HP and state.progress.held:
        fighter.owed -= change
    else:
        health.gain(state, fighter, pool, change)


def _become(state: State, fighter: Fighter, status: int) -> None:
    if status == STANDING and fighter.status == DOWN:
        fighter.pools[HP] = max(1, fighter.hp)
        health.set_status(state, fighter, status)
    elif status != fighter.status and (fighter.status == STANDING or status > DOWN):
        health.set_status(state, fighter, status)


def _cut_short(state: State, fighter: Fighter) -> None:
    if fighter.index == state.turn and not state.progress.cut:
        state.listener.tell(STOPPED, fighter.index, 0)
        state.progress.cut = 1
        state.acting |= state.progress.phase == PLAYING
