"""What odds are wanted of: a day, an encounter before initiative, or a fight from where it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from affray.encounter.day import Day, is_day, read_day
from affray.encounter.reader import Encounter, read_encounter
from affray.encounter.tactics import Tactic, read_imposed
from affray.engine.state import UNDECIDED, Place
from affray.files.node import Node, Plain
from affray.files.python_values import read_values
from affray.files.yaml_file import read_file
from affray.program.kits import Program
from affray.refusal import Refused
from affray.rules.reader import read_rules
from affray.table.field import order
from affray.table.field.directing import direct
from affray.table.field.scene import Scene
from affray.table.fight import AnyPath, Fight
from affray.table.journal.opening import set_scene
from affray.table.journal.record import Recorder, Rows
from affray.table.journal.save import is_save
from affray.table.loading import earlier_fight, find, load
from affray.table.lookahead.days import Layout, Stage
from affray.table.party.joining import Party
from affray.table.planning.days import prepare_day
from affray.table.planning.preparing import prepare

Source = Fight | Encounter | Day | AnyPath | Mapping[Any, Any]
Carry = Fight | AnyPath | None


@dataclass(frozen=True)
class Problem:
    scene: Scene  # a copy of its own. Of a day, it is the first.
    unordered: bool  # initiative is still to be rolled
    day: Sequence[Stage] = ()

    def __post_init__(self) -> None:
        for scene in self.scenes:
            direct(scene)

    @property
    def scenes(self) -> list[Scene]:
        return [each.scene for each in self.day] or [self.scene]

    @cached_property
    def layout(self) -> Layout | None:
        return Layout(self.day) if self.day else None

    def prepared(self) -> Scene:
        """With the sensible tactic's plan, which is put off since it takes work."""
        if self.layout:
            prepare_day(self.layout)
        else:
            prepare(self.scene)
        return self.scene

    def __reduce__(self) -> tuple[Any, ...]:
        """Goes to another process as saves would hold it."""
        fights = []
        for scene in self.scenes:
            scene.roster.touched.update(range(len(scene.roster)))
            fights.append((scene.rules.source, Recorder(scene.program).changes(scene, {}, rearranged=True)))
        return _rebuilt, (fights, self.unordered, [(each.name, each.rest) for each in self.day])


def _rebuilt(fights: list[tuple[Plain, Rows]], unordered: bool, day: list[tuple[str, Fraction]]) -> Problem:
    programs = (Program(read_rules(Node.of(rules, "the fight's rules"))) for rules, _ in fights)
    scenes = [Recorder(program).restore(rows) for program, (_, rows) in zip(programs, fights, strict=True)]
    return Problem(scenes[0], unordered, [Stage(*each, scene) for each, scene in zip(day, scenes, strict=False)])


def pose(
    source: Source, options: Mapping[str, str] | None = None, tactic: Tactic = None, carry: Carry = None
) -> Problem:
    """`carry` is an earlier fight, whose party comes along."""
    source = _read(source, options)
    if isinstance(source, Fight):
        check_nothing_carried(carry)
        source.refresh()
        # A program of its own, so that no figure hangs on a condition that has come and gone.
        scene = Recorder(Program(source.scene.rules)).restore(source.history.rows)
        scene.impose(read_imposed(tactic, scene.sides))
        return Problem(scene, unordered=False)
    party = party_from(carry)

    def unopened(encounter: Encounter) -> Scene:
        scene = set_scene(party.joining(encounter) if party else encounter)
        scene.state.order[:0] = [Place(index) for index in range(len(scene.roster))]
        scene.initiatives[:0] = [[] for _ in scene.names]
        order.admit(scene, list(scene.roster))
        return scene

    if isinstance(source, Encounter):
        return Problem(unopened(source.imposing(tactic)), unordered=True)
    day = [Stage(name, rest, unopened(encounter)) for name, rest, encounter in source.imposing(tactic).stages]
    rested = party.rested() if party else source.rested
    for _, _, scene in day:
        scene.state.ending = UNDECIDED  # a rest may wake a party that comes with nobody standing
        scene.rested = {index: dict(rested[name]) for index, name in enumerate(scene.names) if name in rested}
    return Problem(day[0].scene, True, day)


def party_from(carry: Carry) -> Party | None:
    return earlier.party() if (earlier := earlier_fight(carry)) else None


def check_nothing_carried(carry: Carry) -> None:
    """Into a fight that has begun."""
    if carry is not None:
        raise Refused("a saved fight has its party already. Carry one into an encounter or a day.", "--carry")


def _read(source: Source, options: Mapping[str, str] | None) -> Fight | Encounter | Day:
    if isinstance(source, Fight | Encounter | Day):
        if options:
            raise Refused("a fight keeps the options that it began with. Give them with an encounter's path.")
        return source
    if isinstance(source, Mapping):
        file, folder = read_values(source, "encounter"), Path()
    elif is_save(path := find(source)):
        return load(path, options=options)
    else:
        file, folder = read_file(path), path.parent
    return read_day(file, folder, options) if is_day(file) else read_encounter(file, folder, options)
