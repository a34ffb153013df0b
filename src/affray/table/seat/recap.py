"""What a fighter last did, and all that has happened since."""

from collections.abc import Iterator
from typing import Any

from affray.engine.parts import NOBODY
from affray.files.line import Line
from affray.rules.model import BY_NOBODY, MOVES, PRELUDES
from affray.table.commands import Kind, read_command, word_of
from affray.table.fight import Fight
from affray.table.journal.groups import is_answer
from affray.table.journal.history import Step
from affray.table.journal.record import question_in
from affray.table.sight import sight

_MOST_SINCE = 200  # steps. One who fell early in a very long fight has the rest in the log.
_NO_RESULT = (*MOVES, *PRELUDES, "turn")


def recap(fight: Fight, fighter: int) -> dict[str, Any]:
    """`own` has the steps of its last turn and of its answers since, the latest first. `since` has the rest."""
    steps = fight.history.steps
    turn, answers = _last_turn(fight, fighter)
    later = range(turn[0] + 1 if turn else 0, len(steps))
    own = sorted({*turn, *(number for number in answers if number in later)}, reverse=True)
    own.sort(key=lambda number: not steps[number].dice)  # a result comes before the move or the pass beside it
    since = [number for number in later[-_MOST_SINCE:] if number not in own]
    log = sight(fight, [*own, *since], by=fighter).log

    def entries(numbers: list[int]) -> list[dict[str, Any]]:
        return [{"step": number, "events": log[number]} for number in numbers if number in log]

    return {"own": entries(own), "since": entries(since), "whole": len(later) <= _MOST_SINCE}


def _last_turn(fight: Fight, fighter: int) -> tuple[list[int], list[int]]:
    """The steps of the last turn in which it did more than move, and all those in which it answered a question."""
    last: list[int] = []
    going: list[int] = []
    answers: list[int] = []
    began, clashes = 0, fight.scene.rules.order == BY_NOBODY
    for number, step, asked in _with_questions(fight.history.steps):
        word = word_of(step.command) if step.actor == fighter else ""
        if word and word != "turn":
            if step.round != began:
                going, began = [], step.round
            going.append(number)
            last = going if word not in _NO_RESULT or step.dice else last
        elif step.actor != NOBODY:
            going = []
        elif asked != NOBODY and is_answer(step):
            if asked == fighter:
                answers.append(number)
            elif going and going[-1] >= number - 1:  # a foe's reaction held up what it was doing
                going.append(number)
        elif clashes and number and read_command(Line(step.command)).kind is Kind.TURN:
            last = [number]
    return last, answers


def _with_questions(steps: list[Step]) -> Iterator[tuple[int, Step, int]]:
    """Each step, with its number and whoever was being asked as it began."""
    asked = NOBODY
    for number, step in enumerate(steps):
        yield number, step, asked
        if "turn" in step.patch:
            asked = question[0] if (question := question_in(step.patch["turn"])) else NOBODY
