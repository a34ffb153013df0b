"""Finds divisions whose divisor can be 0, in all that a fight could ask of a rule set.

A divisor that is guarded by max(1, ...), an `if` or an earlier result passes. A sheet is taken to give 1 or more for a
stat whose default is above 0, and 0 or more for one whose default is 0.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from affray.dice.formula import (
    DIVISIONS,
    Apply,
    Dice,
    Formula,
    Group,
    Name,
    Number,
    Sum,
    walk,
)
from affray.review import usage
from affray.review.any_steps import follow_trigger
from affray.review.follower import Anyone, At, Follower, few
from affray.review.report import Report, TooLong
from affray.review.spans import Facts, Span, summed
from affray.rules.model import HEAL, Item, RuleSet, Sheet, Written
from affray.rules.scopes import Fresh, Gap, StrikeScope
from affray.words import key, listing, quote


def check(rules: RuleSet, report: Report) -> None:
    if not any(_doubtful(rules, written.formula) for written in _written(rules)):
        return
    follower = Follower()
    try:
        for item in (rules.fists, *rules.gear.values(), *rules.actions.values(), *map(_any_of, rules.kinds.values())):
            if item.kind or item is rules.fists:
                _follow(follower, rules, item)
        # What no fight reaches yet has had no guard from its callers, so it is followed last and by itself.
        reached = {where for where, _ in follower.divisors}
        fighter, strike, facts = _scopes(rules, rules.fists)
        for scope, section in ((fighter, rules.formulas), (strike, rules.strike)):
            for written in section.values():
                if written.where not in reached:
                    alone = Follower()
                    alone.value(written.formula, At(scope, facts, written.where))
                    follower.divisors |= {at: spans for at, spans in alone.divisors.items() if at[0] == written.where}
    except TooLong:
        report.warn("unchecked", "", "there are too many formulas to follow, so not every division was checked.")
    for (where, divisor), spans in follower.divisors.items():
        if all(each[:2] == (0, 0) for each in spans):
            report.fault("division", where, f"this divides by zero: {_described(divisor)} is always 0.")
        elif any(each.has_zero for each in spans):
            advice = "Guard it with max(1, ...) or an 'if'."
            report.warn("division", where, f"this can divide by zero: {_described(divisor)} can be 0. {advice}")


def _any_of(kind: Item) -> Item:
    """What a sheet might write in place: the kind with its numbers left open, as a stat's are."""
    properties = dict(kind.properties)
    for name, written in kind.properties.items():
        if isinstance(written.formula, Number) and written.formula.value >= 0:
            least = Number(min(1, written.formula.value))
            properties[name] = Written(Sum(((1, least), (1, Name(("", f"weapon.{name}"), name)))), written.where)
    return replace(kind, properties=properties)


def _scopes(rules: RuleSet, item: Item) -> tuple[Anyone, StrikeScope, Facts]:
    gear = (*rules.gear.values(), rules.fists)
    boosts = [replace(trait, per_attack=False) for trait in rules.traits.values()]
    boosts += [*rules.conditional, *(rule.timed.condition for rule in rules.conditions.values())]
    boosts += [
        each.effect.condition for each in rules.all_items() if each.effect and each.effect.condition not in boosts
    ]
    sheet = Sheet({}, 1, 0, {}, gear, tuple(boosts), (item if item.is_weapon else rules.fists,))
    sheet = replace(sheet, traits=sheet.boosts)
    hours = {"hours": Name(("", "hours"), "hours")}
    attacker = Anyone(rules, sheet, Fresh(sheet), item, extras=hours, role="attacker")
    target = Anyone(rules, sheet, Fresh(sheet), role="target")
    facts: Facts = {}
    for who, pool in product((attacker, target), rules.maxima.values()):
        [facts] = summed([(1, who.number(f"max_{pool}")), (-1, who.number(pool))]).held_to(Span(0), facts)
    return attacker, StrikeScope(rules, attacker, target, Gap(1, 1), result=rules.results[0].name), facts


def _follow(follower: Follower, rules: RuleSet, item: Item) -> None:
    """All that the engine itself asks for, of a fighter who uses this item."""
    fighter, strike, facts = _scopes(rules, item)
    asked = rules.condition_tests() + [item.properties["amount"]] * (item.kind == HEAL)
    if item.is_weapon or item is rules.fists:
        asked += [rules.formulas["initiative"], *rules.ties, *rules.rest_formulas(), *rules.deductions()]
        asked += _of_turns_and_pools(rules)
    asked += [*filter(None, (item.needs, item.wanted)), *usage.turn_cost(rules, item).values()]
    for number, written in enumerate(asked):
        follower.value(fighter.meaning("", written), At(fighter, facts), number)
    # A thing that is used has its own triggers followed with it alone.
    others = {each for other in rules.all_items() if other.kind for each in other.triggers} - {*item.triggers}
    for trigger in rules.all_triggers():
        if trigger not in others and (item.is_attack or trigger in item.triggers):
            follow_trigger(follower, trigger, strike, facts)
    if not item.is_attack:
        return

    def roll(names: tuple[str, ...], scope: StrikeScope, known: Facts) -> None:
        for name in filter(rules.strike.__contains__, names):
            follower.value(scope.value(name), At(scope, known))

    roll(("attack", "defense"), strike, facts)
    undecided = [facts]
    for result in rules.results:
        later: list[Facts] = []
        for known in undecided:
            when = strike.test(result.when) if result.when else Number(1)
            holds, fails = follower.ways(when, At(strike, known), key(result.name))
            later += fails
            for each in holds if result.hurts else ():
                roll(("damage", "drain", "fells"), replace(strike, result=result.name), each)
        undecided = few(later, facts)


def _written(rules: RuleSet) -> Iterator[Written]:
    yield from (*rules.formulas.values(), *rules.strike_formulas(), *rules.ties)
    yield from (*rules.rest_formulas(), *rules.condition_tests(), *rules.deductions())
    yield from (each for item in rules.all_items() for each in item.properties.values())
    yield from (each for item in rules.all_items() for each in (item.needs, item.wanted) if each)
    yield from (*_of_turns_and_pools(rules), *(each for cost in rules.costs.values() for each in cost.values()))
    for step in usage.all_steps(rules, ()):
        yield from step.formulas


def _of_turns_and_pools(rules: RuleSet) -> list[Written]:
    limits = [each for pool in rules.all_pools.values() for each in (pool.most, pool.start)]
    costs = [each for deed in ("move", "pass", "other") for each in rules.costs.get(deed, {}).values()]
    return list(filter(None, (*limits, *costs, rules.skipped_if)))


def _doubtful(rules: RuleSet, formula: Formula) -> bool:
    pieces = rules.walk(formula)
    divisors = [each.operands[1] for each in pieces if isinstance(each, Apply) and each.operator in DIVISIONS]
    return any(not isinstance(each, Number) or each.value == 0 for each in divisors)


def _described(divisor: Formula) -> str:
    if isinstance(divisor, Name):
        return quote(divisor.text)
    parts = [
        each.text if isinstance(each, Name) else f"d{each.faces}" if isinstance(each, Dice) else each.who
        for each in walk(divisor)
        if isinstance(each, Name | Dice | Group)
    ]
    return f"the divisor with {listing(dict.fromkeys(parts), 'and')} in it" if parts else "the divisor"
