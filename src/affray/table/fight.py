"""A fight: commands in, events out."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any

from affray.dice.cup import Cup, secret_for
from affray.encounter.reader import Encounter
from affray.engine.parts import NOBODY
from affray.engine.state import UNDECIDED
from affray.files.line import Line
from affray.files.node import Node
from affray.program.kits import Program
from affray.refusal import Refused
from affray.rules.reader import read_rules
from affray.table import rights
from affray.table.commands import Command, Kind, read_command
from affray.table.commands.saying import SPEECH
from affray.table.field.events import Advice, Event, note
from affray.table.field.narrator import Narrator
from affray.table.field.scene import ENDINGS, Scene
from affray.table.journal import autoplay, chains, lookback
from affray.table.journal.audit import Mismatch, audit
from affray.table.journal.history import Entry, History, Post, read_record
from affray.table.journal.opening import opening
from affray.table.journal.record import Recorder
from affray.table.journal.save import Lock, Save, damaged
from affray.table.journal.steps import Player
from affray.table.lookahead.choices import choices
from affray.table.party.joining import Party
from affray.table.sheet_view import SheetView, sheet_views
from affray.table.sight import sight
from affray.table.sight.refusals import IN_THE_WAY
from affray.table.view import Standing, standing
from affray.words import printable

AnyPath = str | os.PathLike[str]


def copy_told(original: Path) -> str:
    return printable(f"This file is a copy of {original}, so from here on it has dice and posts of its own.")


def _copied(events: list[Event]) -> list[Event]:
    """So that a caller cannot change the record. It is several times as quick as `deepcopy`."""
    return list(json.loads(json.dumps(events)))


class Stale(Refused):
    """The fight has moved on since the sender of a command last saw it."""


class Shown(Standing):
    version: int
    events: list[Event]
    sheets: dict[str, SheetView]


class Fight:
    """Made by `affray.load`. A saved one commits each command to its file before `do` returns."""

    scene: Scene

    def __init__(self, records: list[Any], save: Save | None = None) -> None:
        head, *entries = records
        self._save, self._rules = save, head["rules"]
        self._recorder = Recorder(Program(read_rules(Node.of(self._rules, "the fight's rules"))))
        self.history = History(bytes.fromhex(head["secret"]), bool(head["seeded"]), int(head.get("copied", 0)))
        self._take_in(entries)

    def __deepcopy__(self, memo: object) -> "Fight":
        """Unsaved, and like every copy with dice of its own."""
        return Fight(self._plain(self.history.parted()))

    @classmethod
    def start(
        cls, encounter: Encounter, seed: int | None = None, carry: "Fight | None" = None, as_written: bool = False
    ) -> "Fight":
        secret = secret_for(seed)
        encounter = carry.party().joining(encounter, as_written) if carry else encounter
        first = Entry("", "do", 0, [opening(encounter, secret)])
        head = {"rules": encounter.rules.source, "secret": secret.hex(), "seeded": seed is not None}
        return cls([head, first.plain()])

    @classmethod
    def open(cls, path: Path) -> "Fight":
        save = Save(path)
        records = save.read()
        try:
            return cls(records, save)
        except (LookupError, TypeError, ValueError, AttributeError):
            raise damaged(path, "its records make no fight") from None

    def do(self, command: str, version: int | None = None, *, by: str | None = None) -> list[Event]:
        """Carries out one command and gives its events, or raises Refused and changes nothing.

        With `version`, the command is refused if anything has been done since the fight was at that version.
        With `by`, it has only the rights of that fighter's player, and tells only what the players may see.
        """
        line = Line(command)
        if not line:
            return []
        if by is not None:
            return self._do_for(by, command, version)
        found = read_command(line, self.scene)
        if found.kind is Kind.ASK:
            return self._answer(found, line)
        return self._record(lambda: self._perform(found, line, command), version, found.kind is Kind.HISTORY)

    def do_together(self, commands: list[str], title: str, source: str = "", version: int | None = None) -> list[Event]:
        """Carries them all out, or none, before any order is played. One undo takes back the whole."""

        def perform() -> tuple[Entry, list[Event]]:
            entry = Entry(title, "do", len(self.history.steps), source=source)
            return chains.together(self._player(), commands, entry)

        return self._record(perform, version, anew=True)

    def choices(self, *, by: str | None = None) -> list[str]:
        """The commands that can be given now for the turn or the offer, or those of them that a player can give."""
        self.refresh()
        return choices(self.copy_scene()) if by is None else rights.open_to(self.copy_scene(), by)

    def advise(self) -> list[Advice]:
        """The turn's choices, best first, each with its side's chance to win."""
        from affray.table.lookahead.advice import advise  # here, because it needs the compiled engine

        self.refresh()
        return advise(self.copy_scene())

    def keep_post(self, write: Callable[[Path | None], Post | None]) -> None:
        """Saves the post that is written, if one is. No command can come in between. A copy is told its original."""
        with self._lock() as lock:
            made = [post.plain()] if (post := write(lock.original)) else []
            lock.ours += made
        self._take_in(made)

    def check_version(self, version: int | None) -> None:
        if version not in (None, self.version):
            raise Stale("someone else has just played on in this fight. Look again, then give the command.")

    def play_out(self) -> Iterator[list[Event]]:
        """Lets the tactic play to the end, giving each turn's events as it goes."""
        for command in autoplay.commands(lambda: self.scene, self.copy_scene):
            yield self.do(command)

    def save_as(self, path: AnyPath) -> None:
        """Saves the fight in a new file, which takes every command from then on. A second file is a copy."""
        self.refresh()
        history = self.history.parted() if self._save else self.history
        self._save, self.history = Save.create(Path(path), self._plain(history)), history

    def write_csv(self, path: AnyPath, side: str | None = None) -> None:
        """Writes the sheets of one side, or of all, to a new roster, as they stand."""
        from affray.table.sheet_rows import write_sheets  # here, so that play starts sooner

        self.refresh()
        write_sheets(self.scene, Path(path), side)

    def party(self) -> Party:
        """The players' side as it stands, with those who sat this fight out."""
        self.refresh()
        return Party(self.copy_scene(), self._recorder.restore(self.history.steps[0].patch))

    def refresh(self) -> None:
        """Catches up with what other processes have done to the saved fight."""
        if self._save:
            self._take_in(self._save.read(self._records))

    def standing(self) -> Standing:
        """How the fight stands, without its events."""
        return standing(self.scene, self.history.done[-1].entry.stop)

    def show(self) -> Shown:
        """What `affray show --json` prints."""
        sheets = sheet_views(self.scene, self.scene.present())
        return {**self.standing(), "version": self.version, "events": self.events, "sheets": sheets}

    def sheet(self, name: str) -> SheetView:
        """A fighter's whole sheet as it now stands, by its whole name."""
        name = Node(text=str(name)).one_of("fighter", [self.scene.names[index] for index in self.scene.present()])
        return sheet_views(self.scene, [self.scene.number_of(name)])[name]

    def copy_scene(self) -> Scene:
        return self._recorder.restore(self.history.rows)

    def snapshot(self, step: int | None = None) -> Callable[[], Scene]:
        """Makes copies of the scene as it is now, or was after a step, whatever the fight does meanwhile."""
        after = len(self.history.steps) if step is None else step + 1
        return partial(self._recorder.restore, self.history.rows_before(after))

    def as_at(self, version: int) -> "Fight":
        """A copy of the fight as it was, to look at."""
        past = copy(self)
        past._save, past.history = None, self.history.until(version)
        past.scene = past.copy_scene()
        return past

    def audit(self) -> list[Mismatch]:
        """Where its commands, played again with their recorded dice, do not give what is recorded."""
        return list(audit(self._recorder, self.history.journal))

    @property
    def events(self) -> list[Event]:
        return _copied([event for step in self.history.steps for event in step.events])

    @property
    def version(self) -> int:
        """Goes up by one with every command, undo and redo included."""
        return len(self.history.journal) - 1

    @property
    def path(self) -> Path | None:
        return self._save.path if self._save else None

    @property
    def round(self) -> int:
        return self.scene.state.round

    @property
    def turn(self) -> str | None:
        return self.scene.names[self.scene.state.turn] if self.scene.state.turn != NOBODY else None

    @property
    def over(self) -> bool:
        return self.scene.state.ending != UNDECIDED

    @property
    def ending(self) -> str | None:
        return ENDINGS[self.scene.state.ending]

    @property
    def winner(self) -> str | None:
        return self.scene.sides[self.scene.state.winner] if self.scene.state.winner != NOBODY else None

    @property
    def _records(self) -> int:
        return 1 + len(self.history.records)  # the head comes first

    def _plain(self, history: History) -> list[Any]:
        head = {"rules": self._rules, "secret": history.secrets[0].hex(), "seeded": history.seeded}
        return [head | {"copied": history.copied}, *(record.plain() for record in history.records)]

    @contextmanager
    def _lock(self) -> Iterator[Lock]:
        """Takes in what others have added. A file that was copied by hand parts from its original here."""
        history = self.history
        try:
            with self._save.appending(self._records) if self._save else nullcontext(Lock([])) as lock:
                self._take_in(lock.theirs)
                if lock.original:
                    self.history = history.parted()
                    lock.ours += self._plain(self.history)
                yield lock
        except BaseException:
            self.history = history
            raise

    def _take_in(self, records: list[Any]) -> None:
        for record in map(read_record, records):
            self.history.add(record)
        if records or not self.history.journal:
            self.scene = self.copy_scene()

    def _record(self, perform: Callable[[], tuple[Entry, list[Event]]], version: int | None, anew: bool) -> list[Event]:
        """With `anew`, the scene that the entry was played on is not the one to go on with."""
        try:
            with self._lock() as lock:
                self.check_version(version)
                entry, events = perform()
                lock.ours.append(entry.plain())
        except BaseException:
            self.scene = self.copy_scene()
            raise
        self.history.add(entry)
        if anew or entry.stop or len(entry.steps) > 1:
            self.scene = self.copy_scene()
        return [note(copy_told(lock.original)), *_copied(events)] if lock.original else _copied(events)

    def _do_for(self, name: str, command: str, version: int | None) -> list[Event]:
        self.refresh()
        self.check_version(version)
        fighter = rights.known_fighter(self.scene, name)
        if rights.players_word(command) == "sheet":
            return rights.sheet_told(self.copy_scene(), fighter, command)
        command = rights.vetted(self.copy_scene(), name, command)
        try:
            unplayed = [event for event in self.do(command, self.version) if event["type"] == "unplayed"]
        except Stale:
            raise
        except Refused:
            raise Refused(IN_THE_WAY) from None
        played = range(self.history.journal[-1].start, len(self.history.steps))
        return _copied([event for told in sight(self, played, by=fighter).log.values() for event in told] + unplayed)

    def _answer(self, command: Command, line: Line) -> list[Event]:
        self.refresh()
        if command.run is None:
            return lookback.answer(command.word, line, self.history, self.scene)
        narrator = Narrator(self.copy_scene(), Cup(b"", ""))
        command.run(narrator.scene, line, narrator)
        line.end()
        return narrator.events

    def _player(self) -> Player:
        return Player(self._recorder, self.scene, self.history.rows, self.history.secret, len(self.history.journal))

    def _perform(self, command: Command, line: Line, text: str) -> tuple[Entry, list[Event]]:
        if command.kind is Kind.HISTORY:
            return lookback.revise(command.word, line, self.history, self._player())
        return chains.play(self._player(), text if command.word in SPEECH else line.text, len(self.history.steps))
