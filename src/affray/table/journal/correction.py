"""Plays the fight again from an earlier step. Later commands keep their dice, and their fighters."""

from dataclasses import replace

from affray.flow.state import NOBODY, STANDING
from affray.refusal import Refused
from affray.table.field.events import Event, note
from affray.table.journal.history import Step
from affray.table.journal.queue import Queue, settled
from affray.table.journal.steps import Player
from affray.words import listing, printable, quote


class Correction(Queue):
    def __init__(self, player: Player, start: int) -> None:
        super().__init__(player, [])
        self._start = start
        self._became = list(range(len(player.scene.roster)))  # each fighter's number now, by the one that it had
        self.notes: list[Event] = []

    def put(self, text: str | None, was: Step | None = None, meant: list[int] | None = None) -> None:
        """Plays a command, or nothing, in place of the step that `was` there: with its dice, and for its newcomers."""
        roster, before = self.player.scene.roster, len(self.player.scene.roster)
        if text is not None:
            step = self.player.play(text, [*was.dice, *was.spare] if was else (), len(self.steps), meant)
            self.add(replace(step, by=was.by) if was and was.command == text else step)
        joined = sum(event["type"] == "join" for event in was.events) if was else 0
        self._became += [index if index < len(roster) else NOBODY for index in range(before, before + joined)]

    def replay(self, step: Step, number: int) -> None:
        try:
            if step.actor == NOBODY or self._bring_turn_to(step, number):
                self.put(step.command, step, [self._became[index] for index in step.named])
                self._compare(step, self.steps[-1])
        except Refused as refusal:
            raise Refused(
                f"that would spoil command {number}, {quote(step.command)}: {refusal.cause} "
                f"Nothing was changed. Fix or drop command {number} first, or undo back to the slip."
            ) from None

    def _bring_turn_to(self, step: Step, number: int) -> bool:
        """False if the step's fighter no longer gets that turn."""
        while self._became[step.actor] != NOBODY:
            state = self.player.scene.state
            actor = state.fighters[self._became[step.actor]]
            if actor.status != STANDING or state.round > step.round:
                break
            if state.round == step.round and state.turn == actor.index:
                return True
            if state.round == step.round and actor.acted == 1:
                break
            self._fill_turn()
        self._note(f"Left out what was {number}, {quote(step.command)}: its fighter no longer has that turn.")
        return False

    def _fill_turn(self) -> None:
        """A turn that was gained is played as it would have been: by an order or the tactic. Otherwise it is passed."""
        scene, at = self.player.scene, self._start + len(self.steps)
        gained = f"{scene.name(scene.current)} now has a turn at {at}"
        if settled(scene, [scene.state.turn]) is not None and not self.play_turn(scene.state.turn):
            self._note(f"{gained}, played by {'their order' if self.steps[-1].by == 'order' else 'the tactic'}.")
        else:
            self._note(f"{gained}, and passes. To play it: fix {at} COMMAND")
            self.put("pass")

    def _compare(self, was: Step, now: Step) -> None:
        """A command that leaves its weapon or its target unsaid may now come to another."""
        before, after = ([event for event in step.events if event["type"] in ("strike", "heal")] for step in (was, now))
        if not (before and after):
            return
        at, names = self._start + len(self.steps) - 1, self.player.scene.names
        changes = []
        if before[0]["using"] != after[0]["using"]:
            changes.append(f"uses {after[0]['using']} in place of {before[0]['using']}")
        if self._became[before[0]["ids"]["target"]] != (target := after[0]["ids"]["target"]):
            changes.append(f"is on {names[target]} in place of {before[0]['target']}")
        if changes:
            now_so = f"Command {at}, {quote(now.command)}, now {listing(changes, 'and')}"
            self._note(f"{now_so}. To change that: fix {at} COMMAND")

    def _note(self, text: str) -> None:
        self.notes.append(note(printable(text)))
