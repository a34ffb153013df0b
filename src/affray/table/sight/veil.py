"""Who and what is kept from the players."""

from dataclasses import replace
from typing import Any, NamedTuple

from affray.encounter.maps import Map
from affray.encounter.openness import OPEN, SECRET
from affray.engine import indexes
from affray.engine.state import REMOVED
from affray.table.field import order
from affray.table.field.scene import Scene

Seen = dict[str, Any]

UNSEEN = "Something unseen"
UNNAMED = "an effect"
_WIDE, _VIEW = 60, 15  # of a map wider and higher than this, they see this far round the fighters


class Part(NamedTuple):
    """All that the players' view of a fighter's events depends on."""

    name: str | None  # none for the hidden
    own: bool
    openness: str = SECRET  # of its numbers

    @property
    def open(self) -> bool:
        return self.openness == OPEN


class Veil:
    def __init__(self, scene: Scene, by: int | None = None) -> None:
        self.scene, self.by, self.cast = scene, by, parts(scene, by)
        self.all_open = scene.openness == OPEN
        self.secret = _secret_effects(scene, self.cast)
        self.telling = {boost.name for boost in scene.program.boosts if boost.shows_amounts}

    def effect(self, name: str, open: bool) -> str:
        """What a condition is called, on a fighter whose numbers are open or not."""
        return UNNAMED if name in self.secret or (name in self.telling and not open) else name

    def side(self, side: str | None) -> str | None:
        known = {self.scene.sides[each.side] for each in self.scene.roster.glance() if self.cast[each.index].name}
        return side if side in known or side is None else UNSEEN.lower()


def parts(scene: Scene, by: int | None = None) -> list[Part]:
    """`by` is the number of a fighter of the players' side, whose own link sees it even while it is hidden."""
    cast = []
    for name, sheet, fighter in zip(scene.names, scene.sheets, scene.roster.glance(), strict=True):
        own = scene.sides[fighter.side] == scene.players
        hidden = sheet.hidden and not (own and fighter.index == by)
        cast.append(Part(None, False) if hidden else Part(name, own, OPEN if own else scene.openness))
    return cast


def veiled(scene: Scene, by: int | None = None) -> Scene:
    """Takes the hidden out of a copy of the scene, so that nothing tried on it can find them."""
    cast = parts(scene, by)
    scene.map = map_seen(scene, cast)
    for part, fighter in zip(cast, scene.state.fighters, strict=True):
        if part.name is None:
            order.vacate(scene, fighter)
            fighter.status = REMOVED
    indexes.rebuild(scene.state)
    return scene


def map_seen(scene: Scene, cast: list[Part]) -> Map | None:
    """The edges of open ground are laid out round everyone, the hidden too."""
    plan = scene.map
    if plan is None or min(plan.width, plan.height) <= _WIDE:
        return plan
    seen = [scene.spot(scene.state.fighters[i]) for i in scene.present() if cast[i].name]
    if not seen:
        return None
    xs, ys = zip(*seen, strict=True)
    left, top = max(plan.left, min(xs) - _VIEW), max(plan.top, min(ys) - _VIEW)
    right, bottom = min(plan.left + plan.width, max(xs) + _VIEW + 1), min(plan.top + plan.height, max(ys) + _VIEW + 1)
    view = Map(right - left, bottom - top, frozenset(), left, top)
    return replace(view, walls=frozenset(filter(view.holds, plan.walls)))


def _secret_effects(scene: Scene, cast: list[Part]) -> set[str]:
    """An effect with no name of its own goes by that of its action, which may be one that only the hidden have."""

    def named_for_actions(hidden: bool) -> set[str]:
        sheets = (sheet for sheet, part in zip(scene.sheets, cast, strict=True) if (part.name is None) == hidden)
        items = (item for sheet in sheets for item in sheet.usable)
        return {item.name for item in items if item.effect and item.effect.condition.name == item.name}

    secret = named_for_actions(hidden=True).difference(scene.rules.conditions)
    return secret and secret - named_for_actions(hidden=False)
