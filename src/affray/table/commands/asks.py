"""Commands that answer a question."""

from typing import Any

from affray.dice.formula import NoNames
from affray.dice.parser import parse
from affray.dice.roller import Roller
from affray.engine import formulas
from affray.engine.parts import NOBODY
from affray.engine.state import Fighter
from affray.files.line import Line
from affray.files.node import Plain
from affray.rules.model import LISTS
from affray.table.commands.naming import fighter_named
from affray.table.field.gauges import in_words
from affray.table.field.narrator import Narrator, lasting
from affray.table.field.scene import Scene
from affray.table.field.telling import priced
from affray.table.sheet_view import sheet_views
from affray.words import percent, plural

_ADVISED = 8


def roll(scene: Scene, line: Line, narrator: Narrator) -> None:
    """Stats in the formula are those of the fighter whose turn it is."""
    text = line.rest("the formula")
    narrator.cup.next_roll()
    rolled = Roller(narrator.cup.throw).roll(
        parse(text), scene.scope(scene.current) if scene.state.turn != NOBODY else NoNames()
    )
    narrator.report(type="roll", text=f"Rolled {rolled}.", amount=rolled.value)


def advise(scene: Scene, line: Line, narrator: Narrator) -> None:
    from affray.table.lookahead import advice  # here, because it needs the compiled engine

    most = line.number("how many choices", 1) if line else _ADVISED
    line.end()
    scene.state.listener = scene.program
    found = advice.advise(scene)
    how = "as the tactics would play on" if found[0]["margin"] else "exact, with its best play afterwards"
    narrator.report(type="note", text=f"The chance that {scene.sides[advice.advised_side(scene)]} wins ({how}):")
    for each in found[:most]:
        margin = f" +/- {100 * each['margin']:.1f}" * bool(each["margin"])
        narrator.report(type="advice", text=f"{percent(each['win']):>6}{margin}  {each['command']}", advice=each)
    if len(found) > most:
        narrator.report(type="note", text=f"For all {len(found)}: advise {len(found)}")


def sheet(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter = fighter_named(scene, line) if line or scene.state.turn == NOBODY else scene.current
    for label, text in sheet_lines(scene, fighter).items():
        narrator.report(type="note", text=f"{label}: {text}")


def sheet_lines(scene: Scene, fighter: Fighter) -> dict[str, str]:
    written, scope = scene.sheets[fighter.index], scene.scope(fighter)
    view, rules = sheet_views(scene, [fighter.index])[scene.name(fighter)], scene.rules
    pools = [f"{fighter.hp}/{fighter.max_hp} {rules.all_pools['hp'].label}"] * rules.has_hp
    pools += [f"{view['mp']}/{view['max_mp']} {rules.all_pools['mp'].label}"] * bool(view["max_mp"])
    things = [each for each in (*view["actions"], *view["gear"], view["fists"]) if each["kind"]]
    held = fighter.kit.abilities[fighter.holding]
    bounded = {"speed": formulas.speed(scene.state, fighter), "attacks": formulas.attacks(scene.state, fighter, held)}
    stats = []
    for name, stat in scene.rules.stats.items():
        found = Roller().roll(scope.value(name), scope)
        stats.append(f"{stat.label} {bounded.get(name, found.value)}" + f" ({found.text})" * bool(found.operator))
    lines = {
        scene.name(fighter): ", ".join([view["side"], view["status"], *pools]),
        "pools": ", ".join(map(in_words, view.get("pools", {}).values())),
        "at": str(scene.spot(fighter)),
        "stats": ", ".join(stats),
        "holding": written.usable[fighter.holding].name,
        **{
            word: _flowing(written.source[word])
            for word in (*LISTS, *scene.rules.lists, "notes")
            if word in written.source
        },
        "costs": "; ".join(f"{each['name']} {cost}" for each in things if (cost := priced(rules, each["cost"]))),
        "areas": "; ".join(_area(each) for each in things if "area" in each),
        "triggers": "; ".join(f"{each['name']} {_when(each['on'])}" for each in view.get("triggers", ())),
        "reactions": "; ".join(map(_reaction, view.get("reactions", ()))),
        "tactic": "; ".join(written.lines),
        "uses left": ", ".join(
            f"{scene.item(fighter, each).name} {left}" + " today" * scene.item(fighter, each).daily
            for each in fighter.kit.abilities
            if (left := scene.uses_left(fighter, each)) is not None
        ),
        "conditions": ", ".join(
            f"{scene.condition(fighter, clock.condition)} {lasting(scene, fighter, clock)}" for clock in fighter.clocks
        ),
    }
    return {label: text for label, text in lines.items() if text}


def _area(thing: dict[str, Any]) -> str:
    centre = "user" if "self" in thing else "target"
    return f"{thing['name']} takes in all within {plural(thing['area'], 'square')} of its {centre}"


def _when(event: str) -> str:
    return "when it lands" if event == "then" else event


def _reaction(view: dict[str, str]) -> str:
    answer = {"ask": "asks", "always": "always", "never": "never"}.get(view["answer"], f"only if {view['answer']}")
    return f"{view['name']} {_when(view['on'])}" + f", for {view['cost']}" * bool(view["cost"]) + f" ({answer})"


def _flowing(plain: Plain) -> str:
    if isinstance(plain, dict):
        return "{" + ", ".join(f"{name}: {_flowing(value)}" for name, value in plain.items()) + "}"
    return " ".join(plain.split()) if isinstance(plain, str) else ", ".join(map(_flowing, plain))
