"""Damage and loss in a scripted fight, with the triggers that they set off."""

from affray.engine import health, ranking, tasks, triggers
from affray.engine.formulas import Subjects
from affray.engine.outcomes import outcome_of
from affray.engine.parts import HARMED, HP, NOBODY
from affray.engine.state import CHANGES, DOWN, POOL_BITS, STANDING, Fighter, State


def unabsorbed(state: State, fighter: Fighter, damage: int) -> int:
    for pool in state.rules.script.absorbers:
        damage -= min(damage, fighter.pools[pool])
    return damage * state.rules.script.has_hp


def absorb(state: State, fighter: Fighter, damage: int) -> None:
    for pool in state.rules.script.absorbers:
        taken = min(damage, fighter.pools[pool])
        if taken:
            state.listener.tell(CHANGES, fighter.index, pool + ((fighter.pools[pool] - taken) << POOL_BITS))
            health.gain(state, fighter, pool, -taken)
        damage -= taken


def hp_after(fighter: Fighter, loss: int) -> int:
    """With what it is to lose at this moment already."""
    return max(0, min(fighter.hp - fighter.owed - loss, fighter.max_hp))


def drain(state: State, fighter: Fighter, amount: int) -> None:
    """As a strike does."""
    triggers.run(state, fighter.kit.on_struck, Subjects(fighter, fighter, fighter, outcome_of(0, 0, 0, amount)))


def take(state: State, fighter: Fighter, damage: int, fells: int, source: int, ability: int) -> None:
    """Damage that no strike has dealt."""
    loss = unabsorbed(state, fighter, damage)
    absorb(state, fighter, damage)
    lose(state, fighter, damage, loss, fells, source, ability)


def lose(state: State, fighter: Fighter, damage: int, loss: int, fells: int, source: int, ability: int) -> None:
    if loss or not damage:
        state.listener.tell(CHANGES, fighter.index, HP + ((0 if fells else hp_after(fighter, loss)) << POOL_BITS))
    hurt(state, fighter, damage, loss, fells, source, ability)


def hurt(state: State, fighter: Fighter, damage: int, loss: int, fells: int, source: int, ability: int) -> None:
    """`loss` is as much of the damage as gets through to its HP."""
    if state.progress.held and loss and not fells:
        fighter.owed += loss
        return
    lost = fighter.hp if fells else min(loss, fighter.hp)
    fighter.pools[HP] -= lost
    if source != NOBODY:
        state.fighters[source].dealt += min(loss, lost)
    falls = fighter.status == STANDING and fighter.hp == 0 and (state.rules.falls_at_zero or fells) != 0
    if (damage or falls) and tasks.start(state, HARMED, source, fighter.index, ability):
        tasks.add_slots(state, damage, lost, max(0, loss - lost), falls)
    if falls:
        health.become(state, fighter, DOWN)
    else:
        ranking.rerank(state, fighter)
        health.refit(state, fighter)


def release(state: State) -> None:
    """Closes an 'at once'. Of the two who take part in the task, each is taken to have hurt the other."""
    state.progress.held -= 1
    first, second, ability = (
        tasks.slot(state, tasks.FIRST),
        tasks.slot(state, tasks.SECOND),
        tasks.slot(state, tasks.ABILITY),
    )
    state.scratch.work += len(state.fighters)
    for index in range(0 if state.progress.held else len(state.fighters)):
        fighter = state.fighters[index]
        owed, fighter.owed = fighter.owed, 0
        if owed > 0 and index == second:
            hurt(state, fighter, owed, owed, 0, first, ability)
        elif owed > 0:
            hurt(state, fighter, owed, owed, 0, second if index == first else NOBODY, NOBODY)
        elif owed:
            health.set_hp(state, fighter, fighter.hp - owed)
