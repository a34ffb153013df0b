"""What one audience is sent as the fight goes on. Each message is built once, however many are watching."""

import json
from typing import Any, NamedTuple

from affray.engine.parts import NOBODY
from affray.table.fight import Fight
from affray.table.journal.history import Change, Step
from affray.table.sight import Part, parts, sight
from affray.web.folder.files import Folder

PAGE = 40  # steps of the log


class Bulletin(NamedTuple):
    number: int
    news: bytes  # for those who had the one before
    whole: bytes  # for the rest


def message(name: str, data: Any) -> bytes:
    """A server-sent event."""
    return f"event: {name}\ndata: {json.dumps(data, separators=(',', ':'))}\n\n".encode()


def page(fight: Fight, gm: bool, before: int) -> dict[str, Any]:
    """The fight, with the last steps of its log before this one."""
    end = min(before, len(fight.history.steps))
    first = max(0, end - PAGE)
    standing, log = sight(fight, range(first, end), gm=gm)
    commands = {step: {"command": fight.history.steps[step].command} for step in log if gm}
    entries = [{"step": step, "events": events, **commands.get(step, {})} for step, events in log.items()]
    return {"fight": standing, "first": first, "log": entries}


class Feed:
    def __init__(self, gm: bool, folder: Folder) -> None:
        self._gm, self._folder = gm, folder
        self._steps: list[Step] = []  # as last sent
        self._parts: list[Part] = []
        self.latest = Bulletin(0, b"", message("fight", {"fight": None, "first": 0, "log": []}))

    def update(self, fight: Fight) -> None:
        steps, history = self._steps, fight.history
        while steps and (len(steps) > len(history.steps) or steps[-1] is not history.steps[len(steps) - 1]):
            steps.pop()
        kept = len(steps)
        steps += history.steps[kept:]
        data = page(fight, self._gm, len(steps))
        data["version"] = fight.version
        if self._gm:
            data["undo"] = _named(fight, history.done[-1]) if len(history.done) > 1 else None
            data["redo"] = _named(fight, history.undone[-1]) if history.undone else None
            data["file"] = fight.path and self._folder.name_of(fight.path)
        before, self._parts = self._parts, parts(fight.scene)
        retold = not self._gm and any(old != new for old, new in zip(before, self._parts, strict=False))
        news = whole = message("fight", data)
        if kept > data["first"] and not retold:
            news = message("fight", data | {"kept": kept, "log": [e for e in data["log"] if e["step"] >= kept]})
        self.latest = Bulletin(self.latest.number + 1, news, whole)


def _named(fight: Fight, change: Change) -> str:
    """A command, and whose turn it was if it played one."""
    actor = NOBODY if change.replaced else change.entry.steps[0].actor
    return change.entry.command if actor == NOBODY else f"{fight.scene.names[actor]}: {change.entry.command}"
