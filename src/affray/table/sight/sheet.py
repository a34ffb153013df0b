"""A fighter's sheet, as its own player may read it."""

from typing import Any

from affray.table.field.scene import Scene
from affray.table.journal.old_events import without_traces
from affray.table.sheet_view import sheet_views
from affray.table.sight.veil import Seen, Veil, veiled

_AS_THEY_ARE = (
    *("name", "side", "status", "hp", "max_hp", "mp", "max_mp", "holding", "pools"),
    *("lists", "gear", "actions", "fists", "traits"),
)


def sheet_seen(scene: Scene, fighter: int) -> Seen:
    """It has the keys of the GM's sheet, less `notes` and `tactic`. It spoils the scene, so give it a copy."""
    veil = Veil(scene, fighter)
    whole: Any = sheet_views(veiled(scene, fighter), [fighter])[scene.names[fighter]]
    seen = {word: whole[word] for word in _AS_THEY_ARE if word in whole}
    seen["stats"] = {name: _stat(veil, stat) for name, stat in whole["stats"].items()}
    for word in whole.keys() & ("conditions", "triggers", "reactions"):
        seen[word] = [each | {"name": veil.effect(each["name"], open=True)} for each in whole[word]]
    return seen


def _stat(veil: Veil, stat: Seen) -> Seen:
    return stat | without_traces({"working": stat["working"]}, veil.secret, unseen_foes=False)
