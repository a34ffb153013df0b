"""The attacker's own part of a strike's damage: its dice and numbers, with every term of the target's left out.

Which parts are taken never hangs on a number of the target's, or that could be told from the shape of the sum.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import mul

from affray.dice.formula import DIVISIONS, GROUP, Apply, Formula, Given, If, Labelled, Lookup, Name, Sum
from affray.dice.roller import OPPOSITES
from affray.dice.working import Working, applied, summed
from affray.rules.scopes import StrikeScope
from affray.rules.script import ATTACKER
from affray.rules.strike import TOTALS
from affray.table.field.owners import named_in
from affray.words import key

ROLLED = "damage rolled"  # the label of its line
OWN_GROUPS = ("friends", "side", "casualties")
Kept = dict[tuple[str, int], Working]  # by the strike's value that a part is in, and the part's `id`


def own_damage(scope: StrikeScope, kept: Kept) -> Working | None:
    return _Sifter(scope, kept).value("damage") if "damage" in scope.rules.strike else None


class _Sifter:
    def __init__(self, scope: StrikeScope, kept: Kept) -> None:
        self._scope, self._rules, self._kept = scope, scope.rules, kept
        self._values: dict[tuple[str, ...], str] = {(key(name),): name for name in scope.rules.strike}
        attack, defense = (scope.rules.reached({name} & scope.rules.strike.keys()) for name in TOTALS)
        self._targets = defense - attack  # even a bare die in these is the target's

    def value(self, name: str) -> Working | None:
        meaning = self._scope.value(name)
        formula = meaning.formula.formula if isinstance(meaning.formula, Given) else meaning.formula
        return None if name in self._targets else self._part(formula, meaning.kept_as)

    def _part(self, formula: Formula, within: str) -> Working | None:
        if whole := self._whole(formula, within):
            return whole
        match formula:
            case Name(path) if path in self._values:
                return self.value(self._values[path])
            case Sum(terms):
                found = ((sign, (self._part if sign > 0 else self._whole)(term, within)) for sign, term in terms)
                own = [(sign, term) for sign, term in found if term]
                return summed(own) if any(sign > 0 for sign, _ in own) else None
            case If():
                return self._choice(formula, within)
            case Apply("*", operands):
                factors = [self._whole(each, within) or self._first([each], within) for each in operands]
                return _product([each for each in factors if each]) if self._first(operands, within) else None
            case Apply(operator, operands) if operator not in OPPOSITES:
                return self._first(operands[:1] if operator in DIVISIONS else operands, within)
            case Lookup(number=inner) | Labelled(whole=inner):
                return self._first([inner], within)
        return None

    def _whole(self, formula: Formula, within: str) -> Working | None:
        """As it was worked out, if it all is the attacker's."""
        found = self._worked(formula, within)
        foes = found and any(part.source == GROUP and part.label not in OWN_GROUPS for part in found.walk())
        return found if not foes and self._is_own(formula) else None

    def _first(self, formulas: Sequence[Formula], within: str) -> Working | None:
        """The first that has more than a constant of the attacker's."""
        parts = ((self._part(each, within), named_in(self._rules, [each])[0]) for each in formulas)
        return next((part for part, owners in parts if part and (part.rolled or ATTACKER in owners)), None)

    def _choice(self, choice: If, within: str) -> Working | None:
        """Where the test is of the target, only what both arms have in them."""
        test = self._worked(choice.test, within)
        if test is None:
            return None
        taken = choice.then if test.value else choice.otherwise
        if self._whole(choice.test, within):
            return self._part(taken, within)
        others = {name.path for name, _ in self._sure(choice.otherwise if test.value else choice.then, within)}
        in_both = {name.path: (name, at) for name, at in self._sure(taken, within) if name.path in others}
        for name, at in (in_both[each.path] for each, _ in self._sure(choice.then, within) if each.path in in_both):
            if part := self._first([name], at):
                return part
        # A die that is won by beating the defense is seen, as a hit is.
        die = self._whole(taken, within) if self._is_own(choice.test, known=TOTALS) else None
        return die if die and die.rolled else None

    def _sure(self, formula: Formula, within: str) -> Iterator[tuple[Name, str]]:
        """The names that it works out whatever any test says, outermost first, each with the value that it is in."""
        match formula:
            case Name(path):
                yield formula, within
                if name := self._values.get(path):
                    yield from self._sure(self._rules.strike[name].formula, self._scope.value(name).kept_as)
            case Sum(terms):
                yield from (each for sign, term in terms if sign > 0 for each in self._sure(term, within))
            case Apply(operands=operands):
                yield from (each for operand in operands for each in self._sure(operand, within))
            case If(_, then, otherwise):
                others = {name.path for name, _ in self._sure(otherwise, within)}
                yield from (each for each in self._sure(then, within) if each[0].path in others)

    def _is_own(self, formula: Formula, known: tuple[str, ...] = ()) -> bool:
        owners, reached = named_in(self._rules, [formula], known)
        return owners <= {ATTACKER} and self._targets.isdisjoint(reached)

    def _worked(self, formula: Formula, within: str) -> Working | None:
        return self._kept.get((within, id(formula)))


def _product(factors: list[Working]) -> Working:
    return applied("*", factors, reduce(mul, (each.value for each in factors))) if factors[1:] else factors[0]
