"""How hurt a foe looks, which is all that the players know of its HP."""

from affray.encounter.openness import OPEN
from affray.engine import indexes
from affray.engine.parts import HP
from affray.table.field.scene import Scene

HEALTH = ("down", "near collapse", "badly hurt", "hurt", "unhurt")


def look(hp: int, most: int) -> int:
    """Its place in HEALTH."""
    return (hp > 0) + (4 * hp > most) + (2 * hp > most) + (hp == most)


def blur(scene: Scene) -> None:
    """Leaves each foe in a copy of the scene a number of HP that says only how it looks, unless its HP is open."""
    if scene.openness == OPEN:
        return
    for fighter in scene.state.fighters:
        if scene.sides[fighter.side] != scene.players:
            fighter.pools[HP] = look(fighter.hp, fighter.max_hp)
    indexes.rebuild(scene.state)
