"""Plays the turns that are settled already, by an order or by the tactic, until someone must be waited for."""

from dataclasses import replace

from affray.engine.parts import NOBODY
from affray.engine.state import REACT, REMOVED, STANDING, UNDECIDED
from affray.engine.turns import is_clash
from affray.refusal import Refused
from affray.rules.model import BY_TICKS, MOVES, PRELUDES
from affray.table.commands import word_of
from affray.table.commands.ifs import Test
from affray.table.commands.spelling import has_test, spelt
from affray.table.field.events import Event, note
from affray.table.field.looks import blur
from affray.table.field.order import could_go_now
from affray.table.field.scene import Order, Ordered, Scene
from affray.table.field.turn import has_begun, has_budget, is_asking
from affray.table.journal.history import Entry, Step, Stop
from affray.table.journal.record import Rows, patched
from affray.table.journal.steps import Player
from affray.table.lookahead.rehearsal import Rehearsal
from affray.table.sight import veiled
from affray.table.sight.refusals import IN_THE_WAY, names_seen, plain_refusal
from affray.words import printable, quote

# With nobody to wait for, a fight that cannot end would run for ever.
_ROUNDS, _TURNS = 50, 5_000
_BY_THE_TACTIC: Order = [[["auto"]]]


def follow(player: Player, entry: Entry, rest: Rows) -> tuple[Entry, list[Event]]:
    """Adds to an entry the steps that it sets off, and gives their events. `rest` brings the rows up to the scene."""
    if settled(player.scene) is None:
        return entry, []
    queue = Queue(player, entry.steps)
    patched(queue.player.rows, rest)
    stop, began, turns, notes = None, player.scene.state.round, 0, []
    while not stop and (fighter := settled(queue.player.scene)) is not None:
        scene, turns = queue.player.scene, turns + 1
        if scene.state.round - began >= _ROUNDS or turns > _TURNS:
            notes.append(note("The tactic has played long with no ending, and may never reach one. See: odds"))
            queue.play(["reclaim"], "tactic")
            began, turns = scene.state.round, 0
        elif stop := queue.play_turn(fighter):
            notes.append(note(printable(f"Stopped at {scene.names[fighter]}. {stop.why}")))
    events = [event for step in queue.steps[len(entry.steps) :] for event in step.events]
    return replace(entry, steps=queue.steps, stop=stop), events + notes


def settled(scene: Scene, among: list[int] | None = None) -> int | None:
    """Who can go now without being asked. After the ending, only an order will do: the dying have no turns to spare."""
    state = scene.state
    if state.pending.kind == REACT:
        return state.pending.fighter if scene.is_delegated(state.fighters[state.pending.fighter]) else None
    if scene.offer or state.turn == NOBODY or not (scene.orders or scene.delegated or scene.delegated_sides):
        return None
    if is_clash(state):
        everyone = all(scene.is_delegated(each) for each in scene.roster.glance() if each.status == STANDING)
        return state.turn if everyone and state.ending == UNDECIDED else None
    able = among or [state.turn, *could_go_now(scene)]
    ordered = [index for index in able if index in scene.orders]
    left = [index for index in able if state.ending == UNDECIDED and scene.is_delegated(state.fighters[index])]
    return next(iter(ordered + left), None)


class Queue:
    """The steps of one entry, as they are played."""

    def __init__(self, player: Player, steps: list[Step]) -> None:
        self.player = replace(player, rows=dict(player.rows))
        self.steps = list(steps)

    def add(self, step: Step) -> None:
        self.steps.append(step)
        patched(self.player.rows, step.patch)

    def play(self, command: Ordered, by: str, rest: Order | None = None) -> None:
        scene, meant = self.player.scene, [piece for piece in command if isinstance(piece, int)]
        if gone := [index for index in meant if scene.state.fighters[index].status == REMOVED]:
            raise Refused(f"{scene.names[gone[0]]} has been removed from the fight.")
        self.add(replace(self.player.play(spelt(scene, command), (), len(self.steps), meant, rest=rest), by=by))

    def _play_sent(self, command: Ordered, rest: Order | None) -> None:
        """A player's order is read as their link would read it now, so neither it nor its refusal can find a secret."""
        scene = self._as_seen()
        if any(scene.state.fighters[piece].status == REMOVED for piece in command if isinstance(piece, int)):
            raise Refused("its target is no longer there.")
        text = Rehearsal(scene, spelt(scene, command)).run()
        try:
            self.add(replace(self.player.play(text, (), len(self.steps), rest=rest), by="order"))
        except Refused:
            raise Refused(IN_THE_WAY) from None

    def _as_seen(self) -> Scene:
        return veiled(self.player.recorder.restore(self.player.rows), self.player.scene.state.turn)

    def _as_known(self, sent: bool) -> Scene:
        """The scene that the `if` of an order is asked of."""
        if not sent:
            return self.player.scene
        blur(scene := self._as_seen())
        return scene

    def play_turn(self, fighter: int) -> Stop | None:
        """Plays the first choice that can be carried out whole, or as far as something that cannot be taken back."""
        if self.player.scene.state.pending.kind == REACT:
            self.play(["auto"], "tactic")
            return None
        order, causes = self.player.scene.orders.get(fighter), []
        by, rows, played = "order" if order else "tactic", dict(self.player.rows), len(self.steps)
        sent = bool(order) and fighter in self.player.scene.sent
        for at, choice in enumerate(order or _BY_THE_TACTIC):
            scene, command = self.player.scene, choice[0]
            try:
                if scene.state.turn != fighter:
                    self.play(["turn ", fighter], by)
                if order and scene.state.turn == fighter and fighter in scene.words:
                    self.play(["say ", fighter, f": {scene.words[fighter]}"], by)
                asks = has_test(choice)
                test = Test(self._as_known(sent), choice) if asks and scene.state.turn == fighter else None
                commands = choice[: len(choice) - asks] + [["pass"]] * bool(order and has_budget(scene.state))
                for number, command in enumerate(commands):
                    if scene.state.turn != fighter:  # a clock may have killed it as its turn began
                        break
                    rest = (
                        _rest(scene, choice, number, order[at + 1 :]) if order and scene.state.rules.scripted else None
                    )
                    aimed = test.narrowed(self._as_known(sent), number, command) if test else command
                    self._play_sent(aimed, rest) if sent else self.play(aimed, by, rest)
                    if rest and scene.orders.get(fighter) is not order and self._stands(command):
                        break
                return None
            except Refused as refusal:
                said = spelt(scene, command, names_seen(scene, fighter) if sent else None)
                causes.append(f"{quote(said)} was refused: {plain_refusal(refusal) if sent else refusal}")
                del self.steps[played:]
                self.player = replace(self.player, scene=self.player.recorder.restore(rows), rows=dict(rows))
        return Stop(fighter, " ".join(causes))

    def _stands(self, command: Ordered) -> bool:
        """Whether what has just been played must stand, whatever comes of the rest. A plain move need not."""
        state = self.player.scene.state
        is_a_move = _word(command) in (*MOVES, *PRELUDES)
        return not is_a_move or bool(self.steps[-1].dice) or is_asking(state) or not has_begun(state)


def _rest(scene: Scene, choice: list[Ordered], played: int, others: Order) -> Order | None:
    """What is left of an order after a choice's command. Its `if` is asked again, and its `else` still holds."""
    asks = has_test(choice)
    if left := choice[played + 1 : len(choice) - asks]:
        return [left + choice[-1:] * asks, *others]
    if not has_budget(scene.state):
        return None
    goes_on = played < len(choice) and _word(choice[played]) == "auto" and scene.rules.order != BY_TICKS
    return [[["auto" if goes_on else "pass"]]]


def _word(command: Ordered) -> str:
    return word_of(str(command[0]))
