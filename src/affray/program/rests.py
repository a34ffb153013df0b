"""Compiles what a rest gives, for a day's odds."""

from fractions import Fraction
from math import lcm

from affray.dice.formula import Apply, Formula, If, Name, Number, Sum
from affray.engine.arrivals import Gain
from affray.engine.parts import NOBODY, UNLIMITED, Term
from affray.program import pools
from affray.program.formulas import Compiler
from affray.refusal import Refused
from affray.rules.model import NIGHT, Sheet, Written
from affray.rules.scopes import FighterScope

_HOURS = ("hours",)


def gains(compiler: Compiler, sheet: Sheet, hours: Fraction) -> list[Gain]:
    rules, found = compiler.rules, []
    for pool, written in rules.rests.get("rest", {}).items() if hours else ():
        amount = _compiled(compiler, sheet, written, hours)
        if pool == rules.drained:
            found.append(Gain(pools.DRAINED, amount, sheet.stats[pool]))
        elif pool != "hp" or rules.has_hp:
            found.append(Gain(pools.index_of(rules, pool), amount, NOBODY))
    daily = (pool for at, pool in pools.of_uses(rules, sheet).items() if sheet.usable[at].daily and hours >= NIGHT)
    return found + [Gain(pool, compiler.terms.number(UNLIMITED), NOBODY) for pool in daily]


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
