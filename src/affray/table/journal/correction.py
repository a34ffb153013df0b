"""Plays the fight again from an earlier step. Later commands keep their dice, and their fighters."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from affray.engine import offers, turns
from affray.engine.parts import NOBODY
from affray.engine.state import STANDING
from affray.refusal import Refused
from affray.table.commands import word_of
from affray.table.commands.waiting import ANSWERS
from affray.table.field.events import Event, note
from affray.table.field.scene import Order, Scene
from affray.table.field.telling import on_offer
from affray.table.field.turn import is_asking
from affray.table.journal.chains import play_parts
from affray.table.journal.deeds import Deed, kind_of
from affray.table.journal.groups import is_answer
from affray.table.journal.history import THEN, Step
from affray.table.journal.queue import Queue, settled
from affray.table.journal.record import Rows, question_in
from affray.table.journal.steps import Player
from affray.words import listing, printable, quote


class Recorded(NamedTuple):
    number: int
    step: Step
    turn: Rows  # that row, as it was before the step


class Correction(Queue):
    def __init__(self, player: Player, start: int, later: Iterable[Recorded]) -> None:
        super().__init__(player, [])
        self._start = start
        self._later = deque(later)  # still to be played again
        self._became = list(range(len(player.scene.roster)))  # each fighter's number now, by the one that it had
        self.notes: list[Event] = []

    def put(self, text: str | None, was: Step | None = None, meant: list[int] | None = None) -> None:
        """Plays a command, or nothing, in place of the step that `was` there: with its dice, and for its newcomers."""
        before = len(self.player.scene.roster)
        if text is not None:
            step = self.player.play(
                text, [*was.dice, *was.spare] if was else (), len(self.steps), meant, rest=self._rest(text, was)
            )
            self.add(replace(step, by=was.by) if was and (was.command == text or was.by == THEN) else step)
        self._renumber(before, [was] if was else [])

    def put_parts(self, parts: list[str], were: Sequence[Step], deeds: list[Deed]) -> None:
        """The same for several of either. Each part takes the dice of the next of the `deeds` that is of its kind."""

        def play_one(part: str) -> Step:
            deed = next((each for each in deeds if kind_of(each.command) == kind_of(part)), None)
            if deed:
                deeds.remove(deed)
            step = self.player.play(part, deed.dice if deed else (), len(self.steps))
            return replace(step, by=THEN) if were and were[0].by == THEN else step

        before = len(self.player.scene.roster)
        if parts and (left := play_parts(self, parts, play_one, self._answer_as_before)):
            self._note(left)
        self._renumber(before, were)

    def replay(self) -> None:
        last_turn = max((each.number for each in self._later if each.step.actor != NOBODY), default=0)
        while self._later:
            number, step, turn = self._later.popleft()
            try:
                self._replay(step, number, turn, passing=number <= last_turn)
            except Refused as refusal:
                raise Refused(
                    f"that would spoil command {number}, {quote(step.command)}: {refusal.cause} "
                    f"Nothing was changed. Fix or drop command {number} first, or undo back to the slip."
                ) from None

    def _renumber(self, before: int, were: Sequence[Step]) -> None:
        joined = sum(event["type"] == "join" for step in were for event in step.events)
        now = len(self.player.scene.roster)
        self._became += [index if index < now else NOBODY for index in range(before, before + joined)]

    def _answer_as_before(self) -> None:
        """For the questions that come between the parts of a command."""
        while asked := question_in(self.player.rows["turn"]):
            for each in takewhile(lambda each: is_answer(each.step), self._later):
                was = question_in(each.turn)
                if was and was[0] < len(self._became) and (self._became[was[0]], was[1]) == asked:
                    self._later.remove(each)
                    self.put(each.step.command, each.step)
                    break
            else:
                self._answer()

    def _rest(self, text: str, was: Step | None) -> Order | None:
        """What a step that came from an order left of it. That lapses if its fighters are numbered anew."""
        if not (was and was.rest and was.command == text):
            return None
        named = [piece for choice in was.rest for each in choice for piece in each if isinstance(piece, int)]
        return was.rest if all(self._became[index] == index for index in named) else []

    def _replay(self, step: Step, number: int, turn: Rows, passing: bool) -> None:
        """The GM's own commands keep their place too, after any turn that was gained before it."""
        asked, word = question_in(turn), word_of(step.command)
        if asked and word in ANSWERS:
            if not self._bring_question(self._became[asked[0]], asked[1]):
                self._note(f"Left out what was {number}, {quote(step.command)}: that question is no longer asked.")
                return
        elif step.actor == NOBODY and word in ("clash", "pass", "auto", "truce", "accept", "refuse"):
            self._answer_all()
        elif step.actor == NOBODY:
            if turn["turn"] != NOBODY and not (asked or self.player.scene.offer):
                self._bring_turn_to(turn["turn"], step.round, passing)
        elif not self._bring_turn_to(step.actor, step.round, passing):
            self._note(f"Left out what was {number}, {quote(step.command)}: its fighter no longer has that turn.")
            return
        self.put(step.command, step, [self._became[index] for index in step.named])
        self._compare(step, self.steps[-1])

    def _bring_question(self, fighter: int, label: str) -> bool:
        """False if it is not asked, once any that come before it are answered."""
        while asked := question_in(self.player.rows["turn"]):
            if asked == (fighter, label):
                return True
            self._answer()
        return False

    def _answer_all(self) -> None:
        while is_asking(self.player.scene.state):
            self._answer()

    def _answer(self) -> None:
        """A question that was gained is let go, unless the tactic would have had it or an option must be taken."""
        scene, at = self.player.scene, self._start + len(self.steps)
        asked, wait = scene.state.fighters[scene.state.pending.fighter], scene.state.pending
        gained = (
            f"{scene.name(asked)} is now asked about {listing(each.name for each in on_offer(scene).values())} at {at}"
        )
        if scene.is_delegated(asked) or not offers.is_open(wait, NOBODY):
            self.play(["auto"], "tactic")
            self._note(f"{gained}, and the tactic answers. To change that: fix {at} COMMAND")
        else:
            self.put("refuse")
            self._note(f"{gained}, and lets it go. To take it: fix {at} accept")

    def _bring_turn_to(self, fighter: int, round: int, passing: bool) -> bool:
        """False if it no longer gets that turn. Without `passing`, a turn that is open is left for the GM to play."""
        while self._became[fighter] != NOBODY and not turns.is_clash(self.player.scene.state):
            if passing:
                self._answer_all()
            elif is_asking(self.player.scene.state):
                break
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
