"""Changes one key of a fighter's sheet, in the middle of a fight."""

from affray.encounter.arrival import read_used
from affray.engine import health
from affray.engine.state import Fighter
from affray.files.node import NOTHING, Node
from affray.program import pools
from affray.rules.sheets import read_holding, read_sheet
from affray.table.field.scene import Scene


def rewrite(scene: Scene, fighter: Fighter, word: str, node: Node) -> None:
    """What it holds and has used up go by name to the new sheet."""
    rules, old = scene.rules, scene.sheets[fighter.index]
    if word == rules.state_keys["used"]:  # which is no part of the sheet
        for thing, count in read_used(old, node).items():
            fighter.pools[pools.of_uses(rules, old)[thing]] = (old.usable[thing].uses or 0) - count
        return
    given = Node.of(dict(old.source)).fields(rules.sheet_keys) | {word: node}
    sheet = read_sheet(rules, {name: value for name, value in given.items() if not value.empty})
    used = {item.name: count for item, count in zip(old.usable, pools.spent(rules, old, fighter.pools), strict=True)}
    weapons = {item.name: index for index, item in enumerate(sheet.usable) if item.is_weapon}
    held = weapons.get(old.usable[fighter.holding].name) if len(old.usable) > 1 else None
    fighter.holding = read_holding(sheet, NOTHING) if held is None else held
    fighter.pools[len(pools.names(rules)) :] = pools.uses_left(sheet, [used.get(each.name, 0) for each in sheet.usable])
    fighter.kit, scene.sheets[fighter.index] = scene.program.kit(sheet), sheet
    health.conditions_ended(scene.state, fighter)  # gear that is gone takes its bonuses along, as a condition does
    for name in (name for name in rules.sheet_pools if name != word):  # a most may be a formula of what has changed
        left, most = scene.pool(fighter, name)
        if left > most:
            health.gain(scene.state, fighter, pools.index_of(rules, name), 0)
