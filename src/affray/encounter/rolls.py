"""Settles the dice that sheets have for their HP and their count."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from affray.dice.formula import Formula
from affray.encounter.entrants import Entrant
from affray.files.node import Node
from affray.rules.model import RuleSet, Sheet
from affray.rules.sheets import read_sheet
from affray.rules.targets import unnumbered

Roll = Callable[[str, Formula, int], int]  # given what it is for, the dice, and the least that they count as


def groups(sheets: Sequence[Sheet]) -> Iterator[list[int]]:
    """The places of those whose count is one roll. The first so many of them come."""
    waiting: dict[Sheet, list[int]] = {}
    for at, sheet in enumerate(sheets):
        if sheet.rolled_count:
            waiting.setdefault(sheet, []).append(at)
            if len(waiting[sheet]) == sheet.rolled_count.most:
                yield waiting.pop(sheet)


def settled(rules: RuleSet, entrants: Sequence[Entrant], roll: Roll) -> list[Entrant]:
    """Those who come, with numbers in place of dice. Each copy has its own HP."""

    @cache
    def plain(sheet: Sheet, hp: int) -> Sheet:
        source = {word: each for word, each in sheet.source.items() if word != "count"}
        source |= {"hp": str(hp)} if sheet.rolled_hp else {}
        return read_sheet(rules, Node.of(source).fields(rules.sheet_keys))

    absent = set()
    for places in groups([each.sheet for each in entrants]):
        first = entrants[places[0]]
        count = first.sheet.rolled_count
        assert count
        name = unnumbered(first.name) if len(places) > 1 else first.name
        absent.update(places[roll(f"the count of {name}", count.formula, 0) :])
    found = []
    for each in (each for at, each in enumerate(entrants) if at not in absent):
        if dice := each.sheet.rolled_hp:
            hp = roll(f"{each.name}'s {rules.all_pools['hp'].label}", dice.formula, 1)
            found.append(replace(each, sheet=plain(each.sheet, hp), hp=hp))
        else:
            found.append(replace(each, sheet=plain(each.sheet, 0)) if each.sheet.rolled_count else each)
    return found
