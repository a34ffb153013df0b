"""Compiles strikes and heals for odds.

The strike is compiled once. Each thing that it mentions of the attacker or the target is a numbered term of that
fighter's `Role`, so the work grows with the sheets and not with their pairs.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from affray.dice.formula import Budget, DiceIn, Formula, Is, Meaning, Name, Scope
from affray.engine import parts as op
from affray.engine.dice import scramble
from affray.engine.parts import Result, Role, Strike, Term
from affray.program.formulas import Compiler, Listed
from affray.program.kits import Program
from affray.program.terms import Terms
from affray.rules.model import Item, Sheet
from affray.rules.scopes import REACTING, FighterScope, StrikeScope
from affray.rules.shared_dice import with_shared_dice
from affray.rules.strike import HARMS, TOTALS
from affray.words import key

_ROLES = {"attacker": op.OFFENCE, "weapon": op.OFFENCE, "target": op.DEFENCE}
_BETWEEN = {("distance",): op.DISTANCE, ("strikenumber",): op.STRIKE_NUMBER}
_NO_INPUTS = (op.DICE, op.KEPT, op.ONCE, op.RESULT, op.OFFENCE, op.DEFENCE)


@dataclass
class _StrikeCompiler(Compiler):
    mentions: dict[int, dict[Formula | Listed, int]] = field(default_factory=lambda: {op.OFFENCE: {}, op.DEFENCE: {}})
    named: dict[str, Term] = field(default_factory=dict)
    slots: dict[str, int] = field(default_factory=dict)  # of those

    def _term(self, formula: Formula, scope: Scope, where: str, budget: Budget, depth: int) -> Term:
        terms = self.terms
        assert isinstance(scope, StrikeScope)
        match formula:
            case Name(path) | DiceIn(Name(path)) | Is(Name(path), str()) if len(path) > 1 and path[0] in _ROLES:
                return self._mention(path[0], formula)
            case Name(path) if path in _BETWEEN:
                return terms.make(_BETWEEN[path])
            case Is(Name(("result",)), str(word)):
                number = [key(result.name) for result in self.rules.results].index(word)
                return terms.apply("=", terms.make(op.RESULT), terms.number(number))
            case Is(name, Name() as among):
                words = dict.fromkeys(map(key, scope.words(name.path)))
                tests = [(self._term(Is(name, word), scope, where, budget, depth + 1), word) for word in words]
                return terms.sum(
                    (1, terms.both(test, self._mention(among.path[0], Listed(word, among)))) for test, word in tests
                )
            case Name((word,)) if word == REACTING and word not in map(key, self.rules.strike):
                return terms.make(op.REACTING)
            case Meaning(kept_as=name, once=True):
                if name not in self.named:
                    inside = super()._term(formula, scope, where, budget, depth)
                    constant = inside.operator == op.NUMBER and name not in (*HARMS, *self.slots)
                    self.named[name] = inside if constant else terms.once(inside, self._slot(name))
                return self.named[name]
        return super()._term(formula, scope, where, budget, depth)

    def _slot(self, name: str) -> int:
        return self.slots.setdefault(name, len(self.slots))

    def _mention(self, whose: str, what: Formula | Listed) -> Term:
        mentions = self.mentions[_ROLES[whose]]
        return self.terms.make(_ROLES[whose], index=mentions.setdefault(what, len(mentions)))


class Rolls:
    """All the fight's conditions must be known by now, since a stat that none adds to is taken as a constant."""

    def __init__(self, program: Program, sheet: Sheet) -> None:
        """Any sheet will do."""
        rules, terms = program.rules, program.terms
        self.compiler = replace(program.keys.compiler, changeable=program.changeable)
        anyone = self.compiler.scope(sheet, rules.fists)
        rules = with_shared_dice(rules) if program.engine_rules.script.shared else rules
        whole = _StrikeCompiler(rules, terms, {}, self.compiler.questions)
        scope = StrikeScope(rules, anyone, anyone, result=rules.results[0].name)
        # Steps can read and change any of them, and know each by its place in the file.
        values = [scope.value(name) for name in rules.strike] if program.engine_rules.scripted else []
        whole.slots = {each.kept_as: at for at, each in enumerate(values)}
        named = [whole.compile(each, scope) for each in values]
        totals = [whole.compile(scope.value(name), scope) for name in TOTALS if name in rules.strike]
        tests = [whole.compile(scope.test(each.when), scope) if each.when else terms.always for each in rules.results]
        results = [Result(test, each.lands, each.hurts) for test, each in zip(tests, rules.results, strict=True)]
        harms = [whole.compile(scope.value(n), scope) if n in rules.strike else terms.zero for n in (*HARMS, "fells")]
        size = sum(each.size for each in (*tests, *harms))
        inputs = _inputs(terms, [*totals, *tests, *harms, *named])
        self.strike = Strike(totals, results, harms[0], harms[1], harms[2], inputs, len(whole.slots), size, named)
        self._mentions = whole.mentions
        self._roles: dict[tuple[object, ...], Role] = {}

    def role(self, which: int, sheet: Sheet, item: Item, *distinct: object) -> Role:
        """Roles with the same terms are one, unless they differ in `distinct`."""
        mentions: Iterable[tuple[int, Formula | Listed | None]] = (
            enumerate(self._mentions[which]) if item.is_attack else [(-1, None)]
        )
        found = [self.compiler.using(sheet, item, (which, at), partial(self._mention, each)) for at, each in mentions]
        role = Role(
            found, _inputs(self.compiler.terms, found), scramble(len(self._roles) + 1), sum(each.size for each in found)
        )
        return self._roles.setdefault((item.is_attack, *distinct, *found), role)

    def _mention(self, what: Formula | Listed | None, own: FighterScope) -> Term:
        """With none, the amount of a heal."""
        if what is None:
            return self.compiler.compile(own.healing(), own)
        scope = StrikeScope(own.rules, own, own)
        if isinstance(what, Listed):
            return self.compiler.terms.number(what.word in scope.members(what.among.path))
        return self.compiler.compile(what, scope)


def _inputs(maker: Terms, terms: Iterable[Term]) -> list[Term]:
    """The largest parts that take no die and are no constant. Rolls whose inputs are equal have equal chances."""
    found: dict[Term, list[Term] | None] = {}  # None for one that is itself an input, or a constant

    def inside(term: Term) -> list[Term] | None:
        if term.operator == op.GROUP:  # whose members may roll dice
            return [maker.make(op.FINGERPRINT, term)]
        if term not in found:
            plain = term.operator not in _NO_INPUTS and all(inside(each) is None for each in term.operands)
            found[term] = None if plain else list(dict.fromkeys(among(term.operands)))
        return found[term]

    def among(terms: Iterable[Term]) -> Iterator[Term]:
        for term in terms:
            parts = inside(term)
            yield from [term] * (term.operator not in (op.NUMBER, op.ALWAYS)) if parts is None else parts

    return list(dict.fromkeys(among(terms)))
