"""Plays commands on a scene and records them as steps."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass

from affray.dice.cup import Cup, Face
from affray.engine import turns
from affray.engine.parts import NOBODY
from affray.engine.state import PASSED_OVER, REACT, SEEKING, STANDING, UNDECIDED, Wait
from affray.files.line import Line
from affray.refusal import Refused
from affray.rules.model import BY_TICKS, MOVES, PRELUDES
from affray.table.commands import Kind, read_command
from affray.table.commands.waiting import ANSWERS, check_turn, question_put_aside
from affray.table.field import driving, summoning
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Order, Scene
from affray.table.field.telling import on_offer
from affray.table.field.turn import has_begun, is_asking
from affray.table.journal.history import Step
from affray.table.journal.record import Recorder, Rows
from affray.table.planning.basis import keep_basis
from affray.words import listing, quote

_NO_NEW_PLAN = (
    *("order", "withdraw", "delegate", "reclaim", "roll", "accept", "refuse", "say", "narrate", "openness"),
    "set",  # which sees to it itself
)


@dataclass
class Player:
    recorder: Recorder
    scene: Scene
    rows: Rows  # the scene as recorded
    secret: bytes
    entry: int  # the number in the journal of what is being done, which labels its draws

    def play(
        self,
        text: str,
        kept: Sequence[Face] = (),
        number: int = 0,
        meant: list[int] | None = None,
        weighed: list[list[list[int]]] | None = None,
        rest: Order | None = None,
    ) -> Step:
        """A command that was worded earlier must name the fighters that it `meant` then, whoever has their names.

        One that comes from an order leaves the `rest` of that, if it spends any of the turn.
        """
        line, scene, state = Line(text), self.scene, self.scene.state
        command = read_command(line)
        if command.run is None or command.kind is Kind.ASK:
            raise Refused(f"{quote(command.word)} cannot stand in the log. Give a command that plays the fight.")
        if command.kind is Kind.TURN:
            check_turn(scene, command.word)
        answering = is_asking(state) and command.word in ANSWERS
        asked = state.pending if is_asking(state) and not answering else None
        own = command.kind is Kind.TURN and not (answering or turns.is_clash(state))
        actor, began = state.turn if own else NOBODY, state.round
        ending, whose = state.ending, state.turn
        scene.roster.touched.clear()
        scene.named = []
        narrator = Narrator(scene, Cup(self.secret, f"{self.entry}.{number}", kept))
        narrator.teller.on_offer = [each.name for each in on_offer(scene).values()] if answering else []
        narrator.to_take = None if weighed is None else list(weighed)
        if command.kind is Kind.TURN:
            keep_basis(scene)
        elif command.word not in _NO_NEW_PLAN:
            scene.drop_plan()
        with question_put_aside(scene) if asked else nullcontext():
            command.run(scene, line, narrator)
        line.end()
        if command.kind is Kind.HAND:
            summoning.keep_up(scene)
        if meant not in (None, scene.named):
            others = [scene.names[index] for index in scene.named if index not in (meant or ())]
            raise Refused(f"it would now name {listing(others, 'and') or 'others'}, and not whom it was meant for.")
        _settle(narrator)
        come_to_rest(narrator, asked)
        # While people play, a plan is made afresh each round. A fight that is left to the tactic keeps one, as odds do.
        if scene.basis and scene.basis["round"] < state.round and command.kind is Kind.TURN and command.word != "auto":
            scene.drop_plan()
        # An order lasts until its turn is over, however that was played, and no longer than the fight it was meant for.
        if ending == UNDECIDED != state.ending:
            _lapse(scene, list(scene.orders))
        elif rest and narrator.taken:
            scene.orders[actor], scene.mid_order = rest, True
            scene.roster.touched.add(actor)
        elif actor != NOBODY and (rest == [] or command.word not in (*PRELUDES, *MOVES, "turn")):
            _lapse(scene, [actor])
        if scene.mid_order and not (state.turn == whose and has_begun(state)):
            _close_order(narrator, whose)
        patch = self.recorder.changes(scene, self.rows, rearranged=command.kind is Kind.HAND)
        cup, events = narrator.cup, narrator.events
        return Step(
            line.text,
            actor,
            began,
            cup.thrown,
            events,
            patch,
            scene.named,
            narrator.bonus,
            spare=cup.spare,
            weighed=narrator.weighed,
            rest=rest,
        )


def come_to_rest(narrator: Narrator, asked: Wait | None) -> None:
    """The last of a command in a scripted fight. A question that was `asked` before it is not told again."""
    state = narrator.scene.state
    if state.rules.scripted:
        driving.go_on(narrator)
        narrator.catch_up()
        narrator.caster.finish()
        if state.pending.kind == REACT and state.pending != asked:
            narrator.teller.asked()
        if is_asking(state) and narrator.cup.rolls_to_come:
            narrator.report(type="note", text="The later rolls wait for the answer. Give their dice again with it.")


def _close_order(narrator: Narrator, fighter: int) -> None:
    """On a time line a turn holds so little that what is left of an order is kept for the next."""
    scene = narrator.scene
    scene.mid_order, left = False, scene.orders.get(fighter, [[["pass"]]])[0]
    if scene.rules.order != BY_TICKS and left not in ([["pass"]], [["auto"]]):
        narrator.about(scene.state.fighters[fighter], "order", "has no turn left for the rest of their order")
    if scene.rules.order != BY_TICKS or left == [["pass"]]:
        _lapse(scene, [fighter])


def _lapse(scene: Scene, fighters: list[int]) -> None:
    scene.roster.touched.update(index for index in fighters if scene.orders.pop(index, None))


def _settle(narrator: Narrator) -> None:
    """After the GM's hand, the turn or an offer may belong to someone who is no longer standing."""
    scene, state = narrator.scene, narrator.scene.state
    if state.turn != NOBODY and scene.current.status != STANDING and not state.acting:
        narrator.tell(PASSED_OVER, state.turn, 0)
    if state.rules.scripted and state.pending.kind != REACT:
        if state.turn == NOBODY and not state.progress.phase:
            state.progress.phase = SEEKING
        driving.go_on(narrator)
    elif not state.rules.scripted and (state.turn == NOBODY or scene.current.status != STANDING):
        turns.next_turn(state)
    if scene.offer and (state.ending != UNDECIDED or state.fighters[scene.offer.by].status != STANDING):
        scene.offer = None
