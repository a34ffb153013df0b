"""Compiles what a rest gives, for a day's odds."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from math import lcm

from affray.dice.formula import Apply, Formula, If, Name, Number, Sum
from affray.engine.arrivals import Gain
from affray.engine.parts import DICE, KEPT, NOBODY, UNLIMITED, Term
from affray.program import pools
from affray.program.formulas import Compiler
from affray.program.terms import Terms, within
from affray.refusal import Refused
from affray.rules.model import AGES, DAILY, NIGHT, Sheet, Written
from affray.rules.scopes import FighterScope

_HOURS = ("hours",)


def gains(compiler: Compiler, sheet: Sheet, hours: Fraction, earlier: Mapping[str, Fraction]) -> list[Gain]:
    """It adds to the `earlier` hours, which go by pool."""
    rules, found = compiler.rules, []
    for pool, written in rules.rests.get("rest", {}).items() if hours else ():
        amount = _further(compiler.terms, partial(_compiled, compiler, sheet, written), hours, earlier.get(pool))
        if pool == rules.drained:
            found.append(Gain(pools.DRAINED, amount, sheet.stats[pool]))
        elif pool != "hp" or rules.has_hp:
            found.append(Gain(pools.index_of(rules, pool), amount, NOBODY))
    is_night = hours + earlier.get(DAILY, 0) >= NIGHT
    daily = (pool for at, pool in pools.of_uses(rules, sheet).items() if sheet.usable[at].daily and is_night)
    return found + [Gain(pool, compiler.terms.number(UNLIMITED), NOBODY) for pool in daily]


def _further(terms: Terms, given: Callable[[Fraction], Term], hours: Fraction, before: Fraction | None) -> Term:
    """Dice that an earlier rest has rolled are not known here, so a rest that has any is counted afresh."""
    alone = given(hours)
    if not before or any(each.operator in (DICE, KEPT) for each in within([alone])):
        return alone
    more = terms.sum([(1, given(before + hours)), (-1, terms.apply("max", terms.zero, given(before)))])
    return terms.choice(terms.apply("=", given(before), given(before + AGES)), lambda: alone, lambda: more)


def _compiled(compiler: Compiler, sheet: Sheet, written: Written, hours: Fraction) -> Term:
    formula, over = _as_fraction(written.formula, hours)
    whole = Written(Apply("down", (formula, Number(over))) if over > 1 else formula, written.where)

    def compiled(scope: FighterScope) -> Term:
        scope.extras = {"hours": Number(int(hours))} if hours.denominator == 1 else {}
        return compiler.compile(scope.meaning("", whole), scope)

    try:
        return compiler.holding(sheet, whole, compiled)
    except Refused as refusal:
        if hours.denominator == 1:
            raise
        raise Refused("odds cannot work this out for part of an hour. Rest for whole hours.", refusal.where) from None


def _as_fraction(formula: Formula, hours: Fraction) -> tuple[Formula, int]:
    """A formula in whole numbers and what to divide it by, since compiled formulas have no others."""
    match formula:
        case Name(path) if path == _HOURS:
            return Number(hours.numerator), hours.denominator
        case Sum(terms):
            parts, over = _over_the_same([each for _, each in terms], hours)
            return Sum(tuple((sign, part) for (sign, _), part in zip(terms, parts, strict=True))), over
        case If(test, then, otherwise):
            parts, over = _over_the_same([then, otherwise], hours)
            return If(_as_fraction(test, hours)[0], *parts), over
        case Apply(operator, operands):
            parts, over = _over_the_same(list(operands), hours)
            in_scale = over if operator in ("remainder", "abs", "min", "max") else 1
            return Apply(operator, tuple(parts)), over ** len(parts) if operator == "*" else in_scale
    return formula, 1


def _over_the_same(formulas: list[Formula], hours: Fraction) -> tuple[list[Formula], int]:
    found = [_as_fraction(each, hours) for each in formulas]
    over = lcm(*(own for _, own in found))
    return [each if own == over else Apply("*", (each, Number(over // own))) for each, own in found], over
