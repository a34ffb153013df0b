"""Tells each fighter how it is played when nobody plays it."""

from affray.rules.model import TACTICS
from affray.table.field.scene import Scene


def direct(scene: Scene) -> None:
    """It is done whenever a tactic is about to play, since the GM's hand can change sheets and sides."""
    for fighter in scene.roster.glance():
        fighter.tactic = TACTICS.index(scene.tactic_of(fighter))
