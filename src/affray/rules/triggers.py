"""Reads the triggers and reactions of a rule set, and of its traits, conditions, effects, gear and results."""

import json
from collections.abc import Mapping
from dataclasses import replace

from affray.dice.parser import parse
from affray.files.node import NOTHING, Node, Vocabulary
from affray.rules import layout
from affray.rules.faults import STOP, Faults
from affray.rules.model import Adds, Boost, Item, RuleSet
from affray.rules.script import AT_ONCE, EVENTS, TARGET, THEN, Context, Step, Trigger, Who, Written
from affray.rules.steps import StepReader, change_step
from affray.words import key, quote, slip_for

_EVENTS = Vocabulary("event", EVENTS, {name[3:]: name for name in EVENTS})
_EACH = {"each turn": "at turn start", "each round": "at round start"}
_LIKE = "{on: being hit, then: damage falls by 3}"


def read_sections(rules: RuleSet, sections: Mapping[str, Node], faults: Faults) -> None:
    for name, entry in sections["triggers"].named().items():
        with faults:
            reader = StepReader(rules, faults=faults)
            if entry.get("on").empty and (key(name) in _EVENTS.spellings or _is_meant_for_an_event(name, entry)):
                trigger = _plain(reader, "", replace(entry, text=name).choice(_EVENTS), entry)
            else:
                given = _keys_of(entry, layout.TRIGGER, faults)
                trigger = _tested(_plain(reader, name, _event(given), given["then"]), given)
            rules.triggers.append(_owned(trigger))
    for name, entry in sections["reactions"].named().items():
        with faults:
            rules.triggers.append(_owned(_reaction(StepReader(rules, faults=faults), name, entry)))


def doing(
    rules: RuleSet, boost: Boost, given: Mapping[str, Node], lasting: bool = False, faults: Faults = STOP
) -> Boost:
    """The trait, or the `lasting` condition, with what these keys make it do."""
    own = {word: node for word, node in given.items() if word in layout.LASTING}
    if not own:
        return boost
    found = _of_owner(StepReader(rules, boost.name * lasting, faults), boost.name, own)
    does = json.dumps({word: node.plain() for word, node in own.items()})
    stuns, while_down = (word in own and own[word].flag() for word in ("stuns", "while down"))
    return replace(boost, does=does, stuns=stuns, while_down=while_down, triggers=found)


def saved_condition(rules: RuleSet, name: str, adds: Adds, fatal: bool, does: str) -> Boost:
    boost = Boost(name, adds, fatal, does=does)
    if name in rules.conditions and rules.conditions[name].timed.condition == boost:
        return rules.conditions[name].timed.condition
    given = Node.of(json.loads(does or "{}"), f"the effect {quote(name)}").named()
    return doing(rules, boost, given, lasting=True)


def on_item(rules: RuleSet, item: Item, given: Mapping[str, Node], faults: Faults = STOP) -> Item:
    reader, event, found = StepReader(rules, faults=faults), THEN if item.is_attack else "on using", []
    if restores := given.get("restores"):
        context, pools = Context(event, TARGET), faults.fields(table_like(restores, "{mp: 2d4}"), rules.pool_words)
        steps = tuple(change_step(context, pool, amount) for pool, amount in pools.items())
        for_target = Step("for", Context(event), whom=Who(TARGET), inside=steps)
        found.append(Trigger(item.name, event, (for_target,), said={"restores": restores.plain()}))
        names = [pool.replace(" ", "_").replace("-", "_") for pool in pools if f"max_{pool}" in rules.maxima]
        if names and not item.wanted and not item.effect and item.kind == "buff":
            low = " or ".join(f"{name} * 2 <= max_{name} and {name} < max_{name}" for name in names)
            item = replace(item, wanted=Written(parse(low), restores.where))
    found += [_plain(reader, item.name, event, given[THEN])] if THEN in given else []
    return replace(item, triggers=(*item.triggers, *found, *_of_owner(reader, item.name, given)))


def of_result(rules: RuleSet, name: str, given: Mapping[str, Node], faults: Faults) -> tuple[Trigger, ...]:
    reader = StepReader(rules, faults=faults)
    return tuple(_plain(reader, name, word, given[word]) for word in (AT_ONCE, THEN) if word in given)


def table_like(node: Node, example: str) -> Node:
    if node.pairs is None and not node.empty:
        raise node.expected(f"a table, such as {example}")
    return node


def changes(rules: RuleSet, name: str, word: str, node: Node) -> Trigger:
    """From `each turn: {hp: -1d4}`."""
    context, pools = Context(_EACH[word]), table_like(node, "{hp: -1d4}").fields(rules.pool_words)
    if "hp" in pools and not rules.has_hp:
        raise node.refuse(f"{rules.name} has no HP. Name another pool.")
    steps = tuple(change_step(context, *each) for each in pools.items())
    return Trigger(name, _EACH[word], steps, node.where, node.plain())


def _of_owner(reader: StepReader, name: str, given: Mapping[str, Node]) -> tuple[Trigger, ...]:
    found = []
    for word, node in given.items():
        with reader.faults:
            if word in EVENTS:
                found.append(_plain(reader, name, word, node))
            elif word in _EACH:
                found.append(changes(reader.rules, name, word, node))
            for reaction in table_like(node, f"{{parry: {_LIKE}}}").named().items() if word == "reactions" else ():
                with reader.faults:
                    found.append(_reaction(reader, *reaction))
    return tuple(found if reader.own_condition else map(_owned, found))


def _owned(trigger: Trigger) -> Trigger:
    """By anything but a condition."""
    if trigger.event == "on ending":
        raise replace(NOTHING, where=trigger.where).refuse("only a condition or an effect can have 'on ending'.")
    return trigger


def _plain(reader: StepReader, name: str, event: str, steps: Node) -> Trigger:
    return Trigger(name, event, reader.steps(steps, Context(event)), steps.where, steps.plain())


def _reaction(reader: StepReader, name: str, entry: Node) -> Trigger:
    """Unless it repeats, its test comes once before the offer, and so may roll dice."""
    given = _keys_of(entry, layout.REACTION, reader.faults)
    context = Context(_event(given))
    option = reader.option(name, entry, context, 0, "on")
    offer = Step("may", context, options=(option if option.repeats else replace(option, when=None),), where=entry.where)
    trigger = Trigger(name, context.event, (offer,), entry.where, given["then"].plain())
    return _tested(trigger, {} if option.repeats else given)


def _is_meant_for_an_event(name: str, entry: Node) -> bool:
    return entry.get("then").empty and (name.lower()[:3] in ("at ", "on ") or bool(slip_for(name, EVENTS)))


def _keys_of(entry: Node, shape: layout.Shape, faults: Faults) -> dict[str, Node]:
    for word, _ in table_like(entry, _LIKE).entries().values():
        if key(word.word()) in ("true", "yes"):
            raise word.refuse(
                f"write 'on' here. A program that took it for a yes has saved it as {quote(word.word())}."
            )
        if key(word.word()) in ("when", "at", "event", "trigger"):
            raise word.refuse(f"unknown key {quote(word.word())}. The event goes under 'on', and a test under 'if'.")
    return faults.fields(entry, shape.keys, "on", "then")


def _event(given: Mapping[str, Node]) -> str:
    if given["on"].text is None:
        raise given["on"].refuse("'on' takes one event. For another, write a second entry with a name of its own.")
    return given["on"].choice(_EVENTS)


def _tested(trigger: Trigger, given: Mapping[str, Node]) -> Trigger:
    if "if" not in given:
        return trigger
    test = Written(given["if"].formula(), given["if"].where, given["if"].word())
    step = Step("if", Context(trigger.event), amounts=(test,), inside=trigger.steps, where=test.where)
    return replace(trigger, steps=(step,), said={f"if {test.text}": trigger.said})
