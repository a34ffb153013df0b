"""Plays a saved fight's commands again with their recorded dice, to see that they give what is recorded.

It compares what happened, and never how that was worded or stored, which a release is free to change.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from affray.refusal import Refused
from affray.table.field.scene import Scene
from affray.table.journal.history import Entry, History, Step
from affray.table.journal.record import Recorder, Rows, patched
from affray.table.journal.steps import Player
from affray.table.view import standing

_ROLLED = ("strike", "heal", "roll")
_FIGURES = ("ids", "using", "attack", "defense", "result", "damage", "amount", "hp")


class Mismatch(NamedTuple):
    entry: int


def audit(recorder: Recorder, journal: Sequence[Entry]) -> Iterator[Mismatch]:
    past = History(b"")
    for number, entry in enumerate(journal):
        if number and entry.steps and not _replays(recorder, past.rows_before(entry.start), entry.steps):
            yield Mismatch(number)
        past.add(entry)


def _replays(recorder: Recorder, rows: Rows, steps: Sequence[Step]) -> bool:
    """It spoils the rows."""
    player = Player(recorder, recorder.restore(rows), rows, b"", 0)
    for step in steps:
        try:
            again = player.play(step.command, step.dice)
        except Refused:
            return False
        patched(rows, step.patch)
        if _course(again) != _course(step):
            return False
        if again.patch != step.patch and _outcome(player.scene) != _outcome(recorder.restore(rows)):
            return False
    return True


def _course(step: Step) -> Any:
    rolls = [[event.get(word) for word in _FIGURES] for event in step.events if event["type"] in _ROLLED]
    return step.actor, step.round, step.bonus, [(each.faces, each.face, each.source) for each in step.dice], rolls


def _outcome(scene: Scene) -> Any:
    """All that a GM can see of how it stands. Orders settle nothing: each turn that one plays is a step of its own."""
    sheets = [(scene.sheets[each.index].source, each.used) for each in scene.roster.glance()]
    return standing(scene) | {"orders": {}}, sheets
