"""Tells each fighter how it is played when nobody plays it."""

from affray.program.lists import bound_kits
from affray.rules.model import TACTICS
from affray.table.field.scene import Scene


def direct(scene: Scene) -> None:
    """It is done whenever a tactic is about to play, since the GM's hand can change sheets and sides."""
    for fighter in scene.roster.glance():
        fighter.tactic = TACTICS.index(scene.tactic_of(fighter))
    bind(scene)


def bind(scene: Scene) -> None:
    """Finds whom the sheets' lists and targets name."""
    if any(sheet.names_others for sheet in set(scene.sheets)):
        kits = bound_kits(scene.program, scene.sheets, scene.names)
        for fighter, sheet in zip(scene.roster.glance(), scene.sheets, strict=True):
            fighter.kit = kits[sheet]
