"""Reads a fighter's sheet."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

from affray import limits
from affray.dice.roller import Roller
from affray.files.node import NOTHING, Node, Vocabulary
from affray.rules import checks, loops
from affray.rules.answers import read_answers
from affray.rules.items import read_item
from affray.rules.model import FLANKS, POOLS, TACTICS, Item, Pool, RuleSet, Sheet, Written
from affray.rules.pronouns import read_pronouns
from affray.rules.rolled import read_rolled
from affray.rules.scopes import FighterScope, Fresh
from affray.rules.summons import check_summons_nobody, read_allies
from affray.rules.tactic import aim_of, parts_of
from affray.rules.traits import checked, read_listed
from affray.words import key, quote

# These say who a fighter is and how it enters the fight. The rest of the keys are the sheet proper.
_ENTRANCE = ("name", "count", "at", "holding")
_LEAST = {"hp": 1, "mp": 0}  # that a maximum can be


def read_pool(node: Node, least: int) -> tuple[int, int]:
    """`5/8` as what is left and the maximum. A single number is both."""
    halves = node.word("a number, or now/maximum").split("/")
    if len(halves) > 2 or not all(re.fullmatch(r"\s*[+-]?[0-9]+(\.0+)?\s*", half) for half in halves):
        raise node.expected("a whole number, or now/maximum such as 5/8")
    now, most = replace(node, text=halves[0]).whole(0), replace(node, text=halves[-1]).whole(0)
    if most < least or now > most:
        raise node.expected(f"now/maximum, with a maximum of at least {max(least, now)}")
    return now, most


def read_sheet(rules: RuleSet, given: dict[str, Node], summoned: bool = False) -> Sheet:
    if "hp" in given and not rules.has_hp:
        raise given["hp"].refuse(f"{rules.name} has no HP. Take 'hp' out.")
    rolled_hp, rolled_count = read_rolled(given.get("hp", NOTHING), 1), read_rolled(given.get("count", NOTHING), 0)
    if summoned and (rolled_hp or rolled_count):
        raise given["hp" if rolled_hp else "count"].refuse("a summoned ally cannot be rolled. Give a number.")
    dice = {word: each.text for word, each in (("hp", rolled_hp), ("count", rolled_count)) if each}
    given = given | {"hp": Node(text=str(rolled_hp.usual))} if rolled_hp else given
    max_hp, max_mp = (read_pool(given[pool], least)[1] if pool in given else least for pool, least in _LEAST.items())
    gear = tuple(read_item(rules, each, is_action=False) for each in _listed(given, "gear"))
    actions = tuple(read_item(rules, each, is_action=True) for each in _listed(given, "actions"))
    listed = {key(item.name) for item in actions}
    actions += tuple(each for each in rules.actions.values() if each.for_everyone and key(each.name) not in listed)
    traits = tuple(read_listed(rules, each) for each in _listed(given, "traits"))
    if len({key(trait.name) for trait in traits}) < len(traits):
        raise given["traits"].refuse("a trait is listed twice. Keep one.")
    if sum(item.attacks or 1 for item in gear if item.follows) > limits.STRIKES:
        raise given["gear"].refuse(f"the off-hand weapons are past the limit of {limits.STRIKES} strikes in all.")
    tactic = parts_of(given.get("tactic", NOTHING))
    bounds = {"speed": (0, limits.NUMBER), "attacks": (0, limits.STRIKES)}
    entrance = (*_ENTRANCE, *rules.state_keys.values())
    source = {word: node.plain() for word, node in given.items() if word not in entrance}
    by_formula = [pool for pool in POOLS if pool not in given and rules.all_pools[pool].most]
    maxima = {pool: str(most) for pool, most in zip(POOLS, (max_hp, max_mp), strict=True) if pool not in by_formula}
    sheet = Sheet(
        source | {pool: most for pool, most in maxima.items() if pool != "hp" or rules.has_hp} | dice,
        max_hp,
        max_mp,
        {
            name: given[name].whole(*bounds.get(name, ())) if name in given else stat.default
            for name, stat in rules.stats.items()
        },
        (*gear, *(each for each in actions if not each.kind)),
        traits,
        _usable(rules, tuple(each for each in actions if each.kind), gear),
        given["initiative"].whole() if "initiative" in given else None,
        "" if tactic.name.empty else tactic.name.choice(Vocabulary("tactic", TACTICS)),
        aim_of(tactic.target),
        "" if tactic.flank.empty else tactic.flank.choice(Vocabulary("way to flank", FLANKS)),
        tuple(line.word() for line in tactic.lines),
        "hidden" in given and given["hidden"].flag(),
        given["notes"].word("text") if "notes" in given else "",
        {
            name: tuple(each.choice(Vocabulary(of, rules.words[of])) for each in _listed(given, name))
            for name, of in rules.lists.items()
        },
        {name: _given_pool(rules.all_pools[name], given[name]) for name in rules.pools_of("") if name in given},
        returns="returns" in given and "returns" in rules.further_keys and given["returns"].flag(),
        pronouns=read_pronouns(given.get("pronouns", NOTHING)) if "pronouns" in rules.further_keys else None,
        rolled_hp=rolled_hp,
        rolled_count=rolled_count,
    )
    for pool in by_formula:
        most: dict[str, Any] = {f"max_{pool}": max(_LEAST[pool], fixed(rules, sheet, rules.all_pools[pool].most))}
        sheet = replace(sheet, **most)
    if sheet.triggers or any(item.followed_by for item in sheet.usable):
        _check_own_rules(rules, sheet, given.get("gear") or given.get("actions", NOTHING))
    if "answers" in given and "answers" in rules.further_keys:
        sheet = replace(sheet, answers=read_answers(rules, sheet, given["answers"]))
    if summoned:
        check_summons_nobody(given["name"].name(), sheet.usable)
    elif allies := read_allies(rules, sheet.usable, partial(read_sheet, rules, summoned=True)):
        sheet = replace(sheet, allies=allies)
    return checked(rules, sheet, given.get("traits", NOTHING))


def fixed(rules: RuleSet, sheet: Sheet, written: Written | None, using: Item | None = None) -> int:
    """A formula that is worked out once, for a fighter to whom nothing has happened."""
    scope = FighterScope(rules, sheet, Fresh(sheet), using)
    return Roller().roll(scope.meaning("", written), scope).value if written else 0


def _given_pool(pool: Pool, node: Node) -> tuple[int, int | None]:
    """Of one that does not start full, a single number is only the start."""
    now, most = read_pool(node, 0)
    return now, most if "/" in node.word() or not pool.start else None


def _check_own_rules(rules: RuleSet, sheet: Sheet, listed: Node) -> None:
    checks.check_triggers(rules, sheet.triggers)
    loops.check(rules, [*sheet.traits, *sheet.gear, *sheet.usable])
    attacks = [item.name for item in sheet.usable if item.is_attack and item.targets == 1 and item.area is None]
    for name in (name for item in sheet.usable for name in item.followed_by):
        replace(listed, text=name).choice(Vocabulary("attack on this sheet, after 'followed by',", attacks))


def read_holding(sheet: Sheet, node: Node) -> int:
    """Which of the usable things is in hand: by default the first weapon."""
    weapons = {item.name: number for number, item in reversed(list(enumerate(sheet.usable))) if item.is_weapon}
    if node.empty:
        return min(weapons.values())
    others = {other: item.name for item in sheet.usable if item.is_weapon for other in item.also}
    choices = Vocabulary("weapon on this sheet", [*reversed(weapons), "nothing"], others | {"none": "nothing"})
    return weapons.get(node.choice(choices), len(sheet.usable) - 1)


def _listed(given: dict[str, Node], word: str) -> list[Node]:
    entries = given.get(word, NOTHING).each()
    if len(entries) > limits.ENTRIES:
        raise given[word].refuse(f"{quote(word)} is past the limit of {limits.ENTRIES} entries.")
    return entries


def _usable(rules: RuleSet, actions: tuple[Item, ...], gear: tuple[Item, ...]) -> tuple[Item, ...]:
    """Actions and such gear as potions, then weapons with the off hand last, then fists."""
    carried = (item for item in gear if item.kind)
    ordered = [*actions, *sorted(carried, key=lambda item: (item.is_weapon, bool(item.follows)))]
    seen: Counter[str] = Counter()
    usable = []
    for item in (rules.fists, *ordered):
        seen[key(item.name)] += 1
        copy = seen[key(item.name)]
        # A second thing of the same name gets a number, so that a command can tell the two apart.
        usable.append(item if copy == 1 else replace(item, name=f"{item.name} {copy}", also=()))
    return (*usable[1:], usable[0])
