"""Takes one action to its end, outside the course of a fight."""

from affray.engine import course
from affray.engine.choices import AIM_AT, Choice
from affray.engine.parts import NOBODY
from affray.engine.state import LOT, REACT, STRIKE, TURN, State
from affray.kernel.compiled import draws
from affray.kernel.compiled.draws import Fight
from affray.native.primitives import apart
from affray.tactics import plain


@apart
def finish(fight: Fight) -> int:
    """Takes what is under way to its end, with every reaction. Gives the outcome of its first strike."""
    state, first = fight.state, NOBODY
    while True:
        course.finish_action(state)
        kind = state.pending.kind
        if kind == TURN:
            return max(0, first)
        if kind == REACT:
            plain.react(state)
        elif kind < STRIKE:
            take(state, AIM_AT, NOBODY)
        else:
            outcome = 0 if kind == LOT else draws.roll_in_general(fight)
            first = outcome if kind == STRIKE and first == NOBODY else first
            course.resolve(state, outcome)


@apart
def take(state: State, kind: int, target: int) -> int:
    course.apply(state, Choice(kind, 0, target))
    return 0
