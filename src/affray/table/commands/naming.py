"""Finds the fighter, side or weapon that a command names."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from affray import limits
from affray.engine.parts import Ability
from affray.engine.state import DOWN, Fighter
from affray.files.line import Line
from affray.refusal import Refused
from affray.rules.orders import thing_names
from affray.table.field.scene import Scene
from affray.words import key


def fighter_named(scene: Scene, line: Line, stops: Collection[str] = ()) -> Fighter:
    scene.named.append(line.choose("fighter", ((scene.names[i], i) for i in scene.present()), stops))
    return scene.state.fighters[scene.named[-1]]


def addressee(scene: Scene, line: Line, text: str) -> tuple[Fighter, str]:
    """The fighter before the colon in this part of the line, and the text after it. A name may hold colons."""
    refusal = line.refuse("a colon must follow the name.")
    for at in reversed([at for at, mark in enumerate(text[: 2 * limits.NAME]) if mark == ":"]):
        name, named = Line(text[:at]), len(scene.named)
        name.usage = line.usage
        try:
            fighter = fighter_named(scene, name)
            name.end()
            return fighter, text[at + 1 :]
        except Refused as error:
            refusal = error
            del scene.named[named:]
    raise refusal


def fighter_or_side_named(scene: Scene, line: Line) -> int | str:
    """A fighter's number, or a side's name."""
    choices: list[tuple[str, int | str]] = [(scene.names[index], index) for index in scene.present()]
    whom = line.choose("fighter or side", [*choices, *((side, side) for side in scene.sides)])
    if isinstance(whom, int):
        scene.named.append(whom)
    return whom


def fighters_named(scene: Scene, line: Line, stops: Collection[str] = ()) -> list[Fighter]:
    """Fighters and sides, with commas between them. A side is those of it who are still in the fight."""
    found = _fighter_or_members(scene, line, stops)
    while line.take(",") | line.take("and"):
        found += _fighter_or_members(scene, line, stops)
    return [scene.state.fighters[index] for index in dict.fromkeys(found)]


def _fighter_or_members(scene: Scene, line: Line, stops: Collection[str]) -> list[int]:
    """Words that find one fighter mean that fighter, whatever the sides are called."""
    fighters: list[tuple[str, int | str]] = [(scene.names[index], index) for index in scene.present()]
    sides: list[tuple[str, int | str]] = [(side, side) for side in scene.sides]
    if words_read(line, fighters, stops) >= max(1, words_read(line, sides, stops)):
        sides = []
    whom = line.choose("fighter or side", [*fighters, *sides], stops)
    if isinstance(whom, int):
        scene.named.append(whom)
        return [whom]
    members = [each.index for each in scene.roster.glance() if scene.sides[each.side] == whom and each.status <= DOWN]
    if not members:
        raise Refused(f"nobody of {whom} is still in the fight. Name a fighter, or another side.")
    return members


def words_read(line: Line, choices: Sequence[tuple[str, object]], stops: Collection[str]) -> int:
    """How far one of these names would take the line, which is left as it is."""
    trial = Line(line.remainder())
    with suppress(Refused):
        trial.choose("name", choices, stops)
        return trial.read
    return 0


def ability_named(scene: Scene, line: Line, fighter: Fighter, stops: Collection[str]) -> Ability:
    names = thing_names(scene.sheets[fighter.index].usable)
    return fighter.kit.abilities[line.choose(f"weapon or action of {scene.name(fighter)}", names, stops, key)]
