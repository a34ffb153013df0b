"""A fighter's whole sheet, as plain data. It is the GM's alone."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NotRequired, TypedDict

from affray.dice.formula import Formula, Number
from affray.dice.roller import Roller
from affray.engine import formulas
from affray.engine.choices import ALLOWED, unready
from affray.engine.state import Fighter
from affray.files.node import Node, Plain
from affray.program import pools
from affray.program.stances import count_pressing
from affray.refusal import Refused
from affray.rules.model import Boost, Item, RuleSet, Sheet
from affray.rules.script import every_step
from affray.table.field.gauges import PoolView, own_pools
from affray.table.field.narrator import lasting
from affray.table.field.scene import STATUSES, Scene
from affray.table.field.telling import price
from affray.words import key


class SheetView(TypedDict):
    name: str
    side: str
    status: str
    hp: int
    max_hp: int
    mp: int
    max_mp: int
    holding: str | None
    stats: dict[str, dict[str, Any]]
    lists: dict[str, list[str]]
    gear: list[dict[str, Any]]
    actions: list[dict[str, Any]]
    fists: dict[str, Any]
    traits: list[dict[str, Any]]
    conditions: list[dict[str, Any]]
    tactic: dict[str, Any]
    notes: str
    # These are left out where the fighter has none.
    pools: NotRequired[dict[str, PoolView]]
    triggers: NotRequired[list[dict[str, str]]]
    reactions: NotRequired[list[dict[str, str]]]


def sheet_views(scene: Scene, numbers: Iterable[int]) -> dict[str, SheetView]:
    pressing = count_pressing(scene.program, scene.state, scene.roster.glance())
    return {scene.names[each]: _sheet(scene, scene.state.fighters[each], pressing[each]) for each in numbers}


def _sheet(scene: Scene, fighter: Fighter, engaged_by: int) -> SheetView:
    sheet, boosts = scene.sheets[fighter.index], scene.program.boosts
    usable = [
        _item(scene, sheet, item)
        | {"uses_left": scene.uses_left(fighter, ability), "ready": unready(scene.state, fighter, ability) == ALLOWED}
        for item, ability in zip(sheet.usable, fighter.kit.abilities, strict=True)
    ]
    carried = list(zip(sheet.usable[:-1], usable, strict=False))
    view: SheetView = {
        "name": scene.name(fighter),
        "side": scene.sides[fighter.side],
        "status": STATUSES[fighter.status],
        "hp": fighter.hp,
        "max_hp": fighter.max_hp,
        "mp": scene.pool(fighter, "mp")[0],
        "max_mp": scene.pool(fighter, "mp")[1],
        "holding": sheet.usable[fighter.holding].name if fighter.holding < len(carried) else None,
        "stats": {name: _stat(scene, fighter, name, engaged_by) for name in scene.rules.stats},
        "lists": {name: list(words) for name, words in sheet.lists.items()},
        "gear": [view for item, view in carried if not item.is_action]
        + [_item(scene, sheet, item) | {"uses_left": None, "ready": False} for item in sheet.gear if not item.kind],
        "actions": [view for item, view in carried if item.is_action],
        "fists": usable[-1],
        "traits": [{"name": each.name, "adds": dict(each.adds)} | each.limits for each in sheet.traits],
        "conditions": [
            {"name": boost.name, "adds": dict(boost.adds), "duration": lasting(scene, fighter, clock)}
            for clock in fighter.clocks
            for boost in [boosts[clock.condition]]
        ],
        "tactic": {
            "name": scene.tactic_of(fighter),
            "target": sheet.aims or None,
            "flank": sheet.flanks or None,
            "list": list(sheet.lines),
        },
        "notes": sheet.notes,
    }
    triggers, reactions = _triggers(scene, fighter)
    more: Any = {"pools": own_pools(scene, fighter), "triggers": triggers, "reactions": reactions}
    view.update({name: each for name, each in more.items() if each})  # type: ignore[typeddict-item]
    return view


def _triggers(scene: Scene, fighter: Fighter) -> tuple[list[dict[str, str]], list[dict[str, str]]]:
    """Those of its traits, things and conditions. Then what it can be asked about, which the rule set adds to."""
    sheet, answers = scene.sheets[fighter.index], scene.sheets[fighter.index].source.get("answers")
    said = {key(name): str(each) for name, each in answers.items()} if isinstance(answers, dict) else {}
    owners: list[Boost | Item] = [*sheet.traits, *sheet.gear, *sheet.usable]
    owners += [scene.program.boosts[clock.condition] for clock in fighter.clocks]
    own = list(dict.fromkeys(each for owner in owners for each in owner.triggers))
    # A standing answer may be for a reaction that it does not have just now.
    reactions = {
        option.name: {
            "name": option.name,
            "on": each.event,
            "cost": price(scene.rules, option),
            "answer": said.get(key(option.name), "ask"),
        }
        for each in (*scene.rules.all_triggers(), *own)
        for step in every_step(each.steps)
        for option in step.options
        if each in own or each in scene.rules.triggers or key(option.name) in said
    }
    return [{"name": each.name, "on": each.event} for each in own if each.name not in reactions], [*reactions.values()]


def _stat(scene: Scene, fighter: Fighter, name: str, engaged_by: int) -> dict[str, Any]:
    state, scope = scene.state, scene.scope(fighter, engaged_by)
    view = {"label": scene.rules.stats[name].label, "written": scene.sheets[fighter.index].stats[name]}
    try:
        found = Roller().roll(scope.value(name), scope)
        now = found.value
        if name == "speed":
            now = formulas.speed(state, fighter)
        elif name == "attacks":
            now = formulas.attacks(state, fighter, fighter.kit.abilities[fighter.holding])
    except Refused as refusal:  # such as a division by 0, which should not keep the rest from being shown
        return view | {"now": None, "working": str(refusal)}
    return view | {"now": now, "working": str(found)}


def _item(scene: Scene, sheet: Sheet, item: Item) -> dict[str, Any]:
    texts, effect = _texts(scene.rules, sheet), item.effect
    numbers = {
        name: each.formula.value if isinstance(each.formula, Number) else texts[each.formula]
        for name, each in item.properties.items()
    }
    return (
        {
            "name": item.name,
            "kind": item.kind or None,
            "properties": numbers | dict(item.words),
            "reach": item.reach,
            "targets": item.targets,
            "attacks": item.attacks,
            "offhand": list(item.follows),
            "cost": dict(item.cost) | (pools.price_of(scene.rules, sheet, item) if item.kind else {}),
            "uses": item.uses,
            "adds": dict(item.adds),
            "effect": effect
            and {
                "name": effect.condition.name,
                "adds": dict(effect.condition.adds),
                "lasts": effect.lasts or None,
                "counts": effect.counts,
            },
        }
        | ({"daily": True} if item.daily else {})
        | ({"if": item.when.text} if item.when else {})
        | ({"area": item.area} if item.area is not None else {})
        | ({"self": True} if item.on_self else {})
    )


@lru_cache(maxsize=64)
def _texts(rules: RuleSet, sheet: Sheet | None) -> dict[Formula, str]:
    """How each formula that a property has was written, in the rules or on the sheet."""
    names = set(map(key, rules.properties))

    def written(plain: Plain, under: str) -> Iterator[tuple[Formula, str]]:
        if isinstance(plain, str):
            with suppress(Refused):
                yield from [(Node(text=plain).formula(), " ".join(plain.split()))] if key(under) in names else ()
        else:
            for word, each in plain.items() if isinstance(plain, dict) else (("", each) for each in plain):
                yield from written(each, word)

    return _texts(rules, None) | dict(written(dict(sheet.source), "")) if sheet else dict(written(rules.source, ""))
