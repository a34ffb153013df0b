"""Plays commands on a scene and records them as steps, alone or to correct an earlier one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from affray.dice.cup import Cup, Face
from affray.flow import turns
from affray.flow.state import NOBODY, STANDING, UNDECIDED
from affray.refusal import Refused
from affray.table.commands import Kind, read_command
from affray.table.commands.line import Line
from affray.table.commands.orders import MOVES
from affray.table.field.events import Event, note
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene
from affray.table.journal.history import Step
from affray.table.journal.record import Recorder, Rows, patched
from affray.words import listing, quote


@dataclass
class Player:
    recorder: Recorder
    scene: Scene
    rows: Rows  # the scene as recorded
    secret: bytes
    entry: int  # the number in the journal of what is being done, which labels its draws

    def play(self, text: str, kept: Sequence[Face] = (), number: int = 0, meant: list[int] | None = None) -> Step:
        """A command that was worded earlier must name the fighters that it `meant` then, whoever has their names."""
        line, scene, state = Line(text), self.scene, self.scene.state
        command = read_command(line)
        if command.run is None or command.kind is Kind.ASK:
            raise Refused(f"{quote(command.word)} cannot stand in the log. Give a command that plays the fight.")
        if command.kind is Kind.TURN:
            check_turn(scene)
        actor, began = state.turn if command.kind is Kind.TURN else NOBODY, state.round
        ending = state.ending
        scene.roster.touched.clear()
        scene.named = []
        narrator = Narrator(scene, Cup(self.secret, f"{self.entry}.{number}", kept))
        command.run(scene, line, narrator)
        line.end()
        if meant not in (None, scene.named):
            others = [scene.names[index] for index in scene.named if index not in (meant or ())]
            raise Refused(f"it would now name {listing(others, 'and') or 'others'}, and not whom it was meant for.")
        _settle(scene)
        # An order lasts until its turn is over, however that was played, and no longer than the fight it was meant for.
        if state.ending != ending:
            _lapse(scene, list(scene.orders))
        elif actor != NOBODY and command.word not in (*MOVES, "turn"):
            _lapse(scene, [actor])
        patch = self.recorder.changes(scene, self.rows, rearranged=command.kind is Kind.HAND)
        return Step(line.text, actor, began, narrator.cup.thrown, narrator.events, patch, scene.named, narrator.bonus)


def check_turn(scene: Scene) -> None:
    if scene.offer:
        raise Refused(f"{scene.names[scene.offer.by]}'s offer of {scene.offer.what} is waiting. Type accept or refuse.")
    if scene.state.turn == NOBODY:
        raise Refused("nobody is standing, so it is nobody's turn. Try undo, or: set NAME hp 1")


def _lapse(scene: Scene, fighters: list[int]) -> None:
    scene.roster.touched.update(index for index in fighters if scene.orders.pop(index, None))


def _settle(scene: Scene) -> None:
    """After the GM's hand, the turn or an offer may belong to someone who is no longer standing."""
    state = scene.state
    if state.turn == NOBODY or scene.current.status != STANDING:
        turns.next_turn(state)
    if scene.offer and (state.ending != UNDECIDED or state.fighters[scene.offer.by].status != STANDING):
        scene.offer = None


class Correction:
    """Plays the fight again from an earlier step. Later commands keep their dice, and their fighters."""

    def __init__(self, player: Player, start: int) -> None:
        self._player = player
        self._start = start
        self._became = list(range(len(player.scene.roster)))  # each fighter's number now, by the one that it had
        self.steps: list[Step] = []
        self.notes: list[Event] = []

    def play(self, text: str | None, was: Step | None = None, meant: list[int] | None = None) -> None:
        """Plays a command, or nothing, in place of the step that `was` there: with its dice, and for its newcomers."""
        roster, before = self._player.scene.roster, len(self._player.scene.roster)
        if text is not None:
            step = self._player.play(text, was.dice if was else (), len(self.steps), meant)
            self.steps.append(replace(step, by=was.by) if was and was.command == text else step)
            patched(self._player.rows, step.patch)
        joined = sum(event["type"] == "join" for event in was.events) if was else 0
        self._became += [index if index < len(roster) else NOBODY for index in range(before, before + joined)]

    def replay(self, step: Step, number: int) -> None:
        try:
            if step.actor == NOBODY or self._bring_turn_to(step, number):
                self.play(step.command, step, [self._became[index] for index in step.named])
        except Refused as refusal:
            raise Refused(
                f"that would spoil command {number}, {quote(step.command)}: {refusal.cause} "
                f"Nothing was changed. Fix or drop command {number} first, or undo back to the slip."
            ) from None

    def _bring_turn_to(self, step: Step, number: int) -> bool:
        """False if the step's fighter no longer gets that turn. Those who have gained a turn pass it."""
        scene, state = self._player.scene, self._player.scene.state
        actor = state.fighters[self._became[step.actor]] if self._became[step.actor] != NOBODY else None
        while actor and actor.status == STANDING and state.round <= step.round:
            if state.round == step.round and state.turn == actor.index:
                return True
            if state.round == step.round and actor.acted == 1:
                break
            at, name = self._start + len(self.steps), scene.name(scene.current)
            self.notes.append(note(f"{name} now has a turn at {at}, and passes. To play it: fix {at} COMMAND"))
            self.play("pass")
        self.notes.append(
            note(f"Left out what was {number}, {quote(step.command)}: its fighter no longer has that turn.")
        )
        return False
