"""Words what was played again, with another target, thing or adjustment, for `fix` to put in its place."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from affray.engine import moves
from affray.engine.choices import MOVE, Choice
from affray.engine.parts import ATTACK, NOBODY, Ability
from affray.files.line import Line
from affray.files.spelling import spoken
from affray.refusal import Refused
from affray.rules.orders import Known, Wording
from affray.rules.traits import calls
from affray.table.commands import COMMANDS, word_of
from affray.table.field.scene import Scene
from affray.table.journal.audit import TYPED_DICE
from affray.table.journal.chains import foresee, joined, let_questions_go
from affray.table.journal.deeds import Deed, kind_of
from affray.table.lookahead.choices import using, worded
from affray.table.lookahead.menu import dice_fields
from affray.table.lookahead.rehearsal import Rehearsal, Stage


@dataclass
class Amendments:
    targets: Mapping[str, str] = field(default_factory=dict)  # the new for the old
    things: Mapping[str, str] = field(default_factory=dict)
    bonuses: Mapping[int, int] = field(default_factory=dict)  # by the deed's place


class Amended:
    """`stage` gives the scene as it was before the deeds."""

    def __init__(self, stage: Stage, deeds: Sequence[Deed], wanted: Amendments) -> None:
        self._stage, self._wanted = stage, wanted
        self.parts: list[str] = []
        self.rolls: dict[int, dict[str, Any]] = {}  # the fields of each part that takes dice or an adjustment
        walked: list[Deed] = []
        for at, deed in enumerate(deeds):
            if kind_of(deed.command) == "move" and at + 1 < len(deeds):
                walked.append(deed)
                continue
            if deed.thing:
                self._action(at, deed, walked)
            else:
                self.parts += map(self._renamed, walked)
                # The pass that ended a turn is not needed if a longer way has now spent it.
                if not (deed.command == "pass" and at and self._works([]) and not self._works(["pass"])):
                    self._add(at, self._renamed(deed))
            walked = []

    def _action(self, at: int, deed: Deed, walked: list[Deed]) -> None:
        wanted, scene = self._wanted, self._scene()
        targets = [wanted.targets.get(name, name) for name in deed.targets]
        targets = targets[:1] if len(set(targets)) == 1 else targets  # one name stands for every strike
        thing, bonus = wanted.things.get(deed.thing, deed.thing), wanted.bonuses.get(at, deed.bonus)
        things = {scene.item(scene.current, each).name: each for each in scene.current.kit.abilities}
        if not (thing in things and set(targets) <= set(scene.names)):
            raise Refused("that was not there to be chosen then. Choose again, or type the command.")
        ability, command, way = things[thing], deed.command, list(map(self._renamed, walked))
        adjustable = ability.does == ATTACK and "attack" in scene.rules.strike
        retargeted = any(wanted.targets.get(old, old) != old for old in deed.targets)
        if retargeted or (thing, bonus) != (deed.thing, deed.bonus):
            clauses = [
                *_called(scene, deed.command) * (ability.does == ATTACK),
                *[f"{bonus:+}"] * bool(bonus * adjustable),
            ]
            command = " ".join([using(scene, ability, targets, deed.centre), *clauses])
            if targets:
                # A move that was only made to get in reach of the wrong target goes with it.
                astray = targets[0] != deed.targets[0] and not self._works([deed.command])
                ways = list(_ways(scene, ability, targets[0], walked, way, astray))
                way = next((each for each in ways if self._works([*each, command])), ways[-1])
        self.parts += way
        self._add(at, command, bonus if adjustable else None)

    def _add(self, at: int, command: str, bonus: int | None = None) -> None:
        bare = TYPED_DICE.sub("", command)
        rehearsal = Rehearsal(self._scene(), bare)
        with suppress(Refused):  # the correction itself will say why
            rehearsal.run()
        dice = dice_fields(rehearsal)
        if dice or bonus is not None:
            self.rolls[len(self.parts)] = {"at": at, "command": bare, "dice": dice, "bonus": bonus}
        self.parts.append(command)

    def _renamed(self, deed: Deed) -> str:
        """A command that takes one fighter and nothing else."""
        word, new = word_of(deed.command), self._wanted.targets.get(next(iter(deed.targets), ""))
        return f"{word} {spoken(new)}" if new and "TARGET" in COMMANDS[word].usage else deed.command

    def _scene(self) -> Scene:
        """As far as the parts so far can be tried."""
        scene = self._stage()
        with suppress(Refused):
            self._rehearse(scene, [])
        return scene if scene.state.turn != NOBODY else self._stage()

    def _works(self, more: list[str]) -> bool:
        with suppress(Refused):
            self._rehearse(self._stage(), more)
            return True
        return False

    def _rehearse(self, scene: Scene, more: list[str]) -> None:
        if parts := [TYPED_DICE.sub("", part) for part in (*self.parts, *more)]:
            foresee(scene, joined(parts))
            let_questions_go(scene)


def _ways(
    scene: Scene, ability: Ability, name: str, walked: list[Deed], renamed: list[str], astray: bool
) -> Iterator[list[str]]:
    """The moves that might bring a target in reach, the likeliest to have been meant first."""
    if not astray:
        yield renamed
    yield []
    if renamed != [each.command for each in walked]:
        yield renamed
    spot = moves.toward(scene.state, scene.current, scene.state.fighters[scene.number_of(name)], ability.reach)
    yield [worded(scene, Choice(MOVE, 0, NOBODY, *spot))]
    yield [f"closer {spoken(name)}"] * max(1, len(walked)) if not scene.state.moved else []


def _called(scene: Scene, command: str) -> list[str]:
    """The clauses by which an attack called conditions and traits, such as advantage."""
    sheet = scene.current.kit.sheet
    known = Known([scene.names[index] for index in scene.present()], scene.name(scene.current), sheet.usable)
    with suppress(Refused):
        wording = Wording(
            TYPED_DICE.sub("", command), scene.rules, known, "fix", calls(scene.rules, sheet, scene.sheets)
        )
        return [each for each in wording.choices()[0].deeds[0].weights if not Line(each).at_adjustment()]
    return []
