"""Deals the GM's damage, with the drain and the fall that the rule set makes of it."""

from affray.dice.formula import Meaning
from affray.dice.roller import Roller
from affray.dice.working import Working, applied, bare, named
from affray.engine import harm
from affray.engine.parts import NOBODY
from affray.engine.state import STANDING, Fighter
from affray.rules.other_harm import other_harm
from affray.rules.step_scope import StepScope
from affray.table.field.narrator import Narrator
from affray.words import key, printable


def deal(narrator: Narrator, fighter: Fighter, damage: int) -> None:
    scene = narrator.scene
    rolled = _rolled(narrator, fighter, damage) if damage and fighter.status == STANDING else {}
    if drain := rolled.get("drain", 0):
        harm.drain(scene.state, fighter, drain)
        stat = scene.rules.drained
        narrator.changed(fighter, stat, f"has {scene.rules.stats[stat].label} {scene.stat(fighter, stat)}")
    harm.take(scene.state, fighter, damage, int(bool(rolled.get("fells"))), NOBODY, NOBODY)


def _rolled(narrator: Narrator, fighter: Fighter, damage: int) -> dict[str, int]:
    scene, cup = narrator.scene, narrator.cup
    if not (more := other_harm(scene.rules)):
        return {}

    def throw(faces: int) -> int:
        if not cup.has_begun:
            cup.next_roll()
        return cup.throw(faces)

    roller = Roller(throw, cup.explode)
    scope = StepScope(scene.rules, more.context, lambda role: scene.scope(fighter), lambda name: damage, more.values)
    rolled = {}
    for name in more.values:
        rolled[name] = roller.roll(scope.lookup((key(name),)), scope)
        label = name.replace("_", " ")
        roller.known[label] = named(label, bare(rolled[name].value))  # later mentions get its name and number alone
        if rolled[name].rolled or (name == "drain" and rolled[name].value):
            _tell(narrator, fighter, rolled[name], f"{label} ")
    if more.fells:
        rolled["fells"] = roller.roll(Meaning("", more.fells.formula, scope, where=more.fells.where), scope)
    if roller.checks:
        _tell(narrator, fighter, applied("and", roller.checks, 1))
    return {name: each.value for name, each in rolled.items()}


def _tell(narrator: Narrator, fighter: Fighter, working: Working, label: str = "") -> None:
    name = narrator.scene.name(fighter)
    headline = f"{name} {'rolls' if working.rolled else 'counts'}"
    narrator.report(
        type="check",
        text=f"{headline}: {label}{working}.",
        headline=printable(headline),
        fighter=name,
        using="",
        working={"check": f"{label}{working}"},
        working_parts={"check": working.tree()},
        owners=[fighter.index],
    )
