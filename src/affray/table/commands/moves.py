"""The moves, of which a turn has at most one."""

from affray.flow import clocks, melee, space
from affray.flow.state import NOBODY, STANDING, Fighter
from affray.refusal import Refused
from affray.table.commands.aiming import check_not_over, check_reach, check_standing
from affray.table.commands.line import Line
from affray.table.commands.naming import fighter_named
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene
from affray.words import plural


def closer(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter, target = _mover(scene), _other(scene, line)
    # Whatever is in hand, a friend or the fallen is approached to be helped.
    hostile = target.side != fighter.side and target.status == STANDING
    reach = fighter.kit.abilities[fighter.holding].reach if hostile else space.ARMS_LENGTH
    _go(scene, narrator, space.toward(scene.state, fighter, target, reach), target)


def away(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter, target = _mover(scene), _other(scene, line)
    _go(scene, narrator, space.away_from(scene.state, fighter, target), target)


def move(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter, speed = _mover(scene), clocks.speed(scene.state, scene.current)
    line.take("to")
    x, y = line.number("X"), line.number("Y") if line or scene.map else 0
    if scene.map:
        scene.map.check((x, y), taken_squares(scene, fighter))
        arrives = space.search(scene.state, fighter, space.WITHIN, x, y, 0) == (x, y)
    elif y:
        raise Refused("there is no map, so everyone stands on one line. Write: move X")
    else:
        arrives = abs(x - fighter.x) <= speed
    if not arrives:
        start = f"{scene.name(fighter)} is at {scene.spot(fighter)} with speed {speed}"
        raise Refused(f"{start}, and cannot get there in one move. Choose a nearer spot, or use closer.")
    space.move(scene.state, fighter, x, y, NOBODY)


def flank(scene: Scene, line: Line, narrator: Narrator) -> None:
    if not scene.state.on_flanking:
        raise Refused(f"{scene.rules.name} has no flanking. The moves are closer, away and move.")
    check_not_over(scene)
    fighter, target = _mover(scene), _other(scene, line)
    check_standing(scene, target)
    if target.side == fighter.side:
        raise Refused(f"{scene.name(target)} is a friend. Only a foe can be flanked.")
    check_reach(scene, target, space.melee_reach(fighter), "flanking")
    if not melee.has_flanking_help(scene.state, fighter, target):
        where = ", from the far side" if scene.map else ""
        raise Refused(f"flanking needs an ally: a standing friend with {scene.name(target)} in melee reach{where}.")
    narrator.about(fighter, "flank", f"flanks {scene.name(target)}", target)
    melee.flank(scene.state, target)


def taken_squares(scene: Scene, but: Fighter | None = None) -> set[tuple[int, int]]:
    return {(other.x, other.y) for other in scene.state.fighters if other.status == STANDING and other is not but}


def _mover(scene: Scene) -> Fighter:
    if scene.state.moved:
        raise Refused(f"{scene.name(scene.current)} has already moved this turn. Take an action, or pass.")
    return scene.current


def _other(scene: Scene, line: Line) -> Fighter:
    line.take("to", "from")
    target = fighter_named(scene, line)
    if target is scene.current:
        raise Refused(f"it is {scene.name(target)}'s own turn. Name someone else.")
    return target


def _go(scene: Scene, narrator: Narrator, spot: tuple[int, int], target: Fighter) -> None:
    fighter = scene.current
    stays = spot == (fighter.x, fighter.y)
    space.move(scene.state, fighter, *spot, target.index)
    event = narrator.events[-1]
    went = f"{scene.name(fighter)} stays put" if stays else event["text"].removesuffix(".")
    event["text"] = f"{went}, {plural(space.distance(fighter, target), 'square')} from {scene.name(target)}."
