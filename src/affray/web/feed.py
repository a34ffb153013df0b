"""What each audience is sent as the fight goes on. A message is built once for all who see the same."""

import itertools
import json
from typing import Any, NamedTuple

from affray.engine.parts import NOBODY
from affray.table.fight import Fight
from affray.table.journal.history import Change, Step
from affray.table.sight import Part, parts, sight
from affray.web.folder.files import Folder
from affray.web.keys import Seat

PAGE = 40  # steps of the log
_NUMBERS = itertools.count(1)


class Audience(NamedTuple):
    """Those who see the same: the GM, the players, or the player of a hidden fighter."""

    gm: bool
    by: int | None = None


class Bulletin(NamedTuple):
    number: int
    after: int  # the number of this audience's one before
    news: bytes  # a JSON object, for those who had the one before
    whole: bytes  # for the rest

    def told(self, had: int | None, you: str | None) -> bytes:
        data = self.news if had == self.after else self.whole
        return message("fight", data[:-1] + b',"you":' + as_json(you) + b"}")


def as_json(data: Any) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def message(name: str, data: bytes) -> bytes:
    """A server-sent event."""
    return b"event: %b\ndata: %b\n\n" % (name.encode(), data)


def audience_of(fight: Fight, seat: Seat) -> Audience:
    own = seat.fighter_in(fight.scene)
    return Audience(seat.gm, own if own is not None and fight.scene.sheets[own].hidden else None)


def page(fight: Fight, audience: Audience, before: int) -> dict[str, Any]:
    """The fight, with the last steps of its log before this one."""
    end = min(before, len(fight.history.steps))
    first = max(0, end - PAGE)
    standing, log = sight(fight, range(first, end), gm=audience.gm, by=audience.by)
    commands = {step: {"command": fight.history.steps[step].command} for step in log if audience.gm}
    entries = [{"step": step, "events": events, **commands.get(step, {})} for step, events in log.items()]
    return {"fight": standing, "first": first, "log": entries}


class Feeds:
    """The latest bulletin for each link that has watched, with the present name of its fighter."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._feeds: dict[Audience, _Feed] = {}
        self._sent: tuple[Fight | None, int] = None, 0
        self.latest: dict[Seat, tuple[Bulletin, str | None]] = {}

    def update(self, fight: Fight | None, seats: frozenset[Seat]) -> bool:
        """Says whether there is anything new."""
        now = fight, fight.version if fight else 0
        if now == self._sent and seats == self.latest.keys():
            return False
        self._sent = now
        if fight is None:
            self.latest = dict.fromkeys(seats, (_NO_FIGHT, None))
            return True
        audiences = {seat: audience_of(fight, seat) for seat in seats}
        self._feeds = {each: self._feeds.get(each) or _Feed(each, self._folder) for each in audiences.values()}
        bulletins = {each: feed.bulletin(fight) for each, feed in self._feeds.items()}
        names = {seat: fight.scene.names[own] for seat in seats if (own := seat.fighter_in(fight.scene)) is not None}
        self.latest = {seat: (bulletins[each], names.get(seat)) for seat, each in audiences.items()}
        return True


_NO_FIGHT = Bulletin(0, 0, *[as_json({"fight": None, "first": 0, "log": []})] * 2)


class _Feed:
    def __init__(self, audience: Audience, folder: Folder) -> None:
        self._audience, self._folder = audience, folder
        self._sent: tuple[Fight, int] | None = None
        self._steps: list[Step] = []  # as last sent
        self._parts: list[Part] = []
        self._openness = ""
        self._latest = _NO_FIGHT

    def bulletin(self, fight: Fight) -> Bulletin:
        if self._sent != (fight, fight.version):
            self._sent, self._latest = (fight, fight.version), self._next(fight)
        return self._latest

    def _next(self, fight: Fight) -> Bulletin:
        steps, history = self._steps, fight.history
        while steps and (len(steps) > len(history.steps) or steps[-1] is not history.steps[len(steps) - 1]):
            steps.pop()
        kept = len(steps)
        steps += history.steps[kept:]
        data = page(fight, self._audience, len(steps))
        data["version"] = fight.version
        if self._audience.gm:
            data["undo"] = _named(fight, history.done[-1]) if len(history.done) > 1 else None
            data["redo"] = _named(fight, history.undone[-1]) if history.undone else None
            data["file"] = fight.path and self._folder.name_of(fight.path)
        news = whole = as_json(data)
        if not self._is_retold(fight) and kept > data["first"]:
            news = as_json(data | {"kept": kept, "log": [e for e in data["log"] if e["step"] >= kept]})
        return Bulletin(next(_NUMBERS), self._latest.number, news, whole)

    def _is_retold(self, fight: Fight) -> bool:
        """Whether the steps that were sent would now be told otherwise."""
        if self._audience.gm:
            return False
        before, self._parts = self._parts, parts(fight.scene, self._audience.by)
        openness, self._openness = self._openness, fight.scene.openness
        return openness != self._openness or any(old != new for old, new in zip(before, self._parts, strict=False))


def _named(fight: Fight, change: Change) -> str:
    """A command, and whose turn it was if it played one."""
    actor = NOBODY if change.replaced else change.entry.steps[0].actor
    return change.entry.command if actor == NOBODY else f"{fight.scene.names[actor]}: {change.entry.command}"
