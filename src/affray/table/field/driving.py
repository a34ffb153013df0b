"""Drives the engine for a command. The narrator rolls each draw, and `plain` aims what is left of a typed attack."""

from collections.abc import Callable

from affray.engine import course
from affray.engine.choices import Choice
from affray.engine.parts import ANY_OF
from affray.engine.state import AIM, State
from affray.table.field.directing import bind
from affray.table.field.narrator import Narrator
from affray.tactics import plain


def take(narrator: Narrator, choice: Choice) -> None:
    if narrator.scene.current.kit.aims == ANY_OF:
        bind(narrator.scene)
    course.apply(narrator.scene.state, choice)
    course.advance(narrator.scene.state)
    _finish(narrator, plain.decide)


def play_turn(narrator: Narrator, decide: Callable[[State], None]) -> None:
    step(narrator, decide)
    _finish(narrator, decide)


def step(narrator: Narrator, decide: Callable[[State], None]) -> None:
    """Settles the decision or the draw that is pending, and goes on to the next."""
    state = narrator.scene.state
    if state.pending.kind <= AIM:
        decide(state)
    else:
        course.resolve(state, narrator.draw())
    course.advance(state)


def _finish(narrator: Narrator, decide: Callable[[State], None]) -> None:
    while not course.is_between_turns(narrator.scene.state):
        step(narrator, decide)
