"""How a player's own command is worded back to them."""

from affray.refusal import Refused
from affray.table.field.scene import Scene
from affray.table.sight.veil import UNSEEN, parts

IN_THE_WAY = "that did not work. Try something else, or ask the GM."  # where the cause is someone hidden


def plain_refusal(refusal: Refused) -> str:
    """One that has a place comes from a formula, and may quote a foe's numbers."""
    return "that cannot be worked out. Ask the GM." if refusal.where else str(refusal)


def names_seen(scene: Scene, fighter: int) -> list[str]:
    return [part.name or UNSEEN.lower() for part in parts(scene, fighter)]
