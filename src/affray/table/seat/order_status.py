"""A fighter's order, or what became of its last one."""

from typing import Any

from affray.engine.state import UNDECIDED
from affray.table import rights
from affray.table.commands import word_of
from affray.table.fight import Fight
from affray.table.journal.history import Step


def order_status(fight: Fight, fighter: int) -> dict[str, Any] | None:
    """Its `state`: queued, with its `text` and `words`, or else played, withdrawn or lapsed, perhaps with `why`.

    An order that has ended is told of until the fighter next acts.
    """
    if (text := rights.order_of(fight.scene, fighter)) is not None:
        stop = fight.history.done[-1].entry.stop
        stopped = bool(stop and stop.fighter == fighter)
        return {"state": "queued", "text": text, "words": fight.scene.words.get(fighter), "stopped": stopped}
    fate, queued, begun = None, False, False
    for step in fight.history.steps:
        row, acts = step.patch.get(f"fighter {fighter}"), step.actor == fighter
        begun = queued and (begun or (acts and step.by == "order"))
        if row and queued and not row["order"]:
            fate = _fate(step, fighter, begun)
        elif acts and step.by != "order":
            fate = None
        queued = bool(row["order"]) if row else queued
    return fate


def _fate(step: Step, fighter: int, begun: bool) -> dict[str, str]:
    """From the step that took the order away."""
    if word_of(step.command) == "withdraw":
        return {"state": "withdrawn"}
    if step.actor == fighter and step.by != "order":
        return {"state": "lapsed", "why": "The turn was played without it."}
    if begun:
        cut = any(each["type"] == "order" and each["ids"].get("fighter") == fighter for each in step.events)
        return {"state": "played"} | ({"why": "The turn had no room for all of it."} if cut else {})
    over = step.patch.get("turn", {}).get("ending", UNDECIDED) != UNDECIDED
    return {"state": "lapsed", "why": "The fight ended first." if over else "You could not take your turn."}
