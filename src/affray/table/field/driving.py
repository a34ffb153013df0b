"""Drives the engine for a command. The narrator rolls each draw, and the tactic aims any strikes that are left."""

from affray.engine import course
from affray.engine.choices import Choice
from affray.engine.state import AIM
from affray.table.field.narrator import Narrator
from affray.tactics import plain


def take(narrator: Narrator, choice: Choice) -> None:
    course.apply(narrator.scene.state, choice)
    course.advance(narrator.scene.state)
    _finish(narrator)


def play_turn(narrator: Narrator) -> None:
    step(narrator)
    _finish(narrator)


def step(narrator: Narrator) -> None:
    """Settles the decision or the draw that is pending, and goes on to the next."""
    state = narrator.scene.state
    if state.pending.kind <= AIM:
        plain.decide(state)
    else:
        course.resolve(state, narrator.draw())
    course.advance(state)


def _finish(narrator: Narrator) -> None:
    while not course.is_between_turns(narrator.scene.state):
        step(narrator)
