"""The steps that were played as one: by a command with `then`, by an order, or by the tactic."""

from collections.abc import Callable, Sequence

from affray.engine.parts import NOBODY
from affray.table.commands import word_of
from affray.table.commands.waiting import ANSWERS
from affray.table.journal.history import THEN, Step

_Joins = Callable[[Sequence[Step], int, int], bool]


def is_answer(step: Step) -> bool:
    return step.actor == NOBODY and bool(step.command) and word_of(step.command) in ANSWERS


def chain_from(steps: Sequence[Step], first: int) -> range:
    """A step, and those that were joined on after it with `then`."""
    return range(first, _end(steps, first, 1, _chained) + 1)


def group_of(steps: Sequence[Step], at: int) -> range:
    """Answers can lie within it, and each of those is a group by itself."""
    return range(_end(steps, at, -1, _grouped), _end(steps, at, 1, _grouped) + 1)


def within(steps: Sequence[Step], span: range) -> list[int]:
    """The answers that came between two other steps of a span."""
    others = [at for at in span if not is_answer(steps[at])]
    return [at for at in range(others[0], others[-1]) if is_answer(steps[at])] if others else []


def _end(steps: Sequence[Step], at: int, way: int, joins: _Joins) -> int:
    beside = at + way
    while 0 < beside < len(steps) and steps[at].actor != NOBODY:
        if not is_answer(steps[beside]):
            if not joins(steps, min(at, beside), max(at, beside)):
                break
            at = beside
        beside += way
    return at


def _chained(steps: Sequence[Step], one: int, other: int) -> bool:
    return steps[other].by == THEN and (_same_turn(steps[one], steps[other]) or word_of(steps[one].command) == "turn")


def _grouped(steps: Sequence[Step], one: int, other: int) -> bool:
    """The tactic plays a turn in one step, unless a question breaks into it."""
    by = steps[one].by
    goes_on = by == steps[other].by and (by == "order" or (by == "tactic" and other > one + 1))
    return _chained(steps, one, other) or (goes_on and _same_turn(steps[one], steps[other]))


def _same_turn(one: Step, other: Step) -> bool:
    return (one.actor, one.round) == (other.actor, other.round)
