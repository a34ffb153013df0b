"""Compiles a rule file's formulas, through the scopes that play uses, with a sheet's constants folded in."""

from collections.abc import Callable, Container, Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, assert_never

from affray.dice.formula import (
    GROUPS,
    NO,
    OVER_GROUPS,
    Apply,
    Budget,
    Dice,
    DiceIn,
    Formula,
    Group,
    If,
    Is,
    Labelled,
    Lookup,
    Meaning,
    Name,
    Number,
    Pool,
    Reading,
    Scope,
    Sum,
    Total,
)
from affray.dice.tables import table_of, tops
from affray.engine import parts as op
from affray.engine.parts import Term
from affray.program.hands import Hands, Thrown
from affray.program.questions import Questions
from affray.program.terms import Terms
from affray.refusal import located
from affray.rules.model import Item, RuleSet, Sheet
from affray.rules.scopes import FighterScope, Fresh
from affray.words import key


class Listed(NamedTuple):
    """Whether a fighter has this word in that list of its sheet."""

    word: str
    among: Name


@dataclass(frozen=True, slots=True)
class Live(Number):
    """A number that only the fight can give."""

    term: Term


def marker(condition: str) -> str:
    """The stat that each condition of this name adds 1 to, which is how a formula tests for it."""
    return f"has {key(condition)}"


@dataclass
class _OpenScope(FighterScope):
    compiler: "Compiler" = field(kw_only=True)

    def written_stat(self, name: str) -> Formula:
        written = Number(self.sheet.stats[name])
        return Sum(((1, written), (-1, self.counted("drained")))) if name == self.rules.drained else written

    def added_by_conditions(self, name: str) -> list[tuple[int, Formula]]:
        return [(1, Live(0, self.compiler.terms.added(name)))] * self.compiler.can_change(name)

    def has_condition(self, name: str) -> Formula:
        count = self.added_by_conditions(marker(name))
        return Apply("!=", (count[0][1], NO)) if count else NO

    def counted(self, name: str) -> Formula:
        return Live(0, self.compiler.count(name))

    def thing(self, word: str) -> Item | None:
        self.compiler.weapons_read += word == "weapon"
        return super().thing(word)


def compiled_for(own: FighterScope, formula: Formula, scope: Scope, where: str) -> Term:
    """The answer to a question, by the compiler whose scope it is."""
    assert isinstance(own, _OpenScope)
    return own.compiler.compile(Meaning("", formula, scope, where=where), scope)


def _of_a_member(each: Formula, where: str, own: FighterScope) -> Term:
    assert isinstance(own, _OpenScope)
    return compiled_for(own, each, own.at_distance(Live(0, own.compiler.terms.make(op.DISTANCE))), where)


@dataclass
class Compiler:
    rules: RuleSet
    terms: Terms
    counts: Mapping[str, Term]  # what the names of pools and counts stand for, apart from the round
    questions: Questions
    changeable: Container[str] | None = None  # the stats that conditions can add to, where all conditions are known

    weapons_read: int = 0  # how often a formula has so far asked what is being used
    _unarmed: dict[tuple[Sheet, Hashable], Term] = field(default_factory=dict, init=False)

    def using(self, sheet: Sheet, item: Item, what: Hashable, compiled: Callable[[FighterScope], Term]) -> Term:
        """What does not hang on the item is compiled once for the whole sheet."""
        if (sheet, what) in self._unarmed:
            return self._unarmed[sheet, what]
        before, term = self.weapons_read, compiled(self.scope(sheet, item))
        if self.weapons_read == before:
            self._unarmed[sheet, what] = term
        return term

    def stat(self, sheet: Sheet, item: Item, name: str) -> Term:
        return self.using(sheet, item, name, lambda scope: self.compile(scope.value(name), scope))

    def count(self, name: str) -> Term:
        return self.counts.get(name) or self.terms.make(op.ROUND)

    def can_change(self, name: str) -> bool:
        return self.changeable is None or name in self.changeable

    def scope(self, sheet: Sheet, using: Item) -> FighterScope:
        return _OpenScope(self.rules, sheet, Fresh(sheet), using, compiler=self)

    def own(self, sheet: Sheet, name: str) -> Term:
        """A fighter's stat, whatever it has in hand."""
        return self.holding(sheet, name, lambda scope: self.compile(scope.value(name), scope))

    def holding(self, sheet: Sheet, what: Hashable, compiled: Callable[[FighterScope], Term]) -> Term:
        """One term for whichever weapon is in hand."""
        held = ((at, self.using(sheet, item, what, compiled)) for at, item in enumerate(sheet.usable) if item.is_weapon)
        *others, (_, bare_handed) = held
        whole, terms = bare_handed, self.terms
        for index, term in others:
            if term is not bare_handed:
                whole = terms.make(op.IF, terms.apply("=", terms.make(op.HOLDING), terms.number(index)), term, whole)
        return whole

    def compile(self, formula: Formula, scope: Scope) -> Term:
        return self._term(formula, scope, "", Budget(), 0)

    def _term(self, formula: Formula, scope: Scope, where: str, budget: Budget, depth: int) -> Term:
        budget.spend(depth)
        terms = self.terms

        def part(formula: Formula, scope: Scope = scope) -> Term:
            return self._term(formula, scope, where, budget, depth + 1)

        match formula:
            case Number(value):
                return formula.term if isinstance(formula, Live) else terms.number(value)
            case Name(path):
                return part(scope.lookup(path))
            case Meaning(formula=Number() as number, once=False):
                return part(number)
            case Meaning():
                with located(formula.where):
                    return self._term(formula.formula, formula.scope, formula.where or where, budget, depth + 1)
            case Sum(signed):
                return terms.sum([(sign, part(each)) for sign, each in signed], where)
            case Total(each):
                return terms.sum([(1, part(each, item)) for item in scope.gear()], where)
            case If(test, then, otherwise):
                return terms.choice(part(test), partial(part, then), partial(part, otherwise))
            case Is():
                return terms.number(formula.holds(scope))
            case Lookup(number=sought):
                table = table_of(formula, scope)
                return terms.looked_up(part(sought), tops(table), lambda place: part(table.rows[place].formula))
            case Group(how, who, each):
                asked = self.questions.ask((Group, each), partial(_of_a_member, each, where))
                return terms.make(op.GROUP, asked, index=(OVER_GROUPS.index(how) << 4) + GROUPS.index(who), where=where)
            case Pool() | Reading() | Thrown():
                return Hands(terms, part, scope, where).compile(formula)
            case DiceIn() | Labelled():
                return part(formula.opened(scope))
            case Apply(operator, operands):
                return terms.apply(operator, *map(part, operands), where=where)
            case Dice(count, faces, keep, explodes, succeed):
                flags = explodes * op.EXPLODES + bool(succeed) * op.COUNTS_SUCCESSES
                inside = part(count), terms.number(keep or succeed)
                return terms.make(op.KEPT if keep else op.DICE, *inside, index=flags, number=faces, where=where)
        assert_never(formula)
