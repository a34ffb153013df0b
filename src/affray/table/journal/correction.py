"""Plays the fight again from an earlier step. Later commands keep their dice, and their fighters."""

from collections.abc import Sequence
from dataclasses import replace

from affray.engine.parts import NOBODY
from affray.engine.state import STANDING
from affray.refusal import Refused
from affray.table.field.events import Event, note
from affray.table.field.scene import Scene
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

    def replay(self, steps: Sequence[Step], first: int, turn: int) -> None:
        """Plays the later steps, numbered from `first`. Before them it was the `turn` of that fighter."""
        last_turn = max((at for at, step in enumerate(steps, first) if step.actor != NOBODY), default=0)
        for number, step in enumerate(steps, first):
            try:
                self._replay(step, number, turn, passing=number <= last_turn)
            except Refused as refusal:
                raise Refused(
                    f"that would spoil command {number}, {quote(step.command)}: {refusal.cause} "
                    f"Nothing was changed. Fix or drop command {number} first, or undo back to the slip."
                ) from None
            turn = step.patch.get("turn", {"turn": turn})["turn"]

    def _replay(self, step: Step, number: int, turn: int, passing: bool) -> None:
        """The GM's own commands keep their place too, after any turn that was gained before it."""
        if step.actor == NOBODY:
            if turn != NOBODY and not self.player.scene.offer:
                self._bring_turn_to(turn, step.round, passing)
        elif not self._bring_turn_to(step.actor, step.round, passing):
            self._note(f"Left out what was {number}, {quote(step.command)}: its fighter no longer has that turn.")
            return
        self.put(step.command, step, [self._became[index] for index in step.named])
        self._compare(step, self.steps[-1])

    def _bring_turn_to(self, fighter: int, round: int, passing: bool) -> bool:
        """False if it no longer gets that turn. Without `passing`, a turn that is open is left for the GM to play."""
        while self._became[fighter] != NOBODY:
            scene, state = self.player.scene, self.player.scene.state
            actor = state.fighters[self._became[fighter]]
            if actor.status != STANDING or state.round > round:
                break
            if state.round == round and state.turn == actor.index:
                return True
            if (state.round == round and actor.acted == 1) or not self._fill_turn(scene, passing):
                break
        return False

    def _fill_turn(self, scene: Scene, passing: bool) -> bool:
        """A turn that was gained is played as it would have been: by an order or the tactic. Otherwise it is passed."""
        at = self._start + len(self.steps)
        gained = f"{scene.name(scene.current)} now has a turn at {at}"
        if settled(scene, [scene.state.turn]) is not None and not self.play_turn(scene.state.turn):
            self._note(f"{gained}, played by {'their order' if self.steps[-1].by == 'order' else 'the tactic'}.")
        elif passing:
            self._note(f"{gained}, and passes. To play it: fix {at} COMMAND")
            self.put("pass")
        else:
            return False
        return True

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
