"""What recorded steps did, move by move and action by action, each with its own dice. `auto` may have done several."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from affray.dice.cup import LOT, Cup, Die, Face
from affray.dice.formula import Marked
from affray.engine.choices import AIM_AT, MOVE, PASS, PERFORM, USE, USE_AIMED, Choice
from affray.engine.parts import NOBODY, Ability
from affray.files.line import Line
from affray.refusal import Refused
from affray.rules.model import MOVES
from affray.table.commands import read_command, word_of
from affray.table.field.areas import Spot
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene
from affray.table.journal.groups import within
from affray.table.journal.history import Step
from affray.table.lookahead.choices import using, worded

_ACTIONS = ("attack", "heal", "use", "aid", "auto")


class Shown(NamedTuple):
    """A die as it lay on the table."""

    faces: str
    face: int
    purpose: str
    typed: bool


@dataclass
class Deed:
    command: str
    dice: list[Face] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)  # all the dice of its step, if it is the last of that
    bonus: int = 0
    thing: str = ""  # that it used
    targets: list[str] = field(default_factory=list)
    centre: Spot | None = None


def kind_of(command: str) -> str:
    """Dice go from an old deed to a new one of its kind."""
    word = word_of(command)
    return "move" if word in MOVES else "action" if word in _ACTIONS else word


def deeds_of(steps: Sequence[Step], span: range, before: Callable[[int], Scene]) -> list[Deed]:
    """Less the answers within the span. `before` makes the scene as it was before a step."""
    answers = within(steps, span)
    return [deed for at in span if at not in answers for deed in _unfolded(before(at), steps[at])]


def _unfolded(scene: Scene, step: Step) -> list[Deed]:
    line, listener = Line(step.command), _Listener(scene, step)
    with suppress(Refused):  # it may have been played under an earlier ruling
        run = read_command(line).run
        assert run
        run(scene, line, listener)
    spare, heard = step.spare or listener.cup.spare * (len(listener.cup.thrown) == len(step.dice)), listener.heard
    marked = listener.tally.marked
    shown = [
        Shown(*marked.get(at, (str(each.faces), each.face)), each.group.partition(" ")[2], each.source == "typed")
        for at, each in enumerate(step.dice)
        if each.roll != LOT
    ]
    if not heard or word_of(step.command) != "auto":
        whole = heard[0] if heard else Deed("")
        return [replace(whole, command=step.command, dice=[*step.dice, *spare], shown=shown, bonus=step.bonus)]
    bounds = pairwise([(0, 0), *listener.starts[1:], (len(step.dice), 0)])
    for deed, ((start, rolls), (end, _)) in zip(heard, bounds, strict=True):
        deed.dice = [_after(rolls, each) for each in step.dice[start:end]]
    heard[-1].dice += [_after(rolls, each) for each in spare if each.roll >= rolls]
    heard[-1].shown = shown
    return heard


def _after(rolls: int, face: Face) -> Face:
    """Numbered as in a command of its own. A step's dice can go with the roll before, and then come first."""
    return face if face.roll == LOT else face._replace(roll=max(0, face.roll - rolls))


class _Tally(Cup):
    """Counts the rolls, and notes what each die with faces of its own showed."""

    def __init__(self, kept: Sequence[Face]) -> None:
        super().__init__(b"", "", [face._replace(group="") for face in kept])  # so, in the order thrown
        self.rolls = 0
        self.marked: dict[int, tuple[str, int]] = {}

    def next_roll(self, expected: Callable[[], Sequence[Die]] = tuple) -> None:
        self.rolls += 1
        super().next_roll(expected)

    def explode(self, faces: int) -> int:
        face = super().explode(faces)
        if isinstance(faces, Marked):
            self.marked[len(self.thrown) - 1] = str(faces), faces.marks[face - 1]
        return face


class _Listener(Narrator):
    def __init__(self, scene: Scene, step: Step) -> None:
        self.tally = _Tally(step.dice)
        super().__init__(scene, self.tally)
        self._has_turn = step.actor != NOBODY
        self.to_take = list(step.weighed)
        self._aiming: Ability | None = None  # what the tactic picks a new target for at each strike
        self.heard: list[Deed] = []
        self.starts: list[tuple[int, int]] = []  # how many dice and rolls came before each

    def chose(self, choice: tuple[int, ...]) -> None:
        super().chose(choice)
        scene, taken = self.scene, Choice(*choice)
        if taken.kind == AIM_AT and taken.target != NOBODY and self._aiming:
            deed = self.heard[-1]
            deed.targets.append(scene.names[taken.target])
            if len(set(deed.targets)) > 1:
                deed.command = using(scene, self._aiming, deed.targets)
        if not self._has_turn or taken.kind not in (PASS, MOVE, USE, USE_AIMED, PERFORM):
            return
        deed, self._aiming = Deed(worded(scene, taken)), None
        deed.targets = [scene.names[taken.target]] if taken.target != NOBODY else []
        if taken.kind in (USE, USE_AIMED):
            ability = scene.current.kit.abilities[taken.ability]
            deed.thing, deed.centre = scene.item(scene.current, ability).name, None if deed.targets else taken[-2:]
            deed.targets = [scene.names[index] for index in scene.state.action.volley] or deed.targets
            deed.command = using(scene, ability, deed.targets, deed.centre)
            self._aiming = ability if taken.kind == USE and not scene.state.action.volley else None
        self.heard.append(deed)
        self.starts.append((len(self.cup.thrown), self.tally.rolls))
