"""A player's sheet, with what each thing does and costs put into words."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from affray.engine.state import Clock, Fighter
from affray.files.node import Plain
from affray.rules.answers import ASK
from affray.rules.model import BUFF, HEAL, PENALTY, Adds, Boost, Item, RuleSet, Sheet, Timed
from affray.rules.script import THEN, Trigger, every_step, steps_of
from affray.table.field.scene import Scene
from affray.table.field.telling import price, priced
from affray.table.sight import sheet_seen
from affray.words import key, listing, plural

Told = dict[str, Any]

_KINDS = {HEAL: "a heal", BUFF: "a buff", PENALTY: "a penalty"}
_EVENTS = {THEN: "when it lands", "on using": "when it is used"}


def sheet_in_words(scene: Scene, number: int) -> Told:
    """Each part is a list of entries with a `name`, a short `note` and the sentences of what it `does`.

    It spoils the scene.
    """
    seen, rules = sheet_seen(scene, number), scene.rules
    fighter, sheet = scene.state.fighters[number], scene.sheets[number]
    views = {view["name"]: view for view in (seen["fists"], *seen["gear"], *seen["actions"]) if view["kind"]}
    items = [*sheet.usable[:-1], *(item for item in sheet.gear if not item.kind), sheet.usable[-1]]

    def told(item: Item) -> Told:
        note = _note(rules, item, views[item.name], item.name == seen["holding"]) if item.kind else ""
        return _entry(item.name, note, _item(rules, item))

    usual = {each.name: each for each in rules.triggers if _is_reaction(each)}
    return {
        "stats": [
            {"label": stat["label"], "now": stat["now"], "working": stat["working"] * (stat["now"] != stat["written"])}
            for stat in seen["stats"].values()
        ],
        "conditions": [
            _condition(scene, fighter, clock, view)
            for clock, view in zip(fighter.clocks, seen["conditions"], strict=True)
        ],
        "actions": [told(item) for item in items if item.is_action],
        "gear": [told(item) for item in items if not item.is_action],
        "traits": [
            *(_entry(trait.name, "", _boost(rules, trait)) for trait in sheet.traits),
            *(_entry(name, "", _triggers(rules, [trigger])) for name, trigger in usual.items()),
            *(_entry(name, "", [listing(words, "and")]) for name, words in seen["lists"].items() if words),
        ],
        "reactions": _reactions(rules, sheet, seen.get("reactions", [])),
    }


def _reactions(rules: RuleSet, sheet: Sheet, present: list[Told]) -> list[Told]:
    """With those that its own actions can give it, so that they can be answered beforehand."""
    written = sheet.source.get("answers")
    said = {key(name): each for name, each in written.items()} if isinstance(written, dict) else {}
    later = {
        option.name: {"name": option.name, "on": each.event, "cost": price(rules, option)}
        for each in sheet.triggers
        for step in every_step(each.steps)
        for option in step.options
    }
    return [
        each | {"on": _EVENTS.get(each["on"], each["on"]), "answer": said.get(key(name), ASK)}
        for name, each in (later | {each["name"]: each for each in present}).items()
    ]


def _entry(name: str, note: str, clauses: Iterable[str]) -> Told:
    return {"name": name, "note": note, "does": [f"{each[0].upper()}{each[1:]}." for each in clauses if each]}


def _note(rules: RuleSet, item: Item, view: Told, held: bool) -> str:
    cost, left = priced(rules, view["cost"]), view["uses_left"]
    notes = ["in hand" * held, f"costs {cost}" * bool(cost)]
    notes.append(f"{left} of {plural(item.uses, 'use')} left{' today' * item.daily}" if item.uses is not None else "")
    return ", ".join(filter(None, notes))


def _item(rules: RuleSet, item: Item) -> Iterator[str]:
    if item.kind:
        yield f"{_KINDS.get(item.kind) or f'{item.kind} attack'} {_aim(item)}"
    own = {name: each.text for name, each in item.properties.items() if each != rules.properties[name]}
    own |= {name: word for name, word in item.words.items() if word != rules.words[name][0]}
    yield ", ".join(_property(name, text) for name, text in own.items() if text not in ("", "0", "no"))
    yield _adds(rules, item.adds)
    if item.when:
        yield f"counts only if {item.when.text}"
    if item.needs:
        yield "needs " + re.sub(r"^total\(item\.(\w+)\)$", r"gear with \1", item.needs.text)
    if item.attacks and item.attacks > 1:
        yield f"strikes {item.attacks} times"
    if item.follows:
        yield f"in the off hand, it strikes after a {listing(item.follows)} weapon"
    if item.followed_by:
        yield f"followed by {listing(item.followed_by, 'and')}"
    if item.summons:
        yield f"summons {item.summons.text or item.summons.get('name').text or 'an ally'}"
    if item.effect:
        does = _inline(rules, item.effect.condition)
        yield f"gives {item.effect.condition.name}{_lasting(item.effect)}" + f" ({does})" * bool(does)
    yield from _triggers(rules, item.triggers)
    for name in dict.fromkeys(step.what for step in steps_of(item.triggers) if step.verb == "get"):
        if name in rules.conditions and (does := _inline(rules, rules.conditions[name].timed.condition)):
            yield f"{name} means: {does}"


def _property(name: str, text: str) -> str:
    name = name.replace("_", " ")
    return f"heals {text}" if name == "amount" else name if text == "yes" else f"{name} {text}"


def _aim(item: Item) -> str:
    if item.on_self:
        return "on yourself" if item.area is None else f"on all within {plural(item.area, 'square')} of you"
    reach = {None: "at any range", 1: "next to you"}.get(item.reach, f"up to {item.reach} squares away")
    if item.area is not None:
        return f"on all within {plural(item.area, 'square')} of a spot {reach}"
    return f"on {'one target' if item.targets == 1 else f'as many as {item.targets} targets'} {reach}"


def _lasting(effect: Timed) -> str:
    if not effect.lasts:
        return ""
    if effect.counts == "own_turn_starts":
        return " until the bearer's next turn" if effect.lasts == 1 else f" until {effect.lasts} of its turns begin"
    if effect.counts == "own_turn_ends":
        return f" through the bearer's next {'turn' if effect.lasts == 1 else f'{effect.lasts} turns'}"
    return f" for {plural(effect.lasts, effect.counts.removesuffix('s'))}"


def _condition(scene: Scene, fighter: Fighter, clock: Clock, view: Told) -> Told:
    boost = scene.program.boosts[clock.condition]
    if view["name"] != boost.name:  # its steps could give away the name that is kept back
        return _entry(view["name"], view["duration"], [_adds(scene.rules, boost.adds)])
    return _entry(scene.condition(fighter, clock.condition), view["duration"], _boost(scene.rules, boost))


def _boost(rules: RuleSet, boost: Boost) -> Iterator[str]:
    yield _adds(rules, boost.adds) + (f" if {boost.when.text}" if boost.when and boost.adds else "")
    if (rule := rules.conditions.get(boost.name)) and rule.timed.condition == boost:
        yield f"{_adds(rules, rule.per_level)} for each level" * bool(rule.per_level)
        yield from _boost(rules, rule.conditional) if rule.conditional else ()
        yield f"forbids anything for which {rule.forbids.text}" if rule.forbids else ""
    yield "counts only in an attack for which the GM calls it" * boost.per_attack
    yield "the bearer loses its turns" * boost.stuns
    yield "the bearer dies when it runs out" * boost.fatal
    yield from _triggers(rules, boost.triggers)


def _inline(rules: RuleSet, boost: Boost) -> str:
    return "; ".join(filter(None, _boost(rules, boost)))


def _adds(rules: RuleSet, adds: Adds) -> str:
    labels = {name: stat.label for name, stat in rules.stats.items()}
    return ", ".join(f"{labels.get(name) or name.replace('_', ' ')} {amount:+}" for name, amount in adds)


def _is_reaction(trigger: Trigger) -> bool:
    return any(option.name == trigger.name for step in every_step(trigger.steps) for option in step.options)


def _triggers(rules: RuleSet, triggers: Iterable[Trigger]) -> Iterator[str]:
    """In the sentences of the file that has them."""
    for trigger in triggers:
        when = _EVENTS.get(trigger.event, trigger.event)
        options = (each for step in every_step(trigger.steps) for each in step.options if each.name == trigger.name)
        if option := next(options, None):
            cost = price(rules, option)
            when += f", you may use {option.name}" + f" for {cost}" * bool(cost)
        yield f"{when}: {_steps(trigger.said)}"


def _steps(said: Plain) -> str:
    if isinstance(said, str):
        return " ".join(said.split())
    if isinstance(said, list):
        return "; ".join(map(_steps, said))
    under = {heading: _steps(each) for heading, each in said.items() if heading != "wanted if"}  # which is a tactic's
    return "; ".join(f"{heading} ({text})" if " " in text else f"{heading} {text}" for heading, text in under.items())
