"""The GM's hand on the map."""

from dataclasses import replace

from affray.encounter.maps import Map, Square
from affray.engine.state import DOWN
from affray.files.line import Line
from affray.program.kits import ground_of
from affray.refusal import Refused
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene
from affray.words import plural


def wall(scene: Scene, line: Line, narrator: Narrator) -> None:
    plan, squares = _block(scene, line)
    for fighter in scene.state.fighters:
        if fighter.status <= DOWN and (fighter.x, fighter.y) in squares:
            raise Refused(f"{scene.name(fighter)} is at {scene.spot(fighter)}. Move them first, or wall round them.")
    _redraw(scene, narrator, plan, plan.walls | squares, "wall")


def floor(scene: Scene, line: Line, narrator: Narrator) -> None:
    plan, squares = _block(scene, line)
    _redraw(scene, narrator, plan, plan.walls - squares, "floor")


def _block(scene: Scene, line: Line) -> tuple[Map, set[Square]]:
    """One square, or all between two corners."""
    if scene.map is None:
        raise Refused("there is no map in this fight. Give the encounter a 'map' to have walls.")
    corners = [(line.number("X"), line.number("Y"))]
    if line.take("to"):
        corners.append((line.number("the second X"), line.number("the second Y")))
    for corner in corners:
        replace(scene.map, walls=frozenset()).check(corner, set())
    across, down = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
    return scene.map, {(x, y) for x in across for y in down}


def _redraw(scene: Scene, narrator: Narrator, plan: Map, walls: frozenset[Square], what: str) -> None:
    if walls == plan.walls:
        raise Refused(f"that is {what} already.")
    scene.map = replace(plan, walls=walls)
    scene.state.ground = ground_of(scene.map)
    narrator.report(type="map", text=f"The map has {plural(len(walls ^ plan.walls), 'more square')} of {what}.")
