"""Takes a fight from one decision or draw to the next."""

from affray.engine import actions, agenda, health, moves, notes, triggers, turns
from affray.engine.choices import AIM_AT, DRAW_LOTS, MOVE, PASS, PERFORM, USE_AIMED, Choice
from affray.engine.formulas import Subjects
from affray.engine.parts import NOBODY
from affray.engine.state import FLED, LOT, TURN, UNDECIDED, State, Wait


def apply(state: State, choice: Choice) -> None:
    """Takes a choice that is legal."""
    fighter = state.fighters[state.turn]
    state.lot = NOBODY
    state.listener.chose(choice)
    if choice.kind == PASS:
        state.acting = 1
    elif choice.kind == MOVE:
        moves.move(state, fighter, choice.x, choice.y, choice.target)
    elif choice.kind == AIM_AT:
        agenda.take(state)
        actions.aim(state, fighter, choice.target)
    elif choice.kind == PERFORM:
        manoeuvre = fighter.kit.manoeuvres[choice.ability]
        notes.note(state, fighter, notes.MANOEUVRE, choice.ability)
        if manoeuvre.is_move:
            state.moved = 1
        else:
            state.acting = 1
        triggers.run(state, manoeuvre.then, Subjects(fighter, state.fighters[choice.target], fighter, 0))
    else:
        target = state.fighters[choice.target]
        actions.begin(state, fighter, fighter.kit.abilities[choice.ability], target, choice.kind == USE_AIMED)


def flee(state: State) -> None:
    """Takes the fighter out of the fight, in place of its action."""
    health.set_status(state, state.fighters[state.turn], FLED)
    apply(state, Choice(PASS))


def draw_lots(state: State, count: int) -> None:
    """Puts a decision off until one of so many lots has been drawn."""
    state.listener.chose(Choice(DRAW_LOTS, count))
    agenda.add(state, Wait(LOT, state.turn, count, NOBODY))


def resolve(state: State, outcome: int) -> None:
    """Takes the outcome of the draw that is pending."""
    wait = agenda.take(state)
    if state.rules.interrupts and wait.kind == LOT:
        state.lot = outcome
    else:
        actions.resolve(state, wait, outcome)


def advance(state: State) -> None:
    """Does all that follows by itself, up to the next decision or draw."""
    if state.acting:
        actions.go_on(state)
        if state.pending.kind == TURN:
            turns.end_turn(state)


def is_between_turns(state: State) -> bool:
    """Nothing is under way, though the fighter whose turn it is may have moved."""
    return not state.acting and state.pending.kind == TURN and state.lot == NOBODY


def is_over(state: State) -> bool:
    """The fight has ended, and so has the turn in which it did."""
    return state.ending != UNDECIDED and not state.acting
