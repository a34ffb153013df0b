"""Reads the allies that a sheet can summon."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from affray import limits
from affray.files.node import NOTHING, Node, Vocabulary
from affray.rules.lists import Cast, checked, names_others
from affray.rules.model import Ally, Item, RuleSet, Sheet
from affray.words import fold, quote

_NOT_ITS_OWN = ("at", "holding", "initiative")  # it comes where and when its summoner is, with its first weapon


def read_allies(rules: RuleSet, usable: Sequence[Item], read: Callable[[dict[str, Node]], Sheet]) -> tuple[Ally, ...]:
    found: list[Ally] = []
    for ability, node in ((at, item.summons) for at, item in enumerate(usable) if item.summons):
        if node.pairs is None:
            raise node.expected("a sheet, such as {name: Wolf, hp: 8, rounds: 3}")
        words = [word for word in rules.sheet_keys.words if word not in (*_NOT_ITS_OWN, *rules.state_keys.values())]
        known = Vocabulary("key", dict.fromkeys([*words, "rounds"]), rules.spellings)
        given, text = node.fields(known, "name", *["hp"] * rules.needs_hp), json.dumps(node.plain())
        rounds = given.pop("rounds").whole(1) if "rounds" in given else 0
        ally = Ally(given["name"].name(), read(given), ability, rounds, given.get("tactic", NOTHING))
        count = given["count"].whole(1) if "count" in given else 1
        if len(found) + count >= limits.FIGHTERS:
            raise node.refuse(f"so many allies are past the limit of {limits.FIGHTERS:,} fighters.")
        found += [replace(ally, origin=f"{usable[ability].name} {each} {text}") for each in range(count)]
    return tuple(found)


def check_summons_nobody(name: str, usable: Iterable[Item]) -> None:
    for item in usable:
        if item.summons:
            raise item.summons.refuse(f"{quote(name)} is summoned, so it cannot summon. Take {quote(item.name)} out.")


def check_lists(rules: RuleSet, allies: Iterable[Ally], cast: Cast) -> None:
    """Unlike its summoner's, an ally's list is never written out again, so it cannot shorten a name."""
    for ally in {each.sheet: each for each in allies if names_others(each.tactic)}.values():
        if checked(rules, ally.tactic, ally.name, ally.sheet, cast) is not ally.tactic:
            raise ally.tactic.refuse(f"a name is cut short in the tactic of {quote(ally.name)}. Write it in full.")


def names_for(wanted: Sequence[str], taken: Iterable[str]) -> Iterator[str]:
    """One Wolf keeps its name. Several are numbered, from after any that the fight has."""
    stems, last = [fold(name) for name in wanted], dict[str, int]()
    for name in map(fold, taken):
        last.setdefault(name, 0)
        if numbered := re.fullmatch(r"(.+) #?([0-9]+)", name):
            last[numbered[1]] = max(last.get(numbered[1], 0), int(numbered[2]))
    for name, stem in zip(wanted, stems, strict=True):
        while stem in last or stems.count(stem) > 1:
            last[stem] = last.get(stem, 0) + 1
            if f"{stem} {last[stem]}" not in stems:
                name = f"{name} {last[stem]}"
                break
        yield name
