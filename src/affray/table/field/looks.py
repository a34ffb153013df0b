"""How hurt a foe looks, which is all that the players know of its HP."""

from affray.engine import indexes
from affray.engine.parts import HP
from affray.table.field.scene import Scene

HEALTH = ((1, "unhurt"), (1 / 2, "hurt"), (1 / 4, "badly hurt"), (0, "near collapse"))  # by the share that is left


def blur(scene: Scene) -> None:
    """Leaves each foe in a copy of the scene a number of HP that says only how it looks."""
    for fighter in scene.state.fighters:
        if scene.sides[fighter.side] != scene.players:
            share = fighter.hp / fighter.max_hp
            fighter.pools[HP] = sum(share == 1 or share > least for least, _ in HEALTH)
    indexes.rebuild(scene.state)
