"""What the dialog that corrects an entry of the log asks: what the entry was, and the command for its changes."""

import hashlib
from typing import Any

from pydantic import BaseModel

from affray.engine.parts import NOBODY
from affray.refusal import Refused
from affray.table.fight import Fight
from affray.table.journal.chains import joined
from affray.table.journal.deeds import Deed, deeds_of
from affray.table.journal.groups import group_of, within
from affray.table.journal.history import THEN
from affray.table.journal.lookback import whose
from affray.table.lookahead.amending import Amended, Amendments
from affray.table.lookahead.rehearsal import Stage
from affray.web import forms


class Changes(BaseModel):
    step: int
    targets: dict[str, str] = {}
    things: dict[str, str] = {}
    bonuses: dict[int, str] = {}  # as they were typed, by the deed's place
    dice: dict[int, dict[str, str]] = {}  # the same, and then by roll and group, as in "0.1"


def entry(fight: Fight, changes: Changes) -> dict[str, Any]:
    """A slip is an answer here, since the dialog asks as it is filled."""
    history = fight.history
    if not 0 < changes.step < len(history.steps):
        return {"mark": "", "refusal": f"there is no longer an entry {changes.step}."}
    span = group_of(history.steps, changes.step)
    answers, stage = within(history.steps, span), fight.snapshot(span.start - 1)
    steps, scene = [history.steps[at] for at in span if at not in answers], stage()
    deeds, actor = deeds_of(history.steps, span, lambda at: fight.snapshot(at - 1)()), steps[-1].actor
    told = {
        "mark": _mark(fight, span),
        "first": span.start,
        "last": span.stop - 1,
        "was": joined(step.command for step in steps),
        "who": whose(scene, steps[-1]),
        "by": "" if steps[0].by == THEN else steps[0].by,
        "round": steps[0].round,
        "dice": [die._asdict() for deed in deeds for die in deed.shown],
        "targets": list(dict.fromkeys(name for deed in deeds for name in deed.targets)),
        "things": list(dict.fromkeys(deed.thing for deed in deeds if deed.thing)),
        "fighters": [scene.names[index] for index in scene.present()],
        "usable": [item.name for item in scene.sheets[actor].usable] if actor != NOBODY else [],
    }
    try:
        return told | _amended(stage, deeds, changes)
    except Refused as refusal:
        return told | {"refusal": str(refusal)}


def _amended(stage: Stage, deeds: list[Deed], changes: Changes) -> dict[str, Any]:
    bonuses = {at: forms.adjustment(text) for at, text in changes.bonuses.items()}
    amended = Amended(stage, deeds, Amendments(changes.targets, changes.things, bonuses))
    for part, fields in amended.rolls.items():
        typed = changes.dice.get(fields["at"], {})
        faces = [[typed.get(f"{roll}.{at}", "") for at in range(len(each))] for roll, each in enumerate(fields["dice"])]
        if clause := forms.dice_clause(faces):
            amended.parts[part] = fields["command"] + clause
    return {"command": joined(amended.parts), "rolls": list(amended.rolls.values())}


def _mark(fight: Fight, span: range) -> str:
    """Changes if these steps are undone, corrected or renumbered, and not if the fight only goes on."""
    first = fight.history.steps[span.start]
    made = next(at for at, each in enumerate(fight.history.journal) if any(step is first for step in each.steps))
    return hashlib.sha256(repr((fight.path, made, span)).encode(errors="replace")).hexdigest()[:16]
