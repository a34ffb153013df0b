"""What has been done, in a form that can be undone, redone and corrected."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from affray.dice.cup import Face, secret_for
from affray.table.field.events import Event
from affray.table.field.scene import Order
from affray.table.journal.old_events import FIRST_WITH_FIELDS, filled_in
from affray.table.journal.record import Rows, patched

RULINGS = 5  # the edition in force. It goes up when a command comes to something new, and rulings.py says how.
THEN = "then"


@dataclass(frozen=True)
class Step:
    """One command as it was played. The first step of a fight is its opening."""

    command: str
    actor: int  # whose turn it was played on, if it was a turn's command
    round: int
    dice: list[Face]
    events: list[Event]
    patch: Rows
    named: list[int]  # the fighters that the command named
    bonus: int = 0  # the GM's +N
    by: str = ""  # "order" or "tactic", if nobody typed it, or THEN if it was joined to the command before
    spare: list[Face] = field(default_factory=list)  # dice that it had no use for, kept for a correction
    weighed: list[list[list[int]]] = field(default_factory=list)  # what `sensible` or `best` chose, by decision
    rest: Order | None = None  # what was left of the order that it came from, where a turn can hold more


class Stop(NamedTuple):
    """A turn that was settled, and cannot be played."""

    fighter: int
    why: str


@dataclass(frozen=True)
class Entry:
    """One thing that a user did. The journal of these is only ever added to."""

    command: str
    kind: str  # "do", "undo" or "redo"
    start: int = 0  # "do" puts its steps in place of those from here on
    steps: list[Step] = field(default_factory=list)
    stop: Stop | None = None
    rulings: int = RULINGS
    source: str = ""  # marks the pasted replies that it came from, so that none are played twice

    def plain(self) -> dict[str, Any]:
        return vars(self) | {"steps": [vars(step) for step in self.steps]}

    @classmethod
    def of(cls, plain: dict[str, Any]) -> "Entry":
        steps = [
            Step(**step | {word: [Face(*face) for face in step.get(word, ())] for word in ("dice", "spare")})
            for step in plain["steps"]
        ]
        stop, rulings = plain["stop"] and Stop(*plain["stop"]), plain.get("rulings", 1)
        if rulings < FIRST_WITH_FIELDS:
            steps = [replace(step, events=list(map(filled_in, step.events))) for step in steps]
        return cls(plain["command"], plain["kind"], plain["start"], steps, stop, rulings, plain.get("source", ""))


@dataclass(frozen=True)
class Post:
    """What a forum was told. It is no command: it takes no number among them, and undo does not touch it."""

    version: int  # of the fight, when it was written
    views: dict[str, Any]  # its text, for each audience
    secret: str | None = None  # for the dice from here on, if it gave the old one away

    def plain(self) -> dict[str, Any]:
        return {"kind": "post"} | vars(self)


def read_record(plain: dict[str, Any]) -> Entry | Post:
    return Post(plain["version"], plain["views"], plain["secret"]) if plain["kind"] == "post" else Entry.of(plain)


class Change(NamedTuple):
    entry: Entry
    replaced: list[Step]


class History:
    def __init__(self, secret: bytes, seeded: bool = False, copied: int = 0) -> None:
        self.secrets = {0: secret}  # by the first entry whose dice each gives
        self.seeded = seeded  # and so the first secret can be guessed
        self.copied = copied  # how many entries come from the fight that this is a copy of, with that one's dice
        self.records: list[Entry | Post] = []  # the next two, as they came
        self.journal: list[Entry] = []
        self.subjects: list[Entry] = []  # for each entry, the one that it undid or redid, or else itself
        self.posts: list[Post] = []
        self.steps: list[Step] = []  # the fight as it now runs
        self.rows: Rows = {}
        self.done: list[Change] = []
        self.undone: list[Change] = []
        self._backs: list[Rows] = []  # for each step, the patch that takes it back

    @property
    def secret(self) -> bytes:
        """Of the dice to come."""
        return self.secrets[max(self.secrets)]

    def until(self, version: int) -> "History":
        past = History(self.secrets[0], self.seeded, self.copied)
        for entry in self.journal[: version + 1]:
            past.add(entry)
        return past

    def parted(self) -> "History":
        """For a copy, which must neither roll the original's dice nor be able to reveal its secret."""
        own = History(secret_for(None), copied=len(self.journal))
        for entry in self.journal:
            own.add(entry)
        return own

    def add(self, record: Entry | Post) -> None:
        if isinstance(record, Post):
            self.posts.append(record)
            if record.secret:
                self.secrets[record.version + 1] = bytes.fromhex(record.secret)
        else:
            self._apply(record)
        self.records.append(record)

    def _apply(self, entry: Entry) -> None:
        if entry.kind == "undo":
            self.undone.append(change := self.done.pop())
            self._replace(change.entry.start, change.replaced)
        else:
            change = self.undone.pop() if entry.kind == "redo" else Change(entry, self.steps[entry.start :])
            if entry.kind == "do":
                self.undone.clear()
            self.done.append(change)
            self._replace(change.entry.start, change.entry.steps)
        self.journal.append(entry)
        self.subjects.append(change.entry)

    def rows_before(self, step: int) -> Rows:
        rows = dict(self.rows)
        for back in reversed(self._backs[step:]):
            patched(rows, back)
        return rows

    def _replace(self, start: int, steps: list[Step]) -> None:
        while len(self.steps) > start:
            self.steps.pop()
            patched(self.rows, self._backs.pop())
        for step in steps:
            self.steps.append(step)
            self._backs.append(patched(self.rows, step.patch))
