"""Finds the fighter, side or weapon that a command names."""

from collections.abc import Collection

from affray.engine.parts import Ability
from affray.engine.state import Fighter
from affray.files.line import Line
from affray.rules.orders import thing_names
from affray.table.field.scene import Scene
from affray.words import key


def fighter_named(scene: Scene, line: Line, stops: Collection[str] = ()) -> Fighter:
    scene.named.append(line.choose("fighter", ((scene.names[i], i) for i in scene.present()), stops))
    return scene.state.fighters[scene.named[-1]]


def fighter_or_side_named(scene: Scene, line: Line) -> int | str:
    """A fighter's number, or a side's name."""
    choices: list[tuple[str, int | str]] = [(scene.names[index], index) for index in scene.present()]
    whom = line.choose("fighter or side", [*choices, *((side, side) for side in scene.sides)])
    if isinstance(whom, int):
        scene.named.append(whom)
    return whom


def ability_named(scene: Scene, line: Line, fighter: Fighter, stops: Collection[str]) -> Ability:
    names = thing_names(scene.sheets[fighter.index].usable)
    return fighter.kit.abilities[line.choose(f"weapon or action of {scene.name(fighter)}", names, stops, key)]
