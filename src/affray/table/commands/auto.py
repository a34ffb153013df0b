"""Plays a turn by the tactic.

What `sensible` and `best` choose is kept with the step. A replay takes that as it would a typed command, so it needs
no plan, and holds however those tactics change.
"""

from functools import partial

from affray.engine import choices, course
from affray.engine.choices import ALLOWED, ANSWER, DRAW_LOTS, Choice
from affray.engine.parts import BEST
from affray.engine.state import State
from affray.files.line import Line
from affray.refusal import Refused
from affray.table.field import driving
from affray.table.field.directing import direct
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene

_NOT_ALLOWED = "the tactic's turn is recorded with a choice that the rules do not allow."


def auto(scene: Scene, line: Line, narrator: Narrator) -> None:
    direct(scene)
    driving.play_turn(narrator, partial(_decide, narrator))


def _decide(narrator: Narrator, state: State) -> None:
    from affray.table.planning.preparing import install_plan  # here, so that a fight starts without these
    from affray.tactics import deciding, sensible

    if deciding.without_weighing(state):
        return
    narrator.taken.clear()
    if narrator.to_take is not None:
        _take_again(state, narrator.to_take)
    elif state.fighters[course.decider(state)].tactic == BEST:
        from affray.table.lookahead.advice import best_choice  # here, because it needs the compiled engine

        narrator.announce(choice := best_choice(narrator.scene))
        course.apply(state, choice)
    else:
        install_plan(narrator.scene)
        sensible.decide(state)
    narrator.weighed.append([list(each) for each in narrator.taken])


def _take_again(state: State, decisions: list[list[list[int]]]) -> None:
    try:
        for choice in (Choice(*each) for each in decisions.pop(0)):
            if choice.kind == DRAW_LOTS:
                course.draw_lots(state, max(1, choice.ability))
            elif choice.kind in range(ANSWER + 1) and choices.hindrance(state, choice) == ALLOWED:
                course.apply(state, choice)
            else:
                raise Refused(_NOT_ALLOWED)
    except (IndexError, TypeError):  # the record has been tampered with
        raise Refused(_NOT_ALLOWED) from None
