"""The `if` of an order, which is asked as its turn begins and before any move."""

from contextlib import suppress

from affray.dice.formula import Group, Name
from affray.dice.roller import Roller
from affray.encounter.openness import OPEN
from affray.engine import space
from affray.engine.parts import Ability
from affray.engine.state import DOWN, STANDING
from affray.refusal import Refused
from affray.rules.line_scope import LineScope, is_targets
from affray.rules.model import OF_A_CONDITION
from affray.rules.orders import Choice, Deed, Wording, thing_called
from affray.rules.targets import Target
from affray.rules.traits import calls
from affray.table.commands.picking import picked_among, usual_heal
from affray.table.commands.spelling import worded_choice
from affray.table.field.scene import Ordered, Scene
from affray.tactics.picks import IN_REACH
from affray.words import key, quote


class Test:
    """Of one choice, for the fighter whose turn it is."""

    def __init__(self, scene: Scene, choice: list[Ordered]) -> None:
        called = calls(scene.rules, scene.current.kit.sheet, scene.sheets)
        self._scene, self._wording = scene, Wording(worded_choice(scene, choice), scene.rules, None, "order", called)
        (self._choice,) = self._wording.choices()
        self._fails = Refused(f"{quote(self._choice.test_text)} does not hold.")
        side = scene.current.side
        there = (each for each in scene.roster.glance() if each.status <= (DOWN if each.side == side else STANDING))
        if self._choice.asked_of():
            self._passing = [each.index for each in there if self._holds(each.index)]
        elif not self._holds(self._nearest_foe()):
            raise self._fails

    def narrowed(self, scene: Scene, number: int, command: Ordered) -> Ordered:
        """One of its commands, with names in place of rules. It is refused if its targets do not pass."""
        if not any(deed in self._choice.asked_of() for deed in self._choice.deeds[number : number + 1]):
            return command
        deed, named = self._choice.deeds[number], [piece for piece in command if isinstance(piece, int)]
        if not self._passing or not set(named) <= set(self._passing):
            raise self._fails
        said = [target if target.rule else named.pop(0) for target in deed.targets]
        picked = picked_among(scene, said, _ability(scene, deed), IN_REACH, self._passing)
        return pieces(self._wording.in_full, deed, picked)

    def _nearest_foe(self) -> int:
        with suppress(Refused):
            return picked_among(self._scene, [Target("nearest")], None, IN_REACH, self._scene.present())[0][0]
        return self._scene.state.turn

    def _holds(self, target: int) -> bool:
        scene, other = self._scene, self._scene.state.fighters[target]
        if scene.state.turn in scene.sent and pries(scene, self._choice, other.side != scene.current.side):
            return False
        gap = space.distance(scene.current, other)
        scope = LineScope(scene.rules, scene.scope(scene.current), scene.scope(other), gap)
        return self._choice.test is None or Roller().roll(self._choice.test, scope).value != 0


def pries(scene: Scene, choice: Choice, of_a_foe: bool) -> bool:
    """Whether the test, by holding or not, would tell a player of numbers that are closed to them."""
    if choice.test is None or scene.openness == OPEN:
        return False
    rules, parts = scene.rules, list(scene.rules.walk(choice.test))
    paths = (part.path for part in parts if isinstance(part, Name) and is_targets(part.path))
    seen = {key(name) for name in rules.conditions if name not in rules.pools_of(OF_A_CONDITION)}
    closed = of_a_foe and any(path[1] not in seen for path in paths)
    return closed or any(isinstance(part, Group) for part in parts)


def _ability(scene: Scene, deed: Deed) -> Ability | None:
    fighter = scene.current
    if (index := thing_called(fighter.kit.sheet.usable, deed.thing)) is not None:
        return fighter.kit.abilities[index]
    if manoeuvre := scene.program.keys.manoeuvres.get(deed.word):
        return manoeuvre.ability
    if deed.word == "heal":
        return usual_heal(scene)
    return fighter.kit.abilities[fighter.holding] if deed.word == "attack" else None


def pieces(text: str, deed: Deed, fighters: list[list[int]]) -> Ordered:
    """A command of this text, with those fighters' numbers in place of each target that has any."""
    found: Ordered = []
    start = deed.span.start
    for span, indexes in zip(deed.spans, fighters, strict=True):
        for at, index in enumerate(indexes):
            found += [", " if at else text[start : span.start], index]
            start = span.stop
    return [*found, text[start : deed.span.stop]]
