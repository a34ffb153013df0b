"""Reads the keys of a sheet that say how earlier fights have left a fighter."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from affray import limits
from affray.files.node import NOTHING, Node, Vocabulary
from affray.rules import checks, loops
from affray.rules.items import read_effect
from affray.rules.model import OF_A_CONDITION, SUMMONED, Boost, RuleSet, Sheet
from affray.rules.sheets import read_pool
from affray.rules.triggers import table_like
from affray.words import key, quote

STATUS = Vocabulary("status", ("standing", "down", "dead"))
FULL = "full"


@dataclass(frozen=True)
class Arrival:
    status: str
    conditions: tuple[tuple[Boost, int], ...]  # each with its level, if it has levels
    drained: int
    used: Mapping[int, int]  # by the number of the usable thing
    left: Mapping[str, int | None]  # of pools. None is full, at whatever its conditions make the most


def read_arrival(rules: RuleSet, sheet: Sheet, row: Mapping[str, Node], state: Mapping[str, Node]) -> Arrival:
    """`state` goes by the words of STATE_KEYS, and the `row` gives the pools that its `left` does not."""
    return Arrival(
        state["status"].choice(STATUS) if "status" in state else STATUS.words[0],
        read_conditions(rules, state.get("conditions", NOTHING)),
        state["drained"].whole(0) if "drained" in state else 0,
        read_used(sheet, state.get("used", NOTHING)),
        _as_written(rules, sheet, row) | _read_left(rules, state.get("left", NOTHING), row),
    )


def check_form(rules: RuleSet, word: str, node: Node) -> None:
    """Refuses what no sheet could have under one of STATE_KEYS."""
    match word:
        case "status":
            node.choice(STATUS)
        case "conditions":
            read_conditions(rules, node)
        case "drained":
            node.whole(0)
        case _:
            table_like(node, "{potion: 1}" if word == "used" else "{hp: 10}")


def read_conditions(rules: RuleSet, node: Node) -> tuple[tuple[Boost, int], ...]:
    if len(entries := node.each()) > limits.ENTRIES:
        raise node.refuse(f"{node.under} is past the limit of {limits.ENTRIES} entries.")
    return tuple(dict(_condition(rules, each) for each in entries).items())


def _condition(rules: RuleSet, node: Node) -> tuple[Boost, int]:
    """A name alone in a table is taken as it stands, however like a condition's it is."""
    level, known = 0, Vocabulary("condition", rules.conditions)
    if (found := re.fullmatch(r"(.+?)\s*([0-9]+)", node.text or "")) and key(found[1]) in known.spellings:
        if known.find(found[1]) in rules.pools_of(OF_A_CONDITION):
            node, level = replace(node, text=found[1]), replace(node, text=found[2]).whole(1)
        elif key(node.word()) not in known.spellings:
            raise node.refuse(f"{known.find(found[1])} has no levels. Take the number out.")
    name = node.get("name")
    if not name.empty and len(node.entries()) == 1 and key(name.name()) not in known.spellings:
        condition, lasts = Boost(name.name()), 0
    else:
        timed = read_effect(rules, node, "effect")
        condition, lasts = timed.condition, timed.lasts
    if rules.down and condition == rules.down.condition:
        raise node.refuse(f"{quote(condition.name)} comes with being down. Write: {rules.state_keys['status']}: down")
    if lasts or condition == SUMMONED:
        advice = f"Give it once the fight has begun: effect NAME {condition.name}"
        raise node.refuse(f"{quote(condition.name)} has a clock, which a sheet's conditions cannot have. {advice}")
    if condition.triggers:
        checks.check_triggers(rules, condition.triggers)
        loops.check(rules, [condition])
    return condition, level


def read_used(sheet: Sheet, node: Node) -> dict[int, int]:
    limited = {item.name: at for at, item in enumerate(sheet.usable) if item.uses is not None}
    also = {other: item.name for item in sheet.usable if item.name in limited for other in item.also}
    given = table_like(node, "{potion: 1}").fields(Vocabulary("thing with uses on this sheet,", limited, also))
    for name, count in given.items():
        if count.whole(0) > (uses := sheet.usable[limited[name]].uses or 0):
            raise count.refuse(f"{quote(name)} has only {uses:,} to use. Lower this, or raise its 'uses'.")
    return {limited[name]: count.whole() for name, count in given.items()}


def _as_written(rules: RuleSet, sheet: Sheet, row: Mapping[str, Node]) -> dict[str, int | None]:
    found: dict[str, int | None] = {name: None for name in rules.sheet_pools if not rules.all_pools[name].start}
    for name in (name for name in rules.sheet_pools if name in row and not (name == "hp" and sheet.rolled_hp)):
        now, most = sheet.pools.get(name) or read_pool(row[name], 0)
        found[name] = None if now == most else now
    return found


def _read_left(rules: RuleSet, node: Node, row: Mapping[str, Node]) -> dict[str, int | None]:
    labels = {rules.all_pools[name].label: name for name in rules.sheet_pools}
    given = table_like(node, "{hp: 10}").fields(Vocabulary("pool", rules.sheet_pools, labels))
    for name, amount in given.items():
        if name in row and "/" in row[name].word() and len(set(read_pool(row[name], 0))) > 1:
            raise amount.refuse(f"{quote(row[name].word())} already says how much {name} is left. Keep one of the two.")
    return {name: None if key(each.word("a number")) == FULL else each.whole(0) for name, each in given.items()}
