"""What the reader made of a sheet, with each key and word in the one spelling that the set-up page knows."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from affray.encounter.arrival import STATUS, read_used
from affray.encounter.roster_columns import key_of
from affray.files.node import Node, Plain, Vocabulary, keys
from affray.refusal import Refused
from affray.rules import layout
from affray.rules.answers import offered
from affray.rules.items import item_keys, read_boost, read_item, read_uses
from affray.rules.model import Adds, Boost, Item, RuleSet, Sheet
from affray.rules.rolled import read_rolled
from affray.rules.sheets import read_holding, read_pool, read_sheet
from affray.rules.triggers import table_like
from affray.words import key


def hp_key(rules: RuleSet) -> str:
    """Where a draft keeps HP. Under a name and a maximum of its own it is another pool, which 10 HP must not fill."""
    label = rules.all_pools["hp"].label
    return "" if not rules.has_hp else "hp" if rules.needs_hp or label == "HP" else f"hp ({label})"


def normal_sheet(rules: RuleSet, row: dict[str, Node]) -> dict[str, Any]:
    sheet, states = read_sheet(rules, row), {own: word for word, own in rules.state_keys.items()}

    def normal(word: str, node: Node) -> Any:
        match word:
            case "name":
                return node.name()
            case "hp" | "count" if read_rolled(node, 0):
                return " ".join(node.word().split())
            case "hp" | "mp":
                return "/".join(map(str, dict.fromkeys(read_pool(node, 0))))
            case _ if word in rules.sheet_pools:
                return "/".join(map(str, read_pool(node, 0)[: 1 + ("/" in node.word())]))
            case "gear" | "actions":
                return [_item(rules, each, word == "actions") for each in node.each()]
            case "traits":
                return [
                    {"name": trait.name} | _trait(trait) if rules.traits.get(trait.name) != trait else trait.name
                    for trait in sheet.traits
                ]
            case "tactic":
                said = {"name": sheet.tactic, "target": sheet.aims, "flank": sheet.flanks, "list": list(sheet.lines)}
                return {part: value for part, value in said.items() if value}
            case "holding":
                held = sheet.usable[read_holding(sheet, node)]
                return node.word() if held is rules.fists else held.name
            case "at":
                return [str(each.whole()) for each in node.each()]
            case "hidden":
                return "yes" if sheet.hidden else ""
            case _ if word in rules.lists:
                return list(sheet.lists[word])
            case _ if word in rules.stats or word in ("count", "initiative"):
                return str(node.whole())
            case "returns":
                return "yes" if sheet.returns else "no"
            case _ if word in states:
                return _state(rules, sheet, states[word], node)
            case "answers":
                return _table(node, keys(*offered([*rules.all_triggers(), *sheet.triggers])))
        return node.plain()

    return {hp_key(rules) if word == "hp" else word: normal(word, node) for word, node in row.items()}


def normal_tables(rules: RuleSet) -> dict[str, dict[str, Any]]:
    """The rule set's own kinds, gear, actions and traits, each as it would be written in place."""
    tables: dict[str, dict[str, Any]] = {"traits": {name: _trait(each) for name, each in rules.traits.items()}}
    for table, items in (("kinds", rules.kinds), ("gear", rules.gear), ("actions", rules.actions)):
        tables[table] = {}
        for name, row in Node.of(rules.source).get(table).named().items():
            given = row.fields(keys(*item_keys(rules)))
            given.pop("also", None)
            tables[table][name] = _fields(rules, items[name], given, table != "kinds")
    return tables


def foreign_stats(rules: RuleSet, others: Iterable[RuleSet], notes: str) -> dict[str, str]:
    """The columns that were kept as notes, and that other rules know. The page sets them aside for those."""
    columns = [each.partition(": ") for each in re.split("; (?=[^;]*: )", notes)]
    return {
        word: value
        for other in others
        for header, _, value in columns
        if value and (word := key_of(other, header))
        if word in other.sheet_keys.words and word not in rules.sheet_keys.words
    }


def _state(rules: RuleSet, sheet: Sheet, word: str, node: Node) -> Plain:
    match word:
        case "status":
            return node.choice(STATUS).replace(STATUS.words[0], "")
        case "conditions":
            return [each.plain() for each in node.each()]
        case "used":
            return {sheet.usable[at].name: str(count) for at, count in read_used(sheet, node).items()}
        case "left":
            return _table(table_like(node, "{hp: 10}"), rules.pool_words)
    return str(node.whole())


def _item(rules: RuleSet, node: Node, is_action: bool) -> Any:
    """A name, if it is just as the rule set lists it."""
    item = read_item(rules, node, is_action)
    given = node.fields(keys(*item_keys(rules))) if node.pairs else {}
    listed = rules.actions if is_action else rules.gear
    return _fields(rules, item, given, item.name not in listed) if len(given) > 1 else item.name


def _fields(rules: RuleSet, item: Item, given: dict[str, Node], in_full: bool) -> dict[str, Any]:
    """In full, it has its kind even where that went without saying, as a potion's does."""
    fields = {word: _value(rules, item, word, each) for word, each in given.items()}
    return fields | {"kind": item.kind} if in_full and item.kind else fields


def _value(rules: RuleSet, item: Item, word: str, node: Node) -> Any:
    match word:
        case "name" | "kind":
            return getattr(item, word)
        case "targets" if key(node.word()) == "self":
            return "self"
        case "reach" | "range" | "attacks" | "targets":
            return str(node.whole())
        case "uses":
            count, daily = read_uses(node)
            return str(count) + " a day" * daily
        case "cost":
            return {pool: str(amount) for pool, amount in item.cost.items()}
        case "adds":
            return _signed(item.adds)
        case "effect" if item.effect:
            given, adds = read_boost(rules, node, *layout.ITEM["effect"].table) if node.pairs else ({"name": node}, ())
            condition = item.effect.condition
            own = {"name": condition.name, "rounds": str(item.effect.lasts), "stuns": "yes" * condition.stuns}
            return {word: own.get(word, _further(rules, word, each)) for word, each in given.items()} | _signed(adds)
        case "offhand":
            with suppress(Refused):
                return "yes" if node.flag() else "no"
            kinds = {key(kind): kind for kind in rules.kinds}
            return ", ".join(kinds.get(key(each.word()), key(each.word())) for each in node.each())
        case _ if word in rules.words:
            return item.words[word]
        case _ if word in rules.properties:
            return " ".join(node.word().split())
    return _further(rules, word, node)


def _further(rules: RuleSet, word: str, node: Node) -> Plain:
    """What the page has no field for stays as it was written."""
    return _table(node, rules.pool_words) if word in ("restores", "each turn") else node.plain()


def _table(node: Node, known: Vocabulary) -> Plain:
    return {word: each.plain() for word, each in node.fields(known).items()}


def _trait(trait: Boost) -> dict[str, Plain]:
    return {**_signed(trait.adds), **trait.limits, **json.loads(trait.does or "{}")}


def _signed(adds: Adds) -> dict[str, str]:
    return {word: f"{amount:+}" for word, amount in adds}
