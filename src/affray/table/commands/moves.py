"""The moves. A turn has at most one, unless it is a budget."""

from affray.engine import choices, formulas, moves
from affray.engine.choices import ALLOWED, MOVE, Choice
from affray.engine.parts import NOBODY
from affray.engine.state import STANDING, Fighter
from affray.files.line import Line
from affray.refusal import Refused
from affray.table.commands.hindrances import moved_already
from affray.table.commands.picking import one_target
from affray.table.commands.reacting import read_dice
from affray.table.field import driving
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene
from affray.table.field.turn import has_budget


def closer(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter, target = _mover(scene), _other(scene, line, narrator)
    spot = moves.closer(scene.state, fighter, target)
    if has_budget(scene.state) and spot == (fighter.x, fighter.y):  # so that an order can always begin with it
        narrator.about(fighter, "move", "stays put, and spends nothing", target)["at"] = scene.spot(fighter)
    else:
        _go(scene, narrator, spot, target)


def away(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter, target = _mover(scene), _other(scene, line, narrator)
    _go(scene, narrator, moves.away_from(scene.state, fighter, target), target)


def move(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter = _mover(scene)
    line.take("to")
    x, y = line.number("X"), line.number("Y") if (line and line.next_word() != "dice") or scene.map else 0
    read_dice(scene, line, narrator)
    if scene.map:
        scene.map.check((x, y), taken_squares(scene, fighter))
    elif y:
        raise Refused("there is no map, so everyone stands on one line. Write: move X")
    if choices.hindrance(scene.state, choice := Choice(MOVE, 0, NOBODY, x, y)) != ALLOWED:
        start = f"{scene.name(fighter)} is at {scene.spot(fighter)} with speed {formulas.speed(scene.state, fighter)}"
        raise Refused(f"{start}, and cannot get there in one move. Choose a nearer spot, or use closer.")
    driving.take(narrator, choice)


def taken_squares(scene: Scene, but: Fighter | None = None) -> set[tuple[int, int]]:
    return {(other.x, other.y) for other in scene.state.fighters if other.status == STANDING and other is not but}


def _mover(scene: Scene) -> Fighter:
    if choices.hindrance(scene.state, Choice(MOVE, 0, NOBODY, scene.current.x, scene.current.y)) != ALLOWED:
        raise moved_already(scene)
    return scene.current


def _other(scene: Scene, line: Line, narrator: Narrator) -> Fighter:
    line.take("to", "from")
    target = one_target(scene, line)
    read_dice(scene, line, narrator)
    if target is scene.current:
        raise Refused(f"it is {scene.name(target)}'s own turn. Name someone else.")
    return target


def _go(scene: Scene, narrator: Narrator, spot: tuple[int, int], target: Fighter) -> None:
    narrator.moving_from = scene.spot(scene.current)
    driving.take(narrator, Choice(MOVE, 0, target.index, *spot))
