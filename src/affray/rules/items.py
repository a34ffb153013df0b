"""Reads gear and actions, from a rule file's tables or written in place on a sheet."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from affray import limits
from affray.dice.formula import YES, Number
from affray.files.node import Node, Vocabulary, keys
from affray.refusal import Refused
from affray.rules import checks, layout, triggers
from affray.rules.faults import STOP, Faults
from affray.rules.model import BUFF, HEAL, PENALTY, UNOPPOSED, Adds, Boost, Item, RuleSet, Timed, Written
from affray.rules.steps import read_cost
from affray.words import key, listing, quote, slip_for

ITEM_KEYS = ("name", *(word for word in layout.ITEM.table if word not in layout.FURTHER_ITEM_KEYS))
_FOR_THE_USABLE = {"area", "followed by", "then", "needs", "wanted if", "everyone"}
NO_AMOUNT = Written(Number(0))


def written(node: Node, faults: Faults = STOP) -> Written:
    with faults:
        return Written(node.formula(), node.where, " ".join(node.word().split()))
    return Written(YES, node.where)


def read_adds(rules: RuleSet, node: Node, faults: Faults = STOP) -> Adds:
    return tuple((name, amount.whole()) for name, amount in faults.fields(node, rules.addable).items())


def read_boost(rules: RuleSet, node: Node, *own_keys: str, faults: Faults = STOP) -> tuple[dict[str, Node], Adds]:
    """A table in which stats stand beside a few keys of its own: {name: blessed, attack: +2, rounds: 3}."""
    own = [word for word in own_keys if word in ("name", "rounds") or key(word) not in rules.addable.spellings]
    given = faults.fields(node, Vocabulary("key", [*rules.addable.words, *own], rules.spellings))
    adds = tuple((name, amount.whole()) for name, amount in given.items() if name not in own)
    return {word: each for word, each in given.items() if word in own}, adds


def read_effect(rules: RuleSet, node: Node, unnamed: str) -> Timed:
    """One of the rule set's conditions by name, a new one with what it adds, or a bare tag."""
    given, adds = read_boost(rules, node, *layout.ITEM["effect"].table) if node.text is None else ({"name": node}, ())
    if adds or given.keys() & layout.LASTING.keys():
        boost = Boost(given["name"].name() if "name" in given else unnamed, adds)
        timed = Timed(triggers.doing(rules, boost, given, lasting=True))
    elif "name" in given and not slip_for(given["name"].name(), rules.conditions):
        timed = Timed(Boost(given["name"].name()))
    elif "name" in given:
        timed = rules.conditions[given["name"].choice(Vocabulary("condition", rules.conditions))].timed
    else:
        raise node.refuse("an effect needs something to add, as in {attack: +2, rounds: 3}, or a condition's name.")
    return Timed(timed.condition, given["rounds"].whole(1)) if "rounds" in given else timed


def read_uses(node: Node) -> tuple[int, bool]:
    """How many, and whether they are a day's."""
    text = " ".join(node.word("a number, or so many a day").split())
    daily = re.fullmatch(r"(.+?) ?(?:x|times?)? ?(?:(?:/|a|per|each) ?day|daily)", text, re.IGNORECASE)
    if re.search(r"[^\W\d]|/", count := daily[1] if daily else text):
        raise node.expected("a whole number, or so many a day, as in '2 a day'")
    return replace(node, text=count).whole(0), bool(daily)


def plain(rules: RuleSet) -> Item:
    """An item with every property at its default."""
    return Item("", properties=rules.properties, words={name: words[0] for name, words in rules.words.items()})


def read_kind(rules: RuleSet, base: Item, node: Node, faults: Faults) -> Item:
    given = faults.fields(node, keys(*layout.KIND.table, *rules.properties, *rules.words))
    return _changed(rules, replace(base, melee="reach" in given), given)


def read_entry(rules: RuleSet, name: str, node: Node, is_action: bool, faults: Faults) -> Item:
    """A row of a rule file's table."""
    given = faults.fields(node, keys(*item_keys(rules)[1:]))
    return _described(rules, name, node, given, is_action, faults)


@lru_cache(maxsize=16)
def listed_names(rules: RuleSet, is_action: bool) -> Vocabulary:
    table = rules.actions if is_action else rules.gear
    return Vocabulary("action" if is_action else "gear", table, {a: n for n, i in table.items() for a in i.also})


def item_keys(rules: RuleSet) -> list[str]:
    own = [*rules.properties, *rules.words]
    return [*ITEM_KEYS, *own, *(word for word in layout.FURTHER_ITEM_KEYS if key(word) not in map(key, own))]


def read_item(rules: RuleSet, node: Node, is_action: bool) -> Item:
    """What a sheet lists: a name from the rule set's table, or an item of its own."""
    table, known = rules.actions if is_action else rules.gear, listed_names(rules, is_action)
    given = {"name": node} if node.pairs is None else node.fields(keys(*item_keys(rules)), "name")
    name = given["name"].name()
    if len(given) == 1:
        if not table:
            raise node.refuse(
                f"{quote(name)} is not known: {rules.name} has no table of {'actions' if is_action else 'gear'}. "
                f"Write it in place, as in {{name: {name}, kind: {list(rules.kinds)[-1]}, damage: 1d6}}."
            )
        return table[given["name"].choice(known)]
    if "kind" not in given and key(name) in known.spellings:
        item = _complete(_changed(rules, table[known.find(name)], given), node, given)
    else:
        item = _described(rules, name, node, given, is_action)
    checks.check_item(rules, item, given)
    return item


def _described(
    rules: RuleSet, name: str, node: Node, given: dict[str, Node], is_action: bool, faults: Faults = STOP
) -> Item:
    base = plain(rules)
    further = given.keys() - {*rules.properties, *rules.words}
    kind = given["kind"].choice(Vocabulary("kind", rules.kinds)) if "kind" in given else ""
    if "restores" in further and kind in ("", HEAL) and "amount" not in given:
        kind = BUFF
    kind = kind or BUFF * ("summons" in further)
    if kind:
        base = rules.kinds[kind]
    elif is_action and further & layout.TRIGGERS.table.keys() and not further & {"then", "on using"}:
        pass  # such as a spell that is only ever a reaction
    elif is_action or given.keys() & {"damage", "amount", *ITEM_KEYS[3:]} - {"adds", "if"} or further & _FOR_THE_USABLE:
        raise node.refuse(f"{quote(name)} needs a 'kind': {listing(reversed(rules.kinds))}.")
    return _complete(_changed(rules, replace(base, name=name, is_action=is_action), given, faults), node, given)


def _changed(rules: RuleSet, item: Item, given: dict[str, Node], faults: Faults = STOP) -> Item:
    if "reach" in given and "range" in given:
        raise given["range"].refuse("give 'reach' or 'range', not both.")
    changes: dict[str, Any] = {"properties": dict(item.properties), "words": dict(item.words)}
    for word, node in given.items():
        match word:
            case _ if word in rules.words:
                changes["words"][word] = node.choice(Vocabulary(word, rules.words[word]))
            case _ if word in rules.properties:
                changes["properties"][word] = written(node)
            case "targets" if key(node.text or "") == "self":
                changes["on_self"] = True
            case "area":
                changes[word] = node.whole(0)
            case "rolled for each":
                changes["rolled_for_each"] = node.flag()
            case "followed by":
                changes["followed_by"] = tuple(each.name() for each in node.each())
            case "needs" | "wanted if":
                changes[word.split()[0]] = written(node)
            case "summons":
                changes |= {word: node, "on_self": True}
            case "everyone":
                changes["for_everyone"] = node.flag()
            case "also":
                changes[word] = tuple(each.name() for each in node.each())
            case "reach" | "range":
                changes["reach"] = node.whole(0)
            case "offhand":
                changes["follows"] = _follows(rules, item, node)
            case "attacks" | "targets":
                changes[word] = node.whole(1, limits.STRIKES)
            case "uses":
                changes[word], changes["daily"] = read_uses(node)
            case "cost":
                changes[word] = read_cost(rules, node)
            case "effect":
                changes[word] = read_effect(rules, node, item.name)
            case "adds":
                changes[word] = read_adds(rules, node)
            case "if":
                changes["when"] = written(node)
    further = {word: node for word, node in given.items() if word not in (*rules.properties, *rules.words)}
    return triggers.on_item(rules, replace(item, **changes), further, faults)


def _follows(rules: RuleSet, item: Item, node: Node) -> tuple[str, ...]:
    kinds = [kind for kind in rules.kinds if kind not in UNOPPOSED]
    with suppress(Refused):
        return (item.kind,) * node.flag()
    named = [each.choice(Vocabulary("value for 'offhand'", ["yes", "no", "any", *kinds])) for each in node.each()]
    return tuple(kind for kind in kinds if kind in named or "any" in named or ("yes" in named and kind == item.kind))


def _complete(item: Item, node: Node, given: dict[str, Node]) -> Item:
    """Refuses an item that lacks what its kind needs, or has a key that it would ignore."""
    if item.kind == HEAL and item.properties["amount"] is NO_AMOUNT:
        raise node.refuse(f"{quote(item.name)} is a heal, so it needs an 'amount'.")
    if item.kind in (BUFF, PENALTY) and not (item.effect or item.triggers or item.summons):
        raise node.refuse(f"{quote(item.name)} needs an 'effect', such as {{attack: +2, rounds: 3}}.")
    if item.summons and (item.kind != BUFF or item.targets > 1 or item.area is not None):
        raise node.refuse(
            f"{quote(item.name)} summons, so it is a buff on oneself. Take out any other kind or targets."
        )
    if item.area is not None and (item.targets > 1 or (item.attacks or 1) > 1 or item.follows or item.followed_by):
        raise node.refuse(f"{quote(item.name)} has an 'area', so it strikes once, at one spot. Take out the rest.")
    if item.on_self and item.is_attack and item.area is None:
        raise node.refuse(f"{quote(item.name)} is an attack, so it needs an 'area' to be used on oneself.")
    if item.followed_by and not (item.is_attack and item.targets == 1):
        raise node.refuse(f"'followed by' would do nothing on {quote(item.name)}: it is for an attack with one target.")
    meant_for = {
        "amount": (item.kind == HEAL, "a heal; an attack has 'damage'"),
        "damage": (item.is_attack, "an attack"),
        "attacks": (item.is_attack and item.targets == 1, "an attack with one target"),
        "offhand": (item.is_weapon and item.targets == 1, "a weapon with one target"),
        "adds": (not item.is_action, "gear; an action has an 'effect'"),
        "if": (not item.kind or bool(item.adds) or "armor" in given, "gear that is worn, or that has 'adds'"),
        "armor": (not item.is_action, "gear; an action has an 'effect'"),
    }
    for word, (fits, what) in meant_for.items():
        if word in given and not fits:
            raise given[word].refuse(f"'{word}' would do nothing on {quote(item.name)}: it is for {what}.")
    return item
