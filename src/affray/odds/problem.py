"""The fight whose odds are wanted: an encounter before initiative, or a fight from where it stands."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from affray.encounter.reader import Encounter, load_encounter
from affray.encounter.tactics import Tactic, read_imposed
from affray.engine.state import Place
from affray.files.node import Node, Plain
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
from affray.table.loading import encounter_of, find, load
from affray.table.planning import prepare

Source = Fight | Encounter | AnyPath | Mapping[Any, Any]


@dataclass(frozen=True)
class Problem:
    scene: Scene  # a copy of its own
    unordered: bool  # initiative is still to be rolled

    def __post_init__(self) -> None:
        direct(self.scene)

    def prepared(self) -> Scene:
        """With the sensible tactic's plan, which is put off since it takes work."""
        prepare(self.scene)
        return self.scene

    def __reduce__(self) -> tuple[Any, ...]:
        """Goes to another process as a save would hold it."""
        self.scene.roster.touched.update(range(len(self.scene.roster)))
        rows = Recorder(self.scene.program).changes(self.scene, {}, rearranged=True)
        return _rebuilt, (self.scene.rules.source, rows, self.unordered)


def _rebuilt(rules: Plain, rows: Rows, unordered: bool) -> Problem:
    return Problem(Recorder(Program(read_rules(Node.of(rules, "the fight's rules")))).restore(rows), unordered)


def pose(source: Source, options: Mapping[str, str] | None = None, tactic: Tactic = None) -> Problem:
    if isinstance(source, Mapping):
        source = encounter_of(source, options)
    elif not isinstance(source, Fight | Encounter):
        path = find(source)
        source = load(path, options=options) if is_save(path) else load_encounter(path, options)
    elif options:
        raise Refused("a fight keeps the options that it began with. Give them with an encounter's path.")
    if isinstance(source, Fight):
        source.refresh()
        # A program of its own, so that no figure hangs on a condition that has come and gone.
        scene = Recorder(Program(source.scene.rules)).restore(source.history.rows)
        scene.impose(read_imposed(tactic, scene.sides))
        return Problem(scene, unordered=False)
    scene = set_scene(source.imposing(tactic))
    scene.state.order[:0] = [Place(index) for index in range(len(scene.roster))]
    scene.initiatives[:0] = [[] for _ in scene.names]
    order.admit(scene, list(scene.roster))
    return Problem(scene, unordered=True)
