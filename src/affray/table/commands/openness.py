"""The GM's choice of how much the players see."""

from affray.encounter.openness import LEVELS, MEANINGS
from affray.files.line import Line
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene


def openness(scene: Scene, line: Line, narrator: Narrator) -> None:
    scene.openness = line.term(LEVELS)
    narrator.report(type="openness", text=MEANINGS[scene.openness], key=scene.openness)
